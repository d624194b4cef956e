"""The published formula as one of the board's models."""

from dataclasses import dataclass

import numpy as np

from longball.pregame.forecast import Multipliers, Outlook
from longball.pregame.formula import factors
from longball.pregame.inputs.matchups import Lineups, Matchups, Weather, at_least_one
from longball.pregame.measures.climate import Climate
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats


@dataclass(frozen=True)
class Formula:
    name: str = "formula"
    variant: factors.Variant = factors.AS_PUBLISHED

    def outlook(
        self, ratings: Ratings, matchups: Matchups, lineups: Lineups
    ) -> tuple[Outlook, Multipliers]:
        lineup_factor = np.where(lineups.undecided, factors.UNCONFIRMED_FACTOR, lineups.chances)
        outlook = Outlook(
            expected_pa=factors.EXPECTED_PA[lineups.slots],
            hitter_skill=factors.hitter_skill(ratings, matchups, self.variant),
            pitching_factor=factors.pitching_factor(ratings, matchups, self.variant),
            game_env=matchups.park_factor(factors.park_factor(ratings, matchups)),
            confirmed_lineup_factor=lineup_factor,
        )
        return outlook, {}

    def weather(self, ratings: Ratings, climate: Climate, weather: Weather) -> Multipliers:
        return {"weather": factors.weather_factor(weather)}

    def allow_for_lineup(self, if_starts: Floats, rate_per_pa: Floats, outlook: Outlook) -> Floats:
        """The lineup factor scales the rate per plate appearance."""
        return at_least_one(rate_per_pa * outlook.confirmed_lineup_factor, outlook.expected_pa)
