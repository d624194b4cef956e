"""A season's ball model, tested by predicting one random half of the season from the other."""

import math
from typing import Final

import numpy as np
import polars as pl

from longball.gam import Design
from longball.studies import contact

SPLITS: Final = 10


def fit_season(balls: pl.DataFrame, seed: int) -> tuple[pl.DataFrame, pl.DataFrame]:
    """One season's balls with their `probability`, and the model's record on random halves.

    Each split fits one half and predicts the other's home runs. `covered` uses an interval
    that allows for the fitted half's luck; `covered_by_chance_alone` one that does not.
    """
    season = balls["season"][0]
    homered, design = balls["homered"].to_numpy(), Design(balls, contact.BALL_MODEL)
    whole = design.fit(homered)
    rng = np.random.default_rng([seed, season])
    splits = []
    for split in range(1, SPLITS + 1):
        fitting = rng.permutation(balls.height) % 2 == 0
        chance = design.fitted(design.fit(homered & fitting, fitting, start=whole))
        scored = pl.DataFrame({"homered": homered, "probability": chance})
        fitted_variance = scored.filter(fitting).select(contact.chance_variance()).item()
        totals, narrow = map(contact.predicted_totals, (fitted_variance, math.inf))
        hit = totals["home_runs"]
        splits.append(
            scored.filter(~fitting).select(
                season=season,
                split=split,
                **totals,
                covered=hit.is_between(totals["low"], totals["high"]),
                covered_by_chance_alone=hit.is_between(narrow["low"], narrow["high"]),
            )
        )
    return balls.with_columns(probability=design.fitted(whole)), pl.concat(splits)
