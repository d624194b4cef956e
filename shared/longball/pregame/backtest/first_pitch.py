"""A past day's starting hitters, forecast with the actual lineups and the recorded weather."""

import math
from collections.abc import Sequence
from typing import Final

import numpy as np

from longball.pregame.backtest import baselines
from longball.pregame.forecast import DECIMALS, Figures, Forecaster, forecast
from longball.pregame.forecasters import FORECASTERS, HEADLINE, column_name
from longball.pregame.formula.factors import Variant
from longball.pregame.formula.forecaster import Formula
from longball.pregame.inputs.matchups import Lineups, Matchups, Weather
from longball.pregame.ratings import Ratings
from longball.pregame.ratings.past_days import PastDay
from longball.stats.arrays import Columns

ALTERNATIVES: Final = (
    Formula("formula_real_barrels", Variant(real_barrels=True)),
    Formula("formula_staff_factor", Variant(staff_factor=True)),
)
"""Scored beside the board's models, each in a column of its own name."""


def at_first_pitch(day: PastDay) -> Columns:
    ratings, matchups = day.ratings, day.starters()
    outcomes, weather = day.outcomes(matchups), day.weather(matchups)
    lineups = Lineups.confirmed(outcomes["slot"])
    models = figures_of(FORECASTERS, ratings, matchups, lineups, weather)
    alternatives = figures_of(ALTERNATIVES, ratings, matchups, lineups, weather)
    climate = ratings.climate(matchups.venue_id, day.day.month)
    return {
        **day.identities(matchups),
        "homered": outcomes["home_runs"] > 0,
        **probability_columns(models),
        **{name: figures.probability for name, figures in alternatives.items()},
        "marcel": baselines.marcel(ratings.counts, matchups, lineups.slots),
        "constant": np.full(len(lineups.slots), baselines.constant(ratings.counts)),
        "slot": lineups.slots,
        "venue_id": matchups.venue_id,
        "bats_left": matchups.bats_left,
        "starter_left": matchups.starter_left,
        "temperature_f": weather.temperature_f,
        "closed": weather.closed,
        "weather_factor": np.asarray(
            math.prod(HEADLINE.weather(ratings, climate, weather).values())
        ),
    }


def figures_of(
    models: Sequence[Forecaster],
    ratings: Ratings,
    matchups: Matchups,
    lineups: Lineups,
    weather: Weather,
) -> dict[str, Figures]:
    climate = ratings.climate(matchups.venue_id, matchups.day.month)
    return {
        model.name: forecast(
            model,
            model.outlook(ratings, matchups, lineups)[0],
            model.weather(ratings, climate, weather),
        )
        for model in models
    }


def probability_columns(models: dict[str, Figures]) -> Columns:
    """Rounded as on the board."""
    return {
        column_name(name, "probability"): figures.probability.round(DECIMALS)
        for name, figures in models.items()
    }
