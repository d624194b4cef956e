"""A season's ball model, tested by predicting one random half of the season from the other."""

import math
from dataclasses import dataclass
from typing import Final

import numpy as np
import polars as pl

from longball.gam import Design
from longball.gam.reml import Fit
from longball.studies import contact

SPLITS: Final = 10


@dataclass(frozen=True)
class SeasonFit:
    balls: pl.DataFrame  # with each one's fitted `probability`
    design: Design
    fit: Fit


def fit_season(balls: pl.DataFrame) -> SeasonFit:
    """Fit a ball model to one season's `tracked_balls`."""
    design = Design(balls, contact.BALL_MODEL)
    fit = design.fit(balls["homered"])
    return SeasonFit(balls.with_columns(probability=design.fitted(fit)), design, fit)


def split_halves(whole: SeasonFit, seed: int) -> pl.DataFrame:
    """A row per split: one random half is fitted, and the other's home runs are predicted.

    `covered` uses an interval that allows for the fitted half's luck, and
    `covered_by_chance_alone` one that does not.
    """
    balls, design = whole.balls, whole.design
    season, homered = balls["season"][0], balls["homered"].to_numpy()
    rng = np.random.default_rng([seed, season])
    splits = []
    for split in range(1, SPLITS + 1):
        fitting = rng.permutation(balls.height) % 2 == 0
        chance = design.fitted(design.fit(homered & fitting, fitting, start=whole.fit))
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
    return pl.concat(splits)
