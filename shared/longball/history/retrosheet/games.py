"""A game's `info` records: its teams, date, park and weather."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any, Final
from zoneinfo import ZoneInfo

import polars as pl

from longball.history import schema
from longball.history.retrosheet.game_types import game_type
from longball.history.retrosheet.records import of_kind, refuse
from longball.parks import home_venue_id, park, retrosheet_venue_id
from longball.teams import TEAM_ID_OF_RETROSHEET_CODE
from longball.vocabulary import Roof, WindDirection

_WINDS: Final[dict[str, WindDirection]] = {
    "tolf": "out_to_left",
    "tocf": "out_to_center",
    "torf": "out_to_right",
    "fromlf": "in_from_left",
    "fromcf": "in_from_center",
    "fromrf": "in_from_right",
    "ltor": "left_to_right",
    "rtol": "right_to_left",
}
_KEYS: Final = [
    *("visteam", "hometeam", "htbf", "date", "number", "gametype", "starttime", "daynight"),
    *("site", "sky", "temp", "winddir", "windspeed"),
]
_COLUMNS: Final = pl.Schema({**schema.GAMES, "game": pl.UInt32(), "last_to_bat": pl.Int8()})


def read_games(records: pl.DataFrame, note: Callable[[str], None]) -> pl.DataFrame:
    """One row per game; `game_type` is null for an exhibition.

    The home team is the one that bats last, as in MLB's data. `last_to_bat` is its number in
    the file: 1, unless the hosts batted first.
    """
    openings = of_kind(records, ["id"], "id")
    refuse(openings, ~pl.col("id").str.contains(r"^[A-Z0-9]{3}[0-9]{9}$"), "is not a game id")
    infos: dict[int, dict[str, str]] = {game: {} for game in openings["game"]}
    stated = of_kind(records, ["info"], "key", "value").filter(pl.col("key").is_in(_KEYS))
    for game, key, value in stated.select("game", "key", "value").drop_nulls().iter_rows():
        infos[game][key] = value
    rows = [_game(infos[game]) for game in openings["game"]]
    described = pl.Series([bool(row) for row in rows], dtype=pl.Boolean)
    refuse(openings, ~pl.lit(described), "opens a game without two teams and a valid date")
    for row, file, info in zip(rows, openings["file"], infos.values(), strict=True):
        row["game_type"] = game_type(file, info, row["date"], note)
    return (
        pl.DataFrame(rows, _COLUMNS)
        .with_columns(game=openings["game"], game_id=openings["id"], retrosheet_id=openings["id"])
        .join(_resumptions(records), "game", "left", maintain_order="left")
        .with_columns(finished_on=pl.max_horizontal("date", "resumed_on"), whole=True)
    )


def _resumptions(records: pl.DataFrame) -> pl.DataFrame:
    named = pl.col("rest").str.extract(r'(?i)^"suspend(?:=|ed,)([0-9]{8})')
    return (
        records.filter(pl.col("kind") == "com")
        .group_by("game")
        .agg(resumed_on=named.str.to_date("%Y%m%d", strict=False).max())
    )


def _game(info: dict[str, str]) -> dict[str, Any]:
    """Empty if the teams or the date are missing or unreadable."""
    try:
        day = date(*map(int, info["date"].split("/")))
        teams = [_team_id(info[key]) for key in ("visteam", "hometeam")]
    except (KeyError, ValueError, TypeError, OverflowError):
        return {}
    if teams[0] == teams[1] or not 1871 <= day.year <= 2200:
        return {}
    named = bool(re.fullmatch(r"[A-Z]{3}[0-9]{2}", info.get("site", "")))
    venue_id = retrosheet_venue_id(info["site"]) if named else home_venue_id(teams[1], day.year)
    last_to_bat = int(info.get("htbf") != "true")
    wind_mph = _number(info.get("windspeed"), 0, 100)
    return {
        "season": day.year,
        "date": day,
        "game_number": _number(info.get("number"), 1, 3) or 1,
        "starts_at": _start(day, info.get("starttime", ""), park(venue_id).time_zone),
        "day_night": info["daynight"] if info.get("daynight") in ("day", "night") else None,
        "venue_id": venue_id,
        "venue_assumed": not named,
        "away_team_id": teams[1 - last_to_bat],
        "home_team_id": teams[last_to_bat],
        "last_to_bat": last_to_bat,
        "temperature_f": _number(info.get("temp"), 1, 135),
        "wind_mph": wind_mph,
        "wind_direction": "calm" if wind_mph == 0 else _WINDS.get(info.get("winddir", "")),
        "roof": _roof(venue_id, info.get("sky", "unknown")),
    }


@lru_cache
def _team_id(code: str) -> int:
    if not re.fullmatch(r"[A-Z0-9]{3}", code):
        raise ValueError(code)
    return TEAM_ID_OF_RETROSHEET_CODE.get(code) or -int(code, 36)


@lru_cache(maxsize=512)
def _number(text: str | None, low: int, high: int) -> int | None:
    """Retrosheet writes an unknown value as one out of range."""
    known = text and len(text) <= 3 and text.isdecimal() and low <= int(text) <= high
    return int(text) if text and known else None


def _start(day: date, clock: str, time_zone: str | None) -> datetime | None:
    time = re.fullmatch(r"(0?[1-9]|1[0-2]):([0-5][0-9])([AP])M", clock)
    if not time or not time_zone:
        return None
    hour = int(time[1]) % 12 + 12 * (time[3] == "P")
    local = datetime(day.year, day.month, day.day, hour, int(time[2]), tzinfo=ZoneInfo(time_zone))
    return local.astimezone(UTC)


def _roof(venue_id: int, sky: str) -> Roof | None:
    roof_type = park(venue_id).roof_type
    if sky == "dome" or roof_type == "dome":
        return "closed"
    return None if roof_type == "retractable" and sky == "unknown" else "open"
