"""Open-Meteo's hourly forecast, read for one game's first pitch."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Final

from pydantic import BaseModel, Field, NaiveDatetime

from longball.events.models import GameScheduled, WeatherObserved
from longball_services.feeds.replies import BadReplyError, parse, plausible

_VARIABLES: Final = {
    "temperature_2m": "temperature_f",
    "relative_humidity_2m": "humidity_pct",
    "wind_speed_10m": "wind_mph",
    "wind_direction_10m": "wind_from_deg",
    "precipitation_probability": "rain_chance_pct",
}

# The reply's own units are trusted, not the ones that were asked for.
_IN_OUR_UNITS: Final[dict[str, Callable[[float], float]]] = {
    "°F": float,
    "°C": lambda celsius: celsius * 1.8 + 32,
    "mp/h": float,
    "mph": float,
    "km/h": lambda speed: speed / 1.609344,
    "m/s": lambda speed: speed / 0.44704,
    "kn": lambda speed: speed * 1.150779,
    "%": float,
    "°": float,
}

_Series = list[float | None]


class _Hours(BaseModel):
    time: list[NaiveDatetime] = Field(min_length=1)
    temperature_2m: _Series = []
    relative_humidity_2m: _Series = []
    wind_speed_10m: _Series = []
    wind_direction_10m: _Series = []
    precipitation_probability: _Series = []


class _Forecast(BaseModel):
    utc_offset_seconds: int = Field(default=0, ge=-86_400, le=86_400)
    hourly_units: dict[str, str]
    hourly: _Hours


def forecast_request(
    weather_url: str, latitude: float, longitude: float, starts_at: datetime
) -> tuple[str, dict[str, str | float]]:
    return f"{weather_url.rstrip('/')}/v1/forecast", {
        "latitude": latitude,
        "longitude": longitude,
        "hourly": ",".join(_VARIABLES),
        "temperature_unit": "fahrenheit",
        "wind_speed_unit": "mph",
        "timezone": "GMT",
        "start_date": starts_at.date().isoformat(),
        "end_date": (starts_at + timedelta(hours=1)).date().isoformat(),
    }


def read_forecast(body: bytes, game: GameScheduled, now: datetime) -> WeatherObserved:
    """The hour nearest the start. It is dated `now`, as the reply does not say when it was made."""
    forecast = parse(_Forecast, body)
    offset = timedelta(seconds=forecast.utc_offset_seconds)
    gaps = [
        abs(hour.replace(tzinfo=UTC) - game.starts_at - offset) for hour in forecast.hourly.time
    ]
    if min(gaps) > timedelta(hours=1):
        raise BadReplyError("the forecast does not cover the start of the game")
    nearest = gaps.index(min(gaps))

    fields = {}
    for variable, name in _VARIABLES.items():
        series = getattr(forecast.hourly, variable)
        if nearest < len(series) and series[nearest] is not None:
            convert = _IN_OUR_UNITS.get(forecast.hourly_units.get(variable, ""))
            if convert is None:
                raise BadReplyError(f"{variable} is in a unit that Longball does not know")
            fields[name] = round(convert(series[nearest]), 1)
    if not fields:
        raise BadReplyError("the forecast is empty for the start of the game")
    return plausible(
        WeatherObserved, game_id=game.game_id, observed_at=now, source="forecast", **fields
    )
