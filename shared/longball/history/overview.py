"""What a history holds, season by season."""

from datetime import date
from itertools import takewhile
from typing import Final

import polars as pl

from longball.history.calendar import span
from longball.history.store import History

_MOST_NAMED: Final = 5


def overview(history: History, seasons: list[int] | None = None) -> pl.DataFrame:
    """`complete_through` ends the unbroken run of complete dates from the season's start."""
    history = history.snapshot()
    games = (
        history.games(seasons)
        .group_by("season")
        .agg(
            games=pl.len(),
            partial_games=(~pl.col("whole")).sum(),
            retrosheet_games=pl.col("retrosheet_id").count(),
            assumed_parks=pl.col("venue_assumed").sum(),
            first_date=pl.col("date").min(),
            last_date=pl.col("date").max(),
        )
    )
    plays = (
        history.plate_appearances(seasons)
        .group_by("season")
        .agg(
            plate_appearances=pl.len(),
            home_runs=(pl.col("outcome") == "home_run").sum(),
            measured_balls=pl.col("launch_speed_mph").count(),
        )
    )
    table = games.join(plays, "season", "left").fill_null(0).sort("season").collect()
    complete = history.complete_dates()
    through = [
        max(takewhile(complete.__contains__, span(date(last.year, 1, 1), last)), default=None)
        for last in table["last_date"]
    ]
    return table.with_columns(complete_through=pl.Series(through, dtype=pl.Date)).with_columns(
        pl.when(pl.col("complete_through") >= pl.col("first_date")).then("complete_through")
    )


def gaps(history: History, first: date, last: date) -> list[str]:
    """Between these dates: the games that are owed, and each season that is held up."""
    history, within = history.snapshot(), pl.col("date").is_between(first, last)
    sentences = []
    missing = history.missing_games().filter(within).reverse()
    if games := [f"{game_id} ({day})" for day, game_id in missing.drop_nulls().iter_rows()]:
        sentences.append(f"Games that are missing or partial: {_some(games)}.")
    if days := [str(day) for day, game_id in missing.iter_rows() if game_id is None]:
        sentences.append(f"Dates that were passed over, as their games never came: {_some(days)}.")
    complete = history.complete_dates()
    regular = history.games().filter(within, game_type="regular")
    seasons = regular.group_by("season").agg(first=pl.min("date"), last=pl.max("date"))
    for season, earliest, latest in seasons.sort("season").collect().rows():
        for day in sorted(set(span(date(season, 1, 1), latest)) - complete)[:1]:
            lack = f"its games before {earliest}" if day < earliest else f"some games of {day}"
            sentences.append(f"The {season} ratings are held up, as the history lacks {lack}.")
    return sentences


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more:,} more" * (more > 0)
