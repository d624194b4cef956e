"""Both models' arithmetic for a set of matchups. The live board and the backtest both call it.

The work is in two steps because weather changes often and is cheap to apply.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from operator import mul
from typing import Final, NamedTuple

import numpy as np

from longball.pregame.fitted import factors as fitted
from longball.pregame.formula import factors as formula
from longball.pregame.formula.factors import Variant
from longball.pregame.matchups import Matchups, Weather, at_least_one, by_hand
from longball.pregame.parts import PARTS
from longball.pregame.ratings import Ratings
from longball.pregame.starts.chance import likely_slots
from longball.pregame.table import Floats, Ids, Tables, known_or

DECIMALS: Final = 6


class Lineups(NamedTuple):
    slots: Ids
    """0 for a hitter outside the nine."""
    chances: Floats
    """Of starting, in the fitted model."""
    formula_factors: Floats


class Forecast(NamedTuple):
    probability: Floats
    probability_if_starts: Floats
    expected_pa: Floats
    hitter_skill: Floats
    pitching_factor: Floats
    game_env: Floats
    confirmed_lineup_factor: Floats


class Skies(NamedTuple):
    """What the weather does, for one game or for each row."""

    parts: dict[str, Floats]
    fitted_factor: Floats
    formula_factor: Floats
    closed_chance: Floats


@dataclass(frozen=True)
class Outlook:
    """A forecast before the weather. `game_env` holds the park and the league alone."""

    parts: dict[str, Floats]
    fitted: Forecast
    formula: Forecast

    def under(self, skies: Skies) -> tuple[Forecast, Forecast]:
        """The fitted model's forecast and the formula's."""
        return _fitted(self.fitted, skies.fitted_factor), _formula(
            self.formula, skies.formula_factor
        )

    def with_variant(self, counts: Tables, matchups: Matchups, variant: Variant) -> "Outlook":
        varied = self.formula._replace(
            hitter_skill=formula.hitter_skill(counts, matchups, variant),
            pitching_factor=formula.pitching_factor(counts, matchups, variant),
        )
        return replace(self, formula=varied)


def skies(ratings: Ratings, sky: fitted.Sky, weather: Weather) -> Skies:
    parts, air = sky.multipliers(ratings.model, weather)
    return Skies(parts, _product(parts, parts), formula.weather_factor(weather), air.closed)


def outlook(
    ratings: Ratings,
    matchups: Matchups,
    lineups: Lineups,
    park_factors: tuple[float, float] = (np.nan, np.nan),
) -> Outlook:
    """`park_factors` are an operator's own for left and right, which replace the rated ones."""
    sums, counts = ratings.knowledge.sums, ratings.knowledge.counts
    slots = likely_slots(sums, matchups, lineups.slots)
    average_rate, parts, expected_pa = fitted.before_weather(sums, ratings.model, matchups, slots)
    parts["park"] = _overridden(parts["park"], matchups, park_factors)
    unset = np.zeros(len(slots))
    return Outlook(
        parts,
        Forecast(
            unset,
            unset,
            expected_pa,
            average_rate * _product(parts, PARTS["hitter_skill"]),
            _product(parts, PARTS["pitching_factor"]),
            parts["park"] * parts["league"],
            lineups.chances,
        ),
        Forecast(
            unset,
            unset,
            formula.EXPECTED_PA[lineups.slots],
            formula.hitter_skill(counts, matchups),
            formula.pitching_factor(counts, matchups),
            _overridden(formula.park_factor(counts, matchups), matchups, park_factors),
            lineups.formula_factors,
        ),
    )


def _product(parts: dict[str, Floats], names: Iterable[str]) -> Floats:
    return reduce(mul, (parts[name] for name in names))


def _overridden(rated: Floats, matchups: Matchups, factors: tuple[float, float]) -> Floats:
    left, right = factors
    return by_hand(matchups.bats_left, known_or(left, rated), known_or(right, rated))


def _fitted(calm: Forecast, weather: Floats) -> Forecast:
    """Here the lineup factor is a chance of starting, so it scales the game's probability."""
    game_env = calm.game_env * weather
    if_starts = at_least_one(calm.hitter_skill * calm.pitching_factor * game_env, calm.expected_pa)
    return calm._replace(
        probability=if_starts * calm.confirmed_lineup_factor,
        probability_if_starts=if_starts,
        game_env=game_env,
    )


def _formula(calm: Forecast, weather: Floats) -> Forecast:
    """Here the lineup factor scales the rate per plate appearance."""
    game_env = calm.game_env * weather
    rate = calm.hitter_skill * calm.pitching_factor * game_env
    return calm._replace(
        probability=at_least_one(rate * calm.confirmed_lineup_factor, calm.expected_pa),
        probability_if_starts=at_least_one(rate, calm.expected_pa),
        game_env=game_env,
    )
