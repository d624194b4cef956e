"""Non-decreasing maps from one xwOBA to a better calibrated one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.xwoba.inputs import Floats

MAX_XWOBA: Final = 2.0
# Pooling single balls would give a staircase that follows their noise.
_BIN_EDGES: Final = (0.04, 0.1, 0.2, 0.3, 0.45, 0.6, 0.8, 1.0, 1.3, 1.7)
# Each bin starts with this many balls that were worth just what was expected. It is a ball's
# variance, about 0.2, over the square of a bin's likely drift in a year, about 0.02.
_PRIOR_BALLS: Final = 500


@dataclass(frozen=True)
class ScalarMap:
    """Straight lines between knots."""

    given: Sequence[float]
    mapped: Sequence[float]

    def __call__(self, xwoba: Floats) -> Floats:
        return np.asarray(np.interp(xwoba, self.given, self.mapped))


IDENTITY: Final = ScalarMap((0.0, MAX_XWOBA), (0.0, MAX_XWOBA))


def fit_scalar_map(xwoba: Floats, woba: Floats) -> ScalarMap:
    """Pool adjacent violators among binned means. The map keeps 0 and 2 where they are."""
    bins = np.searchsorted(_BIN_EDGES, xwoba)
    balls = np.bincount(bins)
    filled = balls > 0
    given = np.bincount(bins, xwoba)[filled] / balls[filled]
    weights = balls[filled] + _PRIOR_BALLS
    observed = given + np.bincount(bins, woba - xwoba)[filled] / weights
    mapped = pool_adjacent_violators(observed.tolist(), weights.tolist()).clip(0, MAX_XWOBA)
    return ScalarMap((0.0, *given.tolist(), MAX_XWOBA), (0.0, *mapped.tolist(), MAX_XWOBA))


def pool_adjacent_violators(values: Sequence[float], weights: Sequence[float]) -> Floats:
    """scipy has this too, but takes longer to import than a game's file takes to score."""
    pools: list[tuple[float, float, int]] = []
    for mean, weight in zip(values, weights, strict=True):
        size = 1
        while pools and pools[-1][0] > mean:
            earlier_mean, earlier_weight, earlier_size = pools.pop()
            mean = (mean * weight + earlier_mean * earlier_weight) / (weight + earlier_weight)
            weight, size = weight + earlier_weight, size + earlier_size
        pools.append((mean, weight, size))
    return np.array([mean for mean, _, size in pools for _ in range(size)])
