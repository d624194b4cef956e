"""The ledger's grades as tables."""

import sqlite3
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Final, Self

import polars as pl

from longball.record import database

_GAMES: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "date": pl.String(),
        "state": pl.String(),
        "void_because": pl.String(),
        "revision": pl.Int64(),
        "published_at": pl.String(),
    }
)
_FORECASTS: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "batter_id": pl.Int64(),
        "name": pl.String(),
        "team": pl.String(),
        "side": pl.String(),
        "slot": pl.Int64(),
        "lineup_status": pl.String(),
        "probability_if_starts": pl.Float64(),
        "formula_probability_if_starts": pl.Float64(),
        "homered": pl.Int8(),
    }
)
_START_CHANCES: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "batter_id": pl.Int64(),
        "side": pl.String(),
        "chance": pl.Float64(),
        "formula_chance": pl.Float64(),
        "started": pl.Int8(),
    }
)


@dataclass(frozen=True)
class Grades:
    """Each table is in date order. A home without a ledger gives empty ones."""

    games: pl.DataFrame
    forecasts: pl.DataFrame
    """Every row of each board of record. `homered` is null, for void, unless he started."""
    start_chances: pl.DataFrame

    @classmethod
    def read(cls, ledger_dir: Path, since: date | None = None, until: date | None = None) -> Self:
        if database.exists(ledger_dir):
            dates = str(since or date.min), str(until or date.max)
            with database.transaction(ledger_dir) as sql:
                games = _table(sql, "games", _GAMES, dates)
                forecasts = _table(sql, "forecasts", _FORECASTS, dates)
                start_chances = _table(sql, "start_chances", _START_CHANCES, dates)
        else:
            games, forecasts, start_chances = (
                schema.to_frame() for schema in (_GAMES, _FORECASTS, _START_CHANCES)
            )
        games = games.sort("date", "game_id")
        dated = games.select("date", "game_id")
        published = games.select("game_id", "revision", "published_at")
        return cls(
            games,
            dated.join(forecasts, "game_id", maintain_order="left_right").join(
                published, "game_id", maintain_order="left"
            ),
            dated.join(start_chances, "game_id", maintain_order="left_right"),
        )


def edition(ledger_dir: Path) -> Hashable:
    """Changes whenever the grades do, but not with each new board of a game that is pending."""
    if not database.exists(ledger_dir):
        return None
    with database.transaction(ledger_dir) as sql:
        return tuple(
            sql.execute(
                """SELECT date, state, count(*), total(settlement * (state != 'pending'))
                FROM games GROUP BY date, state"""
            )
        )


def _table(
    sql: sqlite3.Connection, name: str, schema: pl.Schema, dates: tuple[str, str]
) -> pl.DataFrame:
    rows = sql.execute(
        f"""SELECT {", ".join(schema)} FROM {name}
        WHERE game_id IN (SELECT game_id FROM games WHERE date BETWEEN ? AND ?)""",
        dates,
    )
    return pl.DataFrame(rows.fetchall(), schema, orient="row")
