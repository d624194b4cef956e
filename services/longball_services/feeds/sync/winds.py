"""The wind at past games, from Open-Meteo's archive. The ratings are better with it, no more."""

import asyncio
import cmath
import math
from datetime import UTC, date, datetime, time, timedelta
from statistics import fmean
from typing import Final
from zoneinfo import ZoneInfo

import polars as pl

from longball.day_board import baseball_day
from longball.history.importing import add_forecast_winds
from longball.history.winds import ForecastWind
from longball.parks import Park, park
from longball_services.feeds import open_meteo
from longball_services.feeds.http import FetchError
from longball_services.feeds.sync.downloader import Downloader

_FIRST_SEASON: Final = 2020
_LOCAL_HOURS: Final = range(13, 22)  # those of the winds that the model was fitted to


async def sync_winds(downloader: Downloader, seasons: list[int]) -> str | None:
    """One request for each park and season that lacks some. Returns why it stopped, if it did."""
    lacking = await asyncio.to_thread(_games_without_wind, downloader, seasons)
    winds, obstacle = [], None
    for done, (place, games) in enumerate(lacking):
        downloader.report("Past wind", done, len(lacking))
        try:
            winds += await _fetch(downloader, place, games)
        except FetchError as error:
            obstacle = f"The wind at past games is left for another time: {error}."
            break
    if winds:
        await asyncio.to_thread(add_forecast_winds, downloader.history, winds)
        downloader.report("Past wind", len(lacking), len(lacking))
    return obstacle


def _games_without_wind(
    downloader: Downloader, seasons: list[int]
) -> list[tuple[Park, dict[str, date]]]:
    """Newest first, and only where the wind can be turned to the field."""
    today = baseball_day(datetime.now(UTC))
    games = (
        downloader.history.games(season for season in seasons if season >= _FIRST_SEASON)
        .filter(pl.col("forecast_wind_mph").is_null(), pl.col("roof").ne_missing("closed"))
        .filter(pl.col("date") < today)  # the archive refuses a request that reaches tomorrow
        .group_by("season", "venue_id")
        .agg("game_id", "date")
        .sort("season", "venue_id", descending=True)
        .collect()
    )
    return [
        (place, dict(zip(game_ids, days, strict=True)))
        for _, venue_id, game_ids, days in games.iter_rows()
        if (place := park(venue_id)).roof_type != "dome"
        and None not in (place.bearing_deg, place.latitude, place.longitude)
    ]


async def _fetch(downloader: Downloader, place: Park, games: dict[str, date]) -> list[ForecastWind]:
    first, last = min(games.values()), max(games.values()) + timedelta(days=1)
    url, query = open_meteo.archive_request(downloader.settings, place, first, last)
    hourly = await downloader.get(url, open_meteo.read_winds, query)
    zone, winds = ZoneInfo(place.time_zone or "UTC"), []
    for game_id, day in games.items():
        hours = [datetime.combine(day, time(hour), zone) for hour in _LOCAL_HOURS]
        if all(hour in hourly for hour in hours):
            # As vectors, since the mean of 350 and 10 degrees is not 180.
            vectors = [
                cmath.rect(mph, math.radians(deg)) for mph, deg in map(hourly.__getitem__, hours)
            ]
            from_deg = round(math.degrees(cmath.phase(sum(vectors)))) % 360
            winds.append(ForecastWind(game_id, day, round(fmean(map(abs, vectors)), 1), from_deg))
    return winds
