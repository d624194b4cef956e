"""Everyone who has played, and their season lines: Lahman's, carried on by the history."""

from collections.abc import Sequence
from typing import Final

import polars as pl

from longball.history.store import History
from longball.studies import lahman
from longball.studies.plays import (
    HOMERED,
    PLAYS,
    how_to_get,
    partial_notes,
    regular_plays,
    rows_by_season,
    substantial,
)

NEEDS_REGISTER: Final = "`longball data sync` gets the register that links ids to names."

_NOT_AT_BATS: Final = (
    "walk",
    "intentional_walk",
    "hit_by_pitch",
    "sac_bunt",
    "sac_fly",
    "interference",
)


def directory(history: History) -> pl.DataFrame:
    """`id`, `player_id`, `lahman_id`, `name` and `birth_date`; no join here uses a name.

    `id` is text: MLB's id where the history has it, and otherwise Lahman's.
    """
    people, known = lahman.people(), history.players()
    links = (
        pl.concat(
            known.join(people, on=key).select("player_id", "lahman_id")
            for key in ("retrosheet_id", "bbref_id")
        )
        .unique("player_id", keep="first", maintain_order=True)
        .unique("lahman_id", keep="first", maintain_order=True)
    )
    player_id = pl.col("player_id").cast(pl.String)
    return (
        known.join(links, on="player_id", how="left")
        .join(people, on="lahman_id", how="full", coalesce=True)
        .select(
            id=pl.when(pl.col("player_id") > 0)
            .then(player_id)
            .otherwise(pl.coalesce("lahman_id", player_id)),
            player_id="player_id",
            lahman_id="lahman_id",
            name=pl.coalesce("name", "name_right", "Player " + player_id),
            other_name="name_right",
            birth_date=pl.coalesce("birth_date", "birth_date_right"),
        )
    )


def season_lines(history: History, seasons: Sequence[int] = ()) -> pl.DataFrame:
    """A row per player and season, in that order, with his `age` on 30 June."""
    people, recorded = directory(history), lahman.batting()
    later = _seasons_after_lahman(history)
    lines = pl.concat(
        [
            people.join(recorded, on="lahman_id"),
            people.join(_lines_from_plays(regular_plays(history, later)), on="player_id"),
        ],
        how="diagonal_relaxed",
    )
    born = pl.col("birth_date").dt
    return (
        lines.filter(pl.col("season").is_in(seasons) if seasons else pl.lit(True))
        .with_columns(
            age=pl.col("season") - born.year() - (born.month() > 6),
            plate_appearances=pl.sum_horizontal(
                "at_bats", "walks", "hit_by_pitch", "sac_bunt", "sac_fly"
            ),
        )
        .sort("id", "season")
    )


def career_notes(history: History, asked: Sequence[int]) -> list[str]:
    """Where careers end, and what is missing from the seasons that Lahman has yet to add."""
    last = lahman.last_season()
    later = [season for season in _seasons_after_lahman(history) if not asked or season in asked]
    wanted = asked or range(max(later, default=last))
    gaps = [season for season in wanted if season > last and season not in later]
    notes = [] if asked else [f"Careers run through {max(later, default=last)}."]
    return notes + ([how_to_get(PLAYS, gaps)] if gaps else []) + partial_notes(history, later)


def register_notes(history: History) -> list[str]:
    """Statcast's files name no one, so without the register their players stay strangers."""
    names = history.players()["name"]
    if history.seasons() and names.count() <= len(names) / 2:
        return [f"Most of the history's players have no name or career yet. {NEEDS_REGISTER}"]
    return []


def career_totals(lines: pl.DataFrame) -> pl.DataFrame:
    """A row per player, the most home runs first."""
    return (
        lines.group_by("id")
        .agg(
            pl.col("name").first(),
            pl.col("home_runs", "at_bats").sum(),
            first_season=pl.col("season").min(),
            last_season=pl.col("season").max(),
        )
        .sort("home_runs", "id", descending=[True, False])
    )


def distinct_name(id_column: str) -> pl.Expr:
    """`name`, with the year of birth or else the id wherever two players in a table share it."""
    born = pl.col("birth_date").dt.year()
    players = pl.col(id_column).n_unique()
    return (
        pl.when(players.over("name") == 1)
        .then("name")
        .when(born.is_not_null(), players.over("name", born) == 1)
        .then(pl.format("{} (born {})", "name", born))
        .otherwise(pl.format("{} (id {})", "name", id_column))
    )


def with_names(table: pl.DataFrame, history: History, role: str) -> pl.DataFrame:
    """Put a column of names, called `role`, before a table that has `{role}_id`."""
    people = history.players().filter(pl.col("player_id").is_in(table[f"{role}_id"].implode()))
    names = people.select(
        pl.col("player_id").alias(f"{role}_id"), distinct_name("player_id").alias(role)
    )
    named = table.join(names, on=f"{role}_id", how="left", maintain_order="left")
    unnamed = pl.format("Player {}", f"{role}_id")
    return named.select(pl.col(role).fill_null(unnamed), pl.exclude(role))


def _seasons_after_lahman(history: History) -> list[int]:
    last = lahman.last_season()
    later = [season for season in history.seasons() if season > last]
    return substantial(rows_by_season(regular_plays(history, later), PLAYS))


def _lines_from_plays(plays: pl.LazyFrame) -> pl.DataFrame:
    def count(*outcomes: str) -> pl.Expr:
        return pl.col("outcome").is_in(outcomes).sum()

    as_named = ("double", "triple", "intentional_walk", "hit_by_pitch", "sac_bunt", "sac_fly")
    return (
        plays.group_by("season", player_id="batter_id")
        .agg(
            at_bats=pl.len() - count(*_NOT_AT_BATS),
            hits=count("single", "double", "triple", "home_run"),
            home_runs=HOMERED.sum(),
            walks=count("walk", "intentional_walk"),
            strikeouts=count("strikeout"),
            **{outcome: count(outcome) for outcome in as_named},
        )
        .collect()
    )
