"""Open-Meteo's hourly forecast for a game's first pitch, and its archive of past winds."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import Final

from pydantic import BaseModel, Field, NaiveDatetime

from longball.events.models import GameScheduled, WeatherObserved
from longball.parks import Park
from longball_services.feeds.replies import BadReplyError, parse, plausible
from longball_services.runtime.settings import Settings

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

_WIND: Final = ("wind_speed_10m", "wind_direction_10m")

_Request = tuple[str, dict[str, str]]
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

    def times(self) -> list[datetime]:
        offset = timedelta(seconds=self.utc_offset_seconds)
        return [hour.replace(tzinfo=UTC) - offset for hour in self.hourly.time]

    def value(self, variable: str, hour: int) -> float | None:
        """In Longball's units. None for a gap."""
        series = getattr(self.hourly, variable)
        if hour >= len(series) or series[hour] is None:
            return None
        convert = _IN_OUR_UNITS.get(self.hourly_units.get(variable, ""))
        if convert is None:
            raise BadReplyError(f"{variable} is in a unit that Longball does not know")
        return round(convert(series[hour]), 1)


def forecast_request(
    settings: Settings, latitude: float, longitude: float, starts_at: datetime
) -> _Request:
    last = (starts_at + timedelta(hours=2)).date()
    query = _query(settings, latitude, longitude, starts_at.date(), last)
    return f"{settings.weather_url.rstrip('/')}/v1/forecast", query | {
        "hourly": ",".join(_VARIABLES)
    }


def archive_request(settings: Settings, place: Park, first: date, last: date) -> _Request:
    """Open-Meteo's own archive has a host of its own. Anyone else's copy serves both from one."""
    base = settings.weather_url.replace("api.open-meteo.com", "archive-api.open-meteo.com")
    query = _query(settings, place.latitude, place.longitude, first, last)
    return f"{base.rstrip('/')}/v1/archive", query | {"hourly": ",".join(_WIND)}


def _query(
    settings: Settings, latitude: float | None, longitude: float | None, first: date, last: date
) -> dict[str, str]:
    key = settings.weather_api_key
    return {
        "latitude": str(latitude),
        "longitude": str(longitude),
        "temperature_unit": "fahrenheit",
        "wind_speed_unit": "mph",
        "timezone": "GMT",
        "start_date": first.isoformat(),
        "end_date": last.isoformat(),
    } | ({"apikey": key.get_secret_value()} if key else {})


def read_forecast(body: bytes, game: GameScheduled, now: datetime) -> WeatherObserved:
    """The hour nearest the start. It is dated `now`, as the reply does not say when it was made."""
    forecast = parse(_Forecast, body)
    gaps = [abs(hour - game.starts_at) for hour in forecast.times()]
    if min(gaps) > timedelta(hours=1):
        raise BadReplyError("the forecast does not cover the start of the game")
    nearest = gaps.index(min(gaps))
    fields = {
        # A chance of rain is for the hour that ends at its time.
        name: forecast.value(variable, nearest + (name == "rain_chance_pct"))
        for variable, name in _VARIABLES.items()
    }
    if all(value is None for value in fields.values()):
        raise BadReplyError("the forecast is empty for the start of the game")
    return plausible(
        WeatherObserved, game_id=game.game_id, observed_at=now, source="forecast", **fields
    )


def read_winds(body: bytes) -> dict[datetime, tuple[float, float]]:
    """For each hour that has one, the wind's speed in mph and the bearing that it comes from."""
    archive, winds = parse(_Forecast, body), {}
    for hour, moment in enumerate(archive.times()):
        mph, from_deg = (archive.value(variable, hour) for variable in _WIND)
        if mph is not None and from_deg is not None and 0 <= mph <= 100 and 0 <= from_deg <= 360:
            winds[moment] = mph, from_deg
    return winds
