"""What parks, and the league as a whole, are rated on."""

from typing import Final, cast

import numpy as np

from longball.pregame.measures import outcomes
from longball.pregame.measures.climate import WIND_PRIOR
from longball.pregame.measures.expectation import NewGames, only
from longball.pregame.measures.measure import Measure, Subject, Tally


def home_runs_in_park(games: NewGames) -> Tally:
    return games.home_runs(allowing_for=games.hitter_power * games.pitcher_power)


def home_runs_by_lefties(games: NewGames) -> Tally | None:
    return only(games.tally(home_runs_in_park), games.plays["bats_left"])


def wind_effect(games: NewGames) -> Tally:
    """The ratio of these two sums is the slope of the surprise in home runs on the wind."""
    observed, in_neutral_park = _in_park(games)
    expected, wind_mph = in_neutral_park * games.park_factor, games.unusual_wind_mph
    return Tally(wind_mph * (observed - expected), wind_mph**2 * expected)


def wall_effect(games: NewGames) -> Tally:
    """The home runs that its walls and altitude should have given, beside a neutral park's."""
    in_neutral_park, effect = _in_park(games).expected, games.plays["wall_effect"]
    surveyed = np.isfinite(effect)
    return Tally(np.where(surveyed, effect * in_neutral_park, 0), surveyed * in_neutral_park)


def wall_effect_on_lefties(games: NewGames) -> Tally | None:
    return only(games.tally(wall_effect), games.plays["bats_left"])


def _in_park(games: NewGames) -> Tally:
    return cast(Tally, games.tally(home_runs_in_park))


PARKS: Final = Subject(
    "parks",
    rows=lambda games: (games.plays["venue_id"], games.plays["day"]),
    measures={
        "hr": Measure(home_runs_in_park, half_life_days=600, prior=80),
        "hr_left": Measure(home_runs_by_lefties, half_life_days=600, prior=150),
        "hr_recent": Measure(home_runs_in_park, half_life_days=120, prior=80),
        "on_base": Measure(outcomes.times_on_base, half_life_days=600, prior=3000),
        "wind": Measure(wind_effect, half_life_days=2500, prior=WIND_PRIOR),
        # These two must fade as `hr` does.
        "walls": Measure(wall_effect, half_life_days=600),
        "walls_left": Measure(wall_effect_on_lefties, half_life_days=600),
    },
)


def home_runs_per_pa(games: NewGames) -> Tally:
    """Observed over expected is the rate per plate appearance in average weather."""
    return Tally(games.plays["home_run"], games.weather_factor)


LEAGUE: Final = Subject(
    "league",
    rows=lambda games: (np.zeros_like(games.plays["day"]), games.plays["day"]),
    measures={
        "hr": Measure(home_runs_per_pa, half_life_days=500),
        "hr_recent": Measure(home_runs_per_pa, half_life_days=40, prior=100),
        "hr_now": Measure(home_runs_per_pa, half_life_days=12, prior=200),
    },
)
