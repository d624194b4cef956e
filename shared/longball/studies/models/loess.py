"""Cleveland's local regression."""

import numpy as np
from numpy.typing import ArrayLike

from longball.stats.arrays import Floats


def loess(x: ArrayLike, y: ArrayLike, span: float = 0.75) -> Floats:
    """The smoothed `y` at each `x`: R's `loess`, of degree 2 and computed directly."""
    places, values = np.asarray(x, float), np.asarray(y, float)
    neighbours = int(span * len(places))
    if neighbours < 4:  # a parabola would pass through them all
        return values
    gaps = places - places[:, None]
    reach = np.partition(np.abs(gaps), neighbours - 1, axis=1)[:, neighbours - 1, None]
    gaps /= np.maximum(reach, 1e-12)
    weights = np.maximum(1 - np.abs(gaps) * gaps**2, 0) ** 3
    powers = np.stack([np.ones_like(gaps), gaps, gaps**2], axis=1)
    weighted = powers * weights[:, None]
    solved = np.linalg.pinv(weighted @ powers.mT) @ (weighted @ values)[..., None]
    return np.asarray(solved[:, 0, 0])
