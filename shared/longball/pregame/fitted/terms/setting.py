"""The terms of `game_env`: the park, the league and the weather."""

from typing import Final

from longball.pregame.coefficients import Terms
from longball.pregame.fitted.evidence import Evidence
from longball.pregame.inputs.matchups import LEFT_HANDED_BATTERS
from longball.pregame.measures.climate import LEAGUE_F, PER_MPH_OUT, Air, Climate

_PER_FOOT_OF_CARRY: Final = 0.034
# The two winds partly say the same thing, so with a forecast the reported one counts for less.
_OVERLAP: Final = 0.2


def setting_terms(evidence: Evidence) -> Terms:
    park, climate, matchups = evidence.park, evidence.climate, evidence.matchups
    return {
        "park.hr": park.rating("hr"),
        "park.hr_recent": park.rating("hr_recent"),
        "park.side": (matchups.bats_left - LEFT_HANDED_BATTERS) * park.left_minus_right("hr"),
        # The fence matters least to those who clear it by the most.
        "park.with_power": park.rating("hr") * evidence.hitter.rating("hr"),
        "park.walls": evidence.ballpark.walls,
        "park.carry": _PER_FOOT_OF_CARRY * evidence.ballpark.recent_carry_ft,
        "park.warmth": (climate.usual_f - LEAGUE_F) / 100,
        "park.wind": climate.usual_wind_out_mph / 100,
        "league.recent": evidence.ones * evidence.league.level("hr_recent"),
        "league.now": evidence.ones * evidence.league.level("hr_now"),
        "league.time_of_year": climate.month_warmth_f / 100,
        "league.at_home": matchups.at_home - 0.5,
    }


def weather_terms(climate: Climate, air: Air) -> Terms:
    """Measured from the park's usual conditions, which the park's own terms already hold."""
    already_counted = _OVERLAP * climate.wind_slope * air.unusual_wind_mph
    return {
        "temperature.warmth": (air.temperature_f - climate.usual_f) / 100,
        "wind.out": climate.wind_slope * (air.wind_out_mph - climate.usual_wind_out_mph),
        "wind.forecast": PER_MPH_OUT * air.unusual_forecast_mph - already_counted,
        "roof.closed": air.closed - climate.usual_closed,
    }
