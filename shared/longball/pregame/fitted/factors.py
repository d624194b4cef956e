"""The fitted model's factors, from its terms and coefficients."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.pregame.fitted import terms
from longball.pregame.fitted.climate import Air, Climate, air_in, climate_at
from longball.pregame.fitted.evidence import SLOT_PA, Evidence, pitcher_batting
from longball.pregame.matchups import Matchups, Weather
from longball.pregame.model import Model, multipliers, weighted_sum
from longball.pregame.table import Floats, Ids, Tables, known_or

# The history has no humidity, so this is the physical effect: a foot of carry for 50 points.
_PER_HUMIDITY_POINT: Final = 0.00055
_USUAL_HUMIDITY_PCT: Final = 55
_PITCHER_AT_BAT: Final = 0.15


@dataclass(frozen=True)
class Sky:
    """What is needed to turn a park's weather into multipliers."""

    climate: Climate
    wind_slope: Floats

    def multipliers(self, model: Model, weather: Weather) -> tuple[dict[str, Floats], Air]:
        air = air_in(self.climate, weather)
        parts = multipliers(
            model.home_runs, terms.weather_terms(self.climate, air, self.wind_slope)
        )
        damp = known_or(weather.humidity_pct - _USUAL_HUMIDITY_PCT, 0) * (1 - air.closed)
        return parts | {"humidity": np.exp(_PER_HUMIDITY_POINT * damp)}, air


def sky_over(sums: Tables, venue_ids: Ids, month: int) -> Sky:
    slope = terms.wind_slope(sums["parks"].at(venue_ids))
    return Sky(climate_at(sums["climate"], venue_ids, month), slope)


def before_weather(
    sums: Tables, model: Model, matchups: Matchups, slot: Ids
) -> tuple[Floats, dict[str, Floats], Floats]:
    """An average game's rate per PA, the multipliers that weather leaves alone, and expected PA."""
    evidence = Evidence(sums, matchups)
    climate = climate_at(sums["climate"], matchups.venue_id, matchups.day.month)
    parts = multipliers(model.home_runs, terms.matchup_terms(evidence, climate, slot))
    parts["role"] = np.where(pitcher_batting(sums, matchups), _PITCHER_AT_BAT, parts["role"])
    average_rate = evidence.league_rate * np.exp(model.home_runs["constant"])
    turns = weighted_sum(model.plate_appearances, terms.plate_appearance_terms(evidence, slot))
    return average_rate, parts, SLOT_PA[slot] * np.exp(turns)
