"""A game's weather and roof, with the wind turned to the field."""

import math
from dataclasses import dataclass
from typing import Final

from longball.vocabulary import Roof, WindDirection

# Where the wind blows to, clockwise from center field as the batter sees it.
TOWARD_DEG: Final[dict[WindDirection, float]] = {
    "out_to_left": -45.0,
    "out_to_center": 0.0,
    "out_to_right": 45.0,
    "left_to_right": 90.0,
    "in_from_left": 135.0,
    "in_from_center": 180.0,
    "in_from_right": -135.0,
    "right_to_left": -90.0,
}

# A reported wind toward or from any part of the outfield counts in full.
OUTWARD_SHARE: Final[dict[WindDirection, float]] = {
    "out_to_left": 1.0,
    "out_to_center": 1.0,
    "out_to_right": 1.0,
    "in_from_left": -1.0,
    "in_from_center": -1.0,
    "in_from_right": -1.0,
    "left_to_right": 0.0,
    "right_to_left": 0.0,
    "calm": 0.0,
    "varies": 0.0,
}


@dataclass(frozen=True, slots=True)
class Wind:
    """`out_mph` is negative when it blows in; it and `toward_deg` are None where unknown."""

    mph: float
    out_mph: float | None = None
    toward_deg: float | None = None
    direction: WindDirection | None = None


@dataclass(frozen=True, slots=True)
class Conditions:
    """None means unknown, never calm or open."""

    temperature_f: float | None = None
    humidity_pct: float | None = None
    wind: Wind | None = None
    rain_chance_pct: float | None = None
    roof: Roof | None = None
    forecast_wind: Wind | None = None
    """The weather service's, which is kept once a report has taken its place as `wind`."""
    wind_reported: bool = True
    """False while `wind` is only the forecast's."""


def reported_wind(mph: float, direction: WindDirection) -> Wind:
    """The wind as a scorer words it, which is already relative to the field."""
    return Wind(mph, mph * OUTWARD_SHARE[direction], TOWARD_DEG.get(direction), direction)


def compass_wind(mph: float, from_deg: float, park_bearing_deg: float | None) -> Wind:
    """A forecast's wind, named for where it comes from, in a park that faces the given way."""
    if park_bearing_deg is None:
        return Wind(mph)
    toward_deg = (from_deg - park_bearing_deg) % 360 - 180
    nearest = min(
        TOWARD_DEG, key=lambda name: abs((TOWARD_DEG[name] - toward_deg + 180) % 360 - 180)
    )
    return Wind(mph, mph * math.cos(math.radians(toward_deg)), toward_deg, nearest)


def compass_bearing_deg(wind: Wind, park_bearing_deg: float | None) -> float | None:
    """Where the wind comes from. Weather services give 0 for a calm."""
    if wind.mph == 0:
        return 0.0
    if wind.toward_deg is None or park_bearing_deg is None:
        return None
    return (wind.toward_deg + 180 + park_bearing_deg) % 360
