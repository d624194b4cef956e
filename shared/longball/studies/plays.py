"""The history's regular-season rows, and which seasons hold what a study needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history.store import History
from longball.vocabulary import IN_PLAY

HOMERED: Final = pl.col("outcome") == "home_run"
BATTED: Final = pl.col("outcome").is_in(IN_PLAY)
FIRST_STATCAST_SEASON: Final = 2015
FIRST_SEASON_WITH_COUNTS: Final = 1988
# A few plays are recorded with a count that cannot be, such as 4-2.
COUNT: Final = pl.when(
    pl.col("season") >= FIRST_SEASON_WITH_COUNTS, pl.col("balls") <= 3, pl.col("strikes") <= 2
).then(pl.format("{}-{}", "balls", "strikes"))

_MONTH_OF_ROWS: Final = 20_000
_SHORTEST_SEASON_GAMES: Final = 898  # 2020


@dataclass(frozen=True)
class Need:
    """The `rows` that a study works on: a season counts if it has at least the `fewest`."""

    what: str
    rows: pl.Expr
    since: int = 0  # no source has any from before this season
    fewest: int = 1


PLAYS: Final = Need("plate appearances", pl.col("outcome").is_not_null())
BASE_OUT_STATES: Final = Need("Retrosheet plays", pl.col("bases_before").is_not_null())


def regular_plays(history: History, seasons: Sequence[int] | None = None) -> pl.LazyFrame:
    plays = history.plate_appearances(seasons)
    postseason = history.games(seasons).filter(game_type="postseason").select("game_id").collect()
    return (
        plays.join(postseason.lazy(), on="game_id", how="anti", maintain_order="left")
        if postseason.height
        else plays
    )


def rows_by_season(plays: pl.LazyFrame, need: Need) -> dict[int, int]:
    counts = plays.filter(need.rows).group_by("season").len().filter(pl.col("len") >= need.fewest)
    return dict(counts.sort("season").collect().rows())


def seasons_with(history: History, need: Need, among: Sequence[int]) -> list[int]:
    return list(rows_by_season(regular_plays(history, among), need))


def substantial(rows: Mapping[int, int]) -> list[int]:
    """The seasons with about a month of rows or more. A stray game must not become a default."""
    return sorted(season for season, count in rows.items() if count >= _MONTH_OF_ROWS)


def default_seasons(rows: Mapping[int, int]) -> list[int]:
    return substantial(rows) or sorted(rows)


def choose_seasons(
    history: History, asked: Sequence[int], need: Need, latest: int = 0
) -> tuple[list[int], list[str]]:
    """The seasons to study and notes on them: those asked for, else the `latest` few, else all."""
    rows = rows_by_season(regular_plays(history, asked or None), need)
    seasons = list(rows) if asked else default_seasons(rows)[-latest:]
    return seasons, missing_notes(need, asked, seasons) + partial_notes(history, seasons)


def missing_notes(need: Need, asked: Sequence[int], held: Sequence[int]) -> list[str]:
    """Say which seasons are absent and how to get them. If all are, that is an error."""
    absent = sorted(set(asked) - set(held))
    if not held:
        raise LongballError(how_to_get(need, absent))
    return [how_to_get(need, absent)] if absent else []


def how_to_get(need: Need, seasons: Sequence[int]) -> str:
    span = spell_seasons([season for season in seasons if season >= need.since])
    which, option = (f" for {span}", f" --seasons {span}") if span else ("", "")
    advice = (
        f"The history lacks {need.what}{which}. Run `longball data sync{option}`, "
        "or `longball data import` on files that you have."
    )
    if not seasons or min(seasons) >= need.since:
        return advice
    return f"There are no {need.what} before {need.since}." + (f" {advice}" if span else "")


def partial_notes(history: History, seasons: Sequence[int]) -> list[str]:
    games = (
        history.games(seasons)
        .filter(game_type="regular")
        .group_by("season")
        .agg(pl.col("whole").sum())
        .filter(pl.col("whole") < _SHORTEST_SEASON_GAMES)
        .sort("season")
        .collect()
    )
    return [
        f"The history has only part of {season} (whole games: {whole:,})."
        for season, whole in games.rows()
    ]


def spell_seasons(seasons: Sequence[int]) -> str:
    """As the command takes them: `1972,2015-2019`."""
    runs = [
        [season for _, season in run]
        for _, run in groupby(enumerate(seasons), key=lambda pair: pair[1] - pair[0])
    ]
    return ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
