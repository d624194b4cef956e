"""Weighted regression, and resampling with the whole player as the unit."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import polars as pl

from longball.stats.arrays import Floats

BOOTSTRAP_SEED: Final = 20260512
REPLICATES: Final = 5000


def design(seasons: pl.DataFrame, traits: Sequence[str]) -> Floats:
    """An intercept, then each trait standardised, then age squared if age is among them."""
    scores = [(pl.col(trait) - pl.col(trait).mean()) / pl.col(trait).std() for trait in traits]
    if "age" in traits:
        scores.append((scores[traits.index("age")] ** 2).alias("age_squared"))
    return np.column_stack([np.ones(seasons.height), seasons.select(scores).to_numpy()])


def least_squares(terms: Floats, responses: Floats, weights: Floats) -> Floats:
    """Terms by responses."""
    root = np.sqrt(weights)[:, None]
    return np.asarray(np.linalg.lstsq(terms * root, responses * root)[0], np.float64)


def sums_by_player(batter_ids: pl.Series, values: Floats) -> Floats:
    player = batter_ids.rank("dense").to_numpy() - 1
    sums = np.zeros((player.max() + 1, *values.shape[1:]))
    np.add.at(sums, player, values)
    return sums


def resampled_sums(batter_ids: pl.Series, values: Floats) -> Floats:
    """The sum of the rows of `values` in each replicate.

    The same players always give the same draws, which is what pairs two models' replicates.
    """
    sums = sums_by_player(batter_ids, values)
    chances = np.full(len(sums), 1 / len(sums))
    draws = np.random.default_rng(BOOTSTRAP_SEED).multinomial(len(sums), chances, REPLICATES)
    return np.tensordot(draws, sums, axes=1)


def interval(replicates: Floats) -> dict[str, float]:
    """The middle 95%."""
    low, high = np.nanquantile(replicates, [0.025, 0.975])
    return {"low": float(low), "high": float(high)}
