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
    """Straight lines between knots. The default is the identity."""

    given: Sequence[float] = (0.0, MAX_XWOBA)
    mapped: Sequence[float] = (0.0, MAX_XWOBA)

    def __call__(self, xwoba: Floats) -> Floats:
        return np.asarray(np.interp(xwoba, self.given, self.mapped))


def fit_scalar_map(xwoba: Floats, woba: Floats) -> ScalarMap:
    """Pool adjacent violators among binned means. The map keeps 0 and 2 where they are."""
    from scipy.optimize import isotonic_regression  # slow to import, and scoring never needs it

    bins = np.searchsorted(_BIN_EDGES, xwoba)
    balls = np.bincount(bins)
    filled = balls > 0
    given = np.bincount(bins, xwoba)[filled] / balls[filled]
    weights = balls[filled] + _PRIOR_BALLS
    observed = given + np.bincount(bins, woba - xwoba)[filled] / weights
    mapped = isotonic_regression(observed, weights=weights).x.clip(0, MAX_XWOBA)
    return ScalarMap((0.0, *given.tolist(), MAX_XWOBA), (0.0, *mapped.tolist(), MAX_XWOBA))
