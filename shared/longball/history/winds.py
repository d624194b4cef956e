"""The wind that a weather service gave for each game, kept beside the one that MLB reports."""

from dataclasses import dataclass
from datetime import date
from typing import Final

import polars as pl

from longball.history import schema
from longball.history.cells import Cells
from longball.history.overlay import overlay, replaced
from longball.history.sheets import Headings, Sheet
from longball.history.tables import Draft
from longball.teams import TEAM_ID_OF_RETROSHEET_CODE

_WIND: Final = ("forecast_wind_mph", "forecast_wind_from_deg")
STORED: Final = pl.Schema({name: schema.GAMES[name] for name in ("game_id", "date", *_WIND)})
_KEYS: Final = ("retrosheet_id", "game_id", "game_pk")


@dataclass(frozen=True, slots=True)
class ForecastWind:
    """`date` is the game's official one, and `from_deg` the compass bearing the wind comes from."""

    game_id: str
    date: date
    mph: float
    from_deg: float


def is_winds(headings: Headings) -> bool:
    return {"wind_mph", "wind_from_deg"} <= {*headings} and any(key in headings for key in _KEYS)


def read_winds(sheet: Sheet) -> pl.DataFrame:
    """Games go by Retrosheet's id, which holds the date, or by gamePk with a date beside it."""
    key = next(key for key in _KEYS if key in sheet.headings)
    dated = "game_date" if "game_date" in sheet.headings else "date"
    cells = Cells(sheet, [key, dated, "wind_mph", "wind_from_deg"])
    cells.need(key)
    ids = cells.text(key).str.to_uppercase()
    days = ids.str.extract(r"^[A-Z][A-Z0-9]{2}(\d{8})\d$").str.to_date("%Y%m%d", strict=False)
    if not days.count() and key != "retrosheet_id":
        sheet.require([dated])
        cells.need(dated)
        ids, days = cells.integer(key).cast(pl.String), cells.day(dated)
    cells.refuse(key, days.is_null(), "is not a Retrosheet game id like CHN202507040")
    speeds, bearings = cells.number("wind_mph", 0, 100), cells.number("wind_from_deg", 0, 360)
    return pl.DataFrame([ids, days, speeds, bearings], STORED).drop_nulls()


def save(draft: Draft, winds: pl.DataFrame) -> str | None:
    """Add the winds, in place of any for the same games, and say what that replaced."""
    winds = winds.unique("game_id", keep="last")
    seasons = winds["date"].dt.year().unique().sort()
    old = draft.scan([f"{season}.forecast.winds" for season in seasons], STORED).collect()
    both = overlay(winds, old, ["game_id"]).sort("date", "game_id")
    for season in seasons:
        draft.write(f"{season}.forecast.winds", both.filter(pl.col("date").dt.year() == season))
    return replaced(old, both, ["game_id"], "game")


def with_winds(games: pl.DataFrame, winds: pl.DataFrame) -> pl.DataFrame:
    """Fill in each game's wind: by its id, its Retrosheet id, or else its host and its date."""
    if winds.is_empty():
        return games
    code = pl.col("game_id").str.slice(0, 3)
    by_host = winds.with_columns(
        home_team_id=code.replace_strict(TEAM_ID_OF_RETROSHEET_CODE, default=None).cast(pl.Int32)
    ).drop_nulls("home_team_id")
    found = [
        games.select("game_id").join(winds, "game_id", "left", maintain_order="left"),
        games.select(game_id="retrosheet_id").join(winds, "game_id", "left", maintain_order="left"),
        games.select(pl.when(pl.col("retrosheet_id").is_null()).then("home_team_id"), "date").join(
            by_host.unique(["home_team_id", "date"], keep="first", maintain_order=True),
            ["home_team_id", "date"],
            "left",
            maintain_order="left",
        ),
    ]
    return games.with_columns(pl.coalesce(name, *(each[name] for each in found)) for name in _WIND)
