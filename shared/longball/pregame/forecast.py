"""What a model is. The board, the backtest and the track record know no more of one than this.

A forecast is made in two steps, because weather changes often and is cheap to apply.
"""

import math
from collections.abc import Mapping
from typing import Any, Final, NamedTuple, Protocol

from longball.pregame.inputs.matchups import Lineups, Matchups, Weather, at_least_one
from longball.pregame.measures.climate import Climate
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats

DECIMALS: Final = 6

Multipliers = Mapping[str, Floats]


class Outlook(NamedTuple):
    """A model's factors for each matchup. `game_env` does not hold the weather yet."""

    expected_pa: Floats
    hitter_skill: Floats
    pitching_factor: Floats
    game_env: Floats
    confirmed_lineup_factor: Floats


class Figures(NamedTuple):
    """A model's finished forecast for each matchup."""

    probability: Floats
    probability_if_starts: Floats
    expected_pa: Floats
    hitter_skill: Floats
    pitching_factor: Floats
    game_env: Floats
    confirmed_lineup_factor: Floats


class Forecaster(Protocol):
    @property
    def name(self) -> str:
        """Its key in a hitter's row, and its name in the backtest and the track record."""

    def outlook(
        self, ratings: Ratings, matchups: Matchups, lineups: Lineups
    ) -> tuple[Outlook, Multipliers]:
        """Its factors before the weather, and any multipliers that they are made of."""

    def weather(self, ratings: Ratings, climate: Climate, weather: Weather) -> Multipliers:
        """What the weather multiplies `game_env` by, for one game or for each matchup."""

    def allow_for_lineup(self, if_starts: Floats, rate_per_pa: Floats, outlook: Outlook) -> Floats:
        """The probability, once doubt over the lineup is counted."""


def forecast(forecaster: Forecaster, outlook: Outlook, weather: Multipliers) -> Figures:
    weather_factor: Any = math.prod(weather.values())
    game_env = outlook.game_env * weather_factor
    rate_per_pa = outlook.hitter_skill * outlook.pitching_factor * game_env
    if_starts = at_least_one(rate_per_pa, outlook.expected_pa)
    return Figures(
        forecaster.allow_for_lineup(if_starts, rate_per_pa, outlook),
        if_starts,
        outlook.expected_pa,
        outlook.hitter_skill,
        outlook.pitching_factor,
        game_env,
        outlook.confirmed_lineup_factor,
    )
