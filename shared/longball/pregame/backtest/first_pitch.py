"""A past day's starting hitters, forecast with the actual lineups and the recorded weather."""

from collections.abc import Sequence
from typing import Final

import numpy as np

from longball.pregame.backtest import baselines
from longball.pregame.fitted.totals import home_run_counts, side_outlooks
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


def at_first_pitch(day: PastDay) -> tuple[Columns, Columns]:
    """A row for each starting hitter, and one for each batting side."""
    ratings, matchups = day.ratings, day.starters()
    outcomes, weather = day.outcomes(matchups), day.weather(matchups)
    lineups = Lineups.confirmed(outcomes["slot"])
    outlook, multipliers = HEADLINE.outlook(ratings, matchups, lineups)
    effects = HEADLINE.weather(ratings, ratings.climate(matchups.venue_id, day.day.month), weather)
    headline, weather_factor = forecast(HEADLINE, outlook, effects), np.prod([*effects.values()], 0)
    others = figures_of(FORECASTERS[1:], ratings, matchups, lineups, weather)
    alternatives = figures_of(ALTERNATIVES, ratings, matchups, lineups, weather)
    counts = home_run_counts(headline)
    with_weather = outlook._replace(game_env=headline.game_env)
    totals = side_outlooks(
        ratings, matchups, lineups, with_weather, multipliers, len(day.sides["game_id"])
    )
    hitters = {
        **day.identities(matchups),
        "homered": outcomes["home_runs"] > 0,
        **probability_columns({HEADLINE.name: headline, **others}),
        **{name: figures.probability for name, figures in alternatives.items()},
        "marcel": baselines.marcel(ratings.counts, matchups, lineups.slots),
        "constant": np.full(len(lineups.slots), baselines.constant(ratings.counts)),
        "slot": lineups.slots,
        "venue_id": matchups.venue_id,
        "bats_left": matchups.bats_left,
        "starter_left": matchups.starter_left,
        "temperature_f": weather.temperature_f,
        "closed": weather.closed,
        "weather_factor": weather_factor,
        "park_factor": multipliers["park"],
        "home_runs": outcomes["home_runs"],
        **{name: column.round(DECIMALS) for name, column in counts._asdict().items()},
    }
    of_hitters = np.bincount(matchups.side_number, counts.expected_home_runs, len(totals.to_team))
    sides = {
        "date": np.full(len(of_hitters), day.day, "datetime64[D]"),
        "game_id": day.sides["game_id"].astype(str),
        "expected_home_runs": of_hitters * totals.to_team,
        "starter_expected_home_runs": totals.starter_home_runs,
        **{name: day.sides[name] for name in ("team_id", "home_runs", "starter_home_runs")},
    }
    return hitters, sides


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
