"""How much farther than in still air a ball carries, by what earlier days have shown.

Every figure is in feet, for a ball whose exposure is 1. Each is an estimate with a variance, and
a game's measured distances move each in proportion to its doubt, as in a Kalman filter.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Final, NamedTuple, Self

from longball.errors import LongballError
from longball.parks import Park

FORMAT_VERSION: Final = 1
FT_PER_DEGREE_F: Final = 0.27
REFERENCE_TEMPERATURE_F: Final = 70.0
FT_PER_FOOT_OF_ELEVATION: Final = 0.0036
USUAL_ELEVATION_FT: Final = 400.0
USUAL_WIND_FT_PER_MPH: Final = 0.2

# Variances, in square feet. They were chosen to forecast the games of 2022-24 best.
_ONE_BALL: Final = 17.0**2  # mostly spin, which is not measured
_ONE_GAME: Final = 2.0**2
_LEAGUE_BALL: Final = 1.5**2
_LEAGUE_BALL_A_DAY: Final = 0.1**2
_NEW_PARK: Final = 2.0**2
_NEW_PARK_OF_UNKNOWN_ELEVATION: Final = 8.0**2
_PARK_A_DAY: Final = 0.04**2
_RECENT: Final = 1.5**2
_NEW_WIND: Final = 0.2**2
_WIND_A_DAY: Final = 0.004**2

_RECENT_HALF_LIFE_DAYS: Final = 21
_BALL_KEPT_OVER_WINTER: Final = 1 / 3
# A game this many deviations from its forecast had its tracking set up wrongly.
_MOST_DEVIATIONS: Final = 4


class Reading(NamedTuple):
    """What the measured distances of one game show."""

    park: Park
    extra_ft: float
    """Beyond still air and what the temperature explains."""
    tailwind_mph: float
    balls: float
    """Counted by the square of their exposure."""


class LeagueBall(NamedTuple):
    ft: float = 0.0
    variance: float = _LEAGUE_BALL


class ParkAir(NamedTuple):
    day: int
    """The ordinal of the day that these figures are for."""
    air_ft: float
    """The park's lasting lift, over sea level."""
    air_variance: float
    recent_ft: float
    """What its last few weeks add to that."""
    recent_variance: float
    wind_ft_per_mph: float
    wind_variance: float


@dataclass(frozen=True)
class Carry:
    """What is known once the games of `through` are over. With no arguments, that is nothing."""

    through: date = date.min
    ball: LeagueBall = field(default_factory=LeagueBall)
    parks: Mapping[int, ParkAir] = field(default_factory=dict)

    def ball_on(self, day: date) -> LeagueBall:
        """Each season's ball is made anew, so little of the last one's is expected of it."""
        if day.year == self.through.year:
            drift = _LEAGUE_BALL_A_DAY * max((day - self.through).days, 0)
            return LeagueBall(self.ball.ft, self.ball.variance + drift)
        winters = abs(day.year - self.through.year)
        return LeagueBall(self.ball.ft * _BALL_KEPT_OVER_WINTER**winters)

    def air_on(self, park: Park, day: date) -> ParkAir:
        """A park with no record is judged by its elevation."""
        today = day.toordinal()
        if (last := self.parks.get(park.venue_id)) is None:
            return _new_park(park, today)
        days = max(today - last.day, 0)
        kept = 0.5 ** (days / _RECENT_HALF_LIFE_DAYS)
        return ParkAir(
            today,
            last.air_ft,
            last.air_variance + _PARK_A_DAY * days,
            last.recent_ft * kept,
            _RECENT + (last.recent_variance - _RECENT) * kept**2,
            last.wind_ft_per_mph,
            last.wind_variance + _WIND_A_DAY * days,
        )

    def lift(self, park: Park, day: date, temperature_f: float) -> tuple[float, float]:
        """The feet that a ball gains with no wind, and for each mile an hour of tailwind."""
        air = self.air_on(park, day)
        warmth_ft = FT_PER_DEGREE_F * (temperature_f - REFERENCE_TEMPERATURE_F)
        return self.ball_on(day).ft + air.air_ft + air.recent_ft + warmth_ft, air.wind_ft_per_mph

    def after(self, day: date, readings: Iterable[Reading]) -> "Carry":
        """What is known once the games that ended on `day`, a later day, have been read."""
        ball, parks = self.ball_on(day), dict(self.parks)
        for reading in readings:
            air = Carry(day, ball, parks).air_on(reading.park, day)
            ball, parks[reading.park.venue_id] = _updated(ball, air, reading)
        return Carry(day, ball, parks)

    def to_dict(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "through": self.through.isoformat(),
            "ball": list(self.ball),
            "parks": [[venue_id, *air] for venue_id, air in sorted(self.parks.items())],
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        if saved["format_version"] > FORMAT_VERSION:
            raise LongballError("These carry figures are from a newer Longball. Upgrade it.")
        parks = {row[0]: ParkAir(*row[1:]) for row in saved["parks"]}
        return cls(date.fromisoformat(saved["through"]), LeagueBall(*saved["ball"]), parks)


def _new_park(park: Park, day: int) -> ParkAir:
    if park.elevation_ft is None:
        elevation_ft, variance = USUAL_ELEVATION_FT, _NEW_PARK_OF_UNKNOWN_ELEVATION
    else:
        elevation_ft, variance = park.elevation_ft, _NEW_PARK
    air_ft = FT_PER_FOOT_OF_ELEVATION * elevation_ft
    return ParkAir(day, air_ft, variance, 0.0, _RECENT, USUAL_WIND_FT_PER_MPH, _NEW_WIND)


def _updated(ball: LeagueBall, air: ParkAir, reading: Reading) -> tuple[LeagueBall, ParkAir]:
    wind_mph = reading.tailwind_mph
    forecast_ft = ball.ft + air.air_ft + air.recent_ft + air.wind_ft_per_mph * wind_mph
    doubt = ball.variance + air.air_variance + air.recent_variance + air.wind_variance * wind_mph**2
    spread = doubt + _ONE_GAME + _ONE_BALL / reading.balls
    miss_ft = reading.extra_ft - forecast_ft
    if miss_ft**2 > _MOST_DEVIATIONS**2 * spread:
        return ball, air

    def moved(estimate: float, variance: float, slope: float = 1.0) -> tuple[float, float]:
        gain = variance * slope / spread
        # Rounded so that the stored figures are short, and the same on every machine.
        return round(estimate + gain * miss_ft, 3), round(variance * (1 - gain * slope), 5)

    return LeagueBall(*moved(*ball)), ParkAir(
        air.day,
        *moved(air.air_ft, air.air_variance),
        *moved(air.recent_ft, air.recent_variance),
        *moved(air.wind_ft_per_mph, air.wind_variance, wind_mph),
    )
