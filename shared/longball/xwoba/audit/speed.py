"""How residual value goes with Sprint Speed, in runs per 100 balls in play per standard deviation.

These are descriptive associations, holding age, height and weight level. They are not effects.
"""

from typing import Final

import numpy as np
import polars as pl

from longball.stats.arrays import Floats
from longball.xwoba.audit.players import BUILD, CONTRASTS, MODELS, SCALAR, SPEED
from longball.xwoba.audit.statistics import (
    design,
    interval,
    least_squares,
    resampled_sums,
    sums_by_player,
)
from longball.xwoba.outcomes import CLASSES, VALUES

TRAITS: Final = (SPEED, *BUILD)
TERMS: Final = ("intercept", *TRAITS, "age_squared")
_SEASON_OF_BALLS: Final = 400


def regression(complete: pl.DataFrame) -> pl.DataFrame:
    """Every term for each model and their difference, with errors clustered by player.

    With every trait interacted with the model indicator, the stacked regression is one fit per
    model, and its interactions are their difference.
    """
    terms, weights = design(complete, TRAITS), complete["balls"].to_numpy()
    runs = _in_runs(complete, complete.select(MODELS).to_numpy())
    coefficients = least_squares(terms, runs, weights)
    weighted, batters = (terms * weights[:, None])[:, :, None], complete["batter_id"]
    grams, products = weighted * terms[:, None, :], weighted * runs[:, None, :]
    replicates = np.linalg.pinv(resampled_sums(batters, grams)) @ resampled_sums(batters, products)
    influence = np.linalg.pinv(grams.sum(axis=0)) @ sums_by_player(
        batters, products - grams @ coefficients
    )
    return pl.DataFrame(
        {
            "term": term,
            "model": model,
            "runs": coefficients[position] @ contrast,
            "standard_error": np.linalg.norm(influence[:, position] @ contrast),
            **interval(replicates[:, position] @ contrast),
        }
        for position, term in enumerate(TERMS)
        for model, contrast in CONTRASTS.items()
    )


def slow_to_fast_runs(complete: pl.DataFrame, runs_per_deviation: float) -> float:
    """From the 10th to the 90th percentile of speed, over a season of 400 balls."""
    speeds = complete[SPEED].to_numpy()
    slow, fast = np.quantile(speeds, [0.1, 0.9])
    return float(runs_per_deviation * _SEASON_OF_BALLS / 100 * (fast - slow) / speeds.std(ddof=1))


def decomposition(complete: pl.DataFrame) -> pl.DataFrame:
    """Which outcomes carry FAIR's speed coefficient. The `runs` add up to it."""
    parts = (*CLASSES, SCALAR)
    terms, weights = design(complete, TRAITS), complete["balls"].to_numpy()
    residuals, speed = complete.select(parts).to_numpy(), TERMS.index(SPEED)
    points = 100 * least_squares(terms, residuals[:, :-1], weights)[speed]
    runs = least_squares(terms, _in_runs(complete, residuals * (*VALUES, 1)), weights)[speed]
    return pl.DataFrame({"part": parts, "percentage_points": [*points, None], "runs": runs})


def _in_runs(seasons: pl.DataFrame, woba_residuals: Floats) -> Floats:
    return np.asarray(100 * woba_residuals / seasons["woba_scale"].to_numpy()[:, None])
