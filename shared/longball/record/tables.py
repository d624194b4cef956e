"""The ledger's grades as tables."""

import sqlite3
from collections.abc import Hashable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Final, Self

import polars as pl

from longball.pregame.forecasters import FORECASTERS, column_name
from longball.record import database


def model_columns(figure: str) -> dict[str, str]:
    """The column that holds this figure, by model."""
    return {each.name: column_name(each.name, figure) for each in FORECASTERS}


def _figures(figure: str) -> dict[str, pl.DataType]:
    return dict.fromkeys(model_columns(figure).values(), pl.Float64())


# A made-up game counts only if a real result was sent for it, and then as void.
_COUNTED: Final = "(NOT simulated OR void_because = 'simulated')"
_GAMES: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "date": pl.String(),
        "state": pl.String(),
        "void_because": pl.String(),
        "revision": pl.Int64(),
        "published_at": pl.String(),
        "corrected": pl.Int8(),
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
        **_figures("probability_if_starts"),
        "homered": pl.Int8(),
    }
)
# These follow the board's revision and time, so that the columns before them keep their places.
_MORE_OF_FORECASTS: Final = pl.Schema(
    {
        "expected_home_runs_if_starts": pl.Float64(),
        "probability_two_or_more_if_starts": pl.Float64(),
        "home_runs": pl.Int16(),
        "first_homered": pl.Int8(),
        "first_home_runs": pl.Int16(),
    }
)
_START_CHANCES: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "batter_id": pl.Int64(),
        "side": pl.String(),
        **_figures("chance"),
        "started": pl.Int8(),
        "first_started": pl.Int8(),
    }
)


@dataclass(frozen=True)
class Grades:
    """Each table is in date order. A home without a ledger gives empty ones.

    An outcome's `first_` column is as the game's first result had it, before any correction.
    """

    games: pl.DataFrame
    forecasts: pl.DataFrame
    """Every row of each board of record. `homered` is null, for void, unless he started."""
    start_chances: pl.DataFrame
    losses: list[str]

    @classmethod
    def read(cls, ledger_dir: Path, since: date | None = None, until: date | None = None) -> Self:
        schemas = {
            "games": _GAMES,
            "forecasts": pl.Schema(_FORECASTS | _MORE_OF_FORECASTS),
            "start_chances": _START_CHANCES,
        }
        if database.exists(ledger_dir):
            dates = str(since or date.min), str(until or date.max)
            with database.transaction(ledger_dir) as sql:
                tables = [_table(sql, name, schema, dates) for name, schema in schemas.items()]
                losses = _losses(sql)
        else:
            tables, losses = [schema.to_frame() for schema in schemas.values()], []
        games = tables[0].sort("date", "game_id")
        facts = games.select("date", "game_id", "revision", "published_at", "corrected")
        forecasts, start_chances = (
            facts.join(table, "game_id", maintain_order="left_right") for table in tables[1:]
        )
        return cls(
            games,
            forecasts.with_columns(_as_first_sent("homered")).select(
                "date", *_FORECASTS, "revision", "published_at", *_MORE_OF_FORECASTS
            ),
            start_chances.with_columns(_as_first_sent("started")).select("date", *_START_CHANCES),
            losses,
        )


def edition(ledger_dir: Path) -> Hashable:
    """Changes whenever the grades do, but not with each new board of a game that is pending."""
    if not database.exists(ledger_dir):
        return None
    with database.transaction(ledger_dir) as sql:
        states = sql.execute(
            """SELECT date, state, simulated, count(*), total(settlement * (state != 'pending'))
            FROM games GROUP BY date, state, simulated"""
        )
        return *states, *_losses(sql)


def _as_first_sent(outcome: str) -> pl.Expr:
    """Games that were graded in format 1 have only the one version of each outcome."""
    first = f"first_{outcome}"
    return pl.when(pl.col("corrected") == 1).then(first).otherwise(outcome).alias(first)


def _table(
    sql: sqlite3.Connection, name: str, schema: pl.Schema, dates: tuple[str, str]
) -> pl.DataFrame:
    stored = database.columns_of(sql, name)
    rows = sql.execute(
        f"""SELECT {", ".join(column if column in stored else "NULL" for column in schema)}
        FROM {name} WHERE game_id IN
        (SELECT game_id FROM games WHERE date BETWEEN ? AND ? AND {_COUNTED})""",
        dates,
    )
    return pl.DataFrame(rows.fetchall(), schema, orient="row")


def _losses(sql: sqlite3.Connection) -> list[str]:
    if database.format_of(sql) == 1:
        return []
    return [what for (what,) in sql.execute("SELECT what FROM losses ORDER BY rowid")]
