"""Non-decreasing maps from one xwOBA to a better calibrated one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.stats.arrays import Floats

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


def binned(xwoba: Floats, woba: Floats) -> Floats:
    """Three rows: each bin's balls, their xwOBA and their wOBA over that. They add up."""
    bins = np.searchsorted(_BIN_EDGES, xwoba)
    sums = [np.bincount(bins, each, len(_BIN_EDGES) + 1) for each in (None, xwoba, woba - xwoba)]
    return np.array(sums, np.float64)


def fit_scalar_map(bins: Floats) -> ScalarMap:
    """Pool adjacent violators among the `binned` means. The map keeps 0 and 2 where they are."""
    from scipy.optimize import isotonic_regression  # slow to import, and scoring never needs it

    balls, xwoba, excess = bins[:, bins[0] > 0]
    given, weights = xwoba / balls, balls + _PRIOR_BALLS
    mapped = isotonic_regression(given + excess / weights, weights=weights).x.clip(0, MAX_XWOBA)
    return ScalarMap((0.0, *given.tolist(), MAX_XWOBA), (0.0, *mapped.tolist(), MAX_XWOBA))
