"""A shift in each outcome's log odds, which makes as many of each expected as there were."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.stats.arrays import Floats
from longball.xwoba.outcomes import CLASSES

Offsets = tuple[float, ...]

# An outcome's log odds drift by about 0.07 from one season to the next.
_PRIOR_PRECISION: Final = 1 / 0.07**2


def shifted(probabilities: Floats, offsets: Offsets | Floats) -> Floats:
    odds = probabilities * np.exp(offsets)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def offset_evidence(probabilities: Floats, classes: NDArray[np.uint8]) -> Floats:
    """The likelihood's curvature, with its slope as a last row. It adds up over balls."""
    expected = probabilities.sum(axis=0)
    curvature = np.diag(expected) - np.einsum("ni,nj->ij", probabilities, probabilities)
    return np.vstack([curvature, np.bincount(classes, minlength=len(CLASSES)) - expected])


def fit_offsets(evidence: Floats) -> Offsets:
    """One Newton step from no shift, which is enough for shifts this small."""
    curvature = evidence[:-1] + _PRIOR_PRECISION * np.eye(len(CLASSES))
    return tuple(np.linalg.solve(curvature, evidence[-1]).round(6).tolist())
