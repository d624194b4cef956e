"""The park, air and rules that a game's balls were hit in, with the gaps filled."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Any, Final, NamedTuple, Self

import orjson

from longball.conditions import Conditions, Wind, reported_wind
from longball.flight import figures
from longball.parks import park
from longball.vocabulary import Roof, WindDirection

SHIFT_BAN_SEASON: Final = 2023
ROOM_TEMPERATURE_F: Final = 72.0
WEATHER: Final = ("temperature_f", "wind_mph", "wind_direction", "roof")
"""The history's columns that `recorded_game` takes."""


class Game(NamedTuple):
    """What is on record about a game. `venue_id` is None where the park is unknown."""

    day: date
    venue_id: int | None
    conditions: Conditions


def recorded_game(
    day: date,
    venue_id: int | None,
    temperature_f: float | None,
    wind_mph: float | None,
    direction: WindDirection | None,
    roof: Roof | None,
) -> Game:
    wind = None
    if wind_mph is not None:
        wind = Wind(wind_mph) if direction is None else reported_wind(wind_mph, direction)
    return Game(day, venue_id, Conditions(temperature_f, wind=wind, roof=roof))


class Environment(NamedTuple):
    temperature_f: float
    wind_out_mph: float
    wind_right_mph: float
    roof_closed: bool
    shift_banned: bool


@dataclass(frozen=True)
class Climate:
    """A park's usual conditions. The monthly figures run from January to December."""

    open_air_f: Sequence[float]
    closed_share: Sequence[float]
    closed_f: float
    wind_out_mph: float
    wind_right_mph: float

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        open_air_f: dict[int, list[float]] = defaultdict(list)
        closed: dict[int, list[float]] = defaultdict(list)
        closed_f: list[float] = []
        winds = []
        for day, _, conditions in games:
            if conditions.roof is not None:
                closed[day.month].append(float(conditions.roof == "closed"))
            if conditions.roof != "closed" and (wind := _wind_parts(conditions.wind)):
                winds.append(wind)
            if conditions.temperature_f is not None:
                readings = closed_f if conditions.roof == "closed" else open_air_f[day.month]
                readings.append(conditions.temperature_f)
        return cls(
            open_air_f=_monthly(open_air_f, ROOM_TEMPERATURE_F),
            closed_share=_monthly(closed, 0.0),
            closed_f=_mean(closed_f, ROOM_TEMPERATURE_F),
            wind_out_mph=_mean([out for out, _ in winds], 0.0),
            wind_right_mph=_mean([right for _, right in winds], 0.0),
        )


class Climates(NamedTuple):
    """The league's climate serves for a park that has none."""

    parks: Mapping[int, Climate]
    league: Climate

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        by_park = defaultdict(list)
        for game in games:
            if game.venue_id is not None:
                by_park[game.venue_id].append(game)
        parks = {venue_id: Climate.of(by_park[venue_id]) for venue_id in sorted(by_park)}
        return cls(parks, Climate.of(games))

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        parks = {int(venue_id): Climate(**usual) for venue_id, usual in saved["climates"].items()}
        return cls(parks, Climate(**saved["league_climate"]))

    def to_dict(self) -> dict[str, Any]:
        parks = {str(venue_id): vars(usual) for venue_id, usual in self.parks.items()}
        return {"climates": parks, "league_climate": vars(self.league)}

    def environment(self, game: Game) -> Environment:
        own = None if game.venue_id is None else self.parks.get(game.venue_id)
        return environment(game, own or self.league)


@cache
def bundled_climates() -> Climates:
    return Climates.from_dict(orjson.loads(figures.CLIMATES.read_bytes()))


def environment(game: Game, usual: Climate) -> Environment:
    """The game's own record, and the usual conditions wherever that is silent."""
    day, venue_id, conditions = game
    roof_type = "open" if venue_id is None else park(venue_id).roof_type
    if conditions.roof is not None:
        closed = conditions.roof == "closed"
    elif roof_type == "retractable":
        closed = usual.closed_share[day.month - 1] > 0.5
    else:
        closed = roof_type == "dome"
    temperature_f = conditions.temperature_f
    if temperature_f is None:
        temperature_f = usual.closed_f if closed else usual.open_air_f[day.month - 1]
    wind = _wind_parts(conditions.wind) or (usual.wind_out_mph, usual.wind_right_mph)
    out_mph, right_mph = (0.0, 0.0) if closed else wind
    return Environment(temperature_f, out_mph, right_mph, closed, day.year >= SHIFT_BAN_SEASON)


def _wind_parts(wind: Wind | None) -> tuple[float, float] | None:
    """Miles an hour toward center field and toward the first-base side; None if unknown."""
    if wind is None:
        return None
    if wind.toward_deg is None:
        return (0.0, 0.0) if wind.mph == 0 or wind.direction == "calm" else None
    toward = math.radians(wind.toward_deg)
    return wind.mph * math.cos(toward), wind.mph * math.sin(toward)


def _mean(values: Sequence[float], otherwise: float) -> float:
    return round(math.fsum(values) / len(values), 2) if values else otherwise


def _monthly(readings: dict[int, list[float]], otherwise: float) -> list[float]:
    """A month with too few games to judge by borrows from the months nearest to it."""
    means = []
    for month in range(1, 13):
        pooled: list[float] = []
        for nearest in sorted(readings, key=lambda other: (abs(other - month), other)):
            if len(pooled) < 10:
                pooled += readings[nearest]
        means.append(_mean(pooled, otherwise))
    return means
