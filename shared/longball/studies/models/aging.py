"""The parabola in age that both career models bend their rates around."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from longball.stats.arrays import Floats

_CENTRE_AGE: Final = 30
PRIOR_PRECISION: Final = 0.01  # each coefficient is normal around 0, with a deviation of 10


def age_terms(ages: ArrayLike) -> Floats:
    """1, years from 30 and their square, along a new last axis."""
    return np.asarray((np.asarray(ages, float)[..., None] - _CENTRE_AGE) ** np.arange(3))


def information(terms: Floats, weights: Floats) -> Floats:
    """The coefficients' precision in a weighted regression, with the prior's, for each chain."""
    return np.asarray(terms.mT @ (terms * weights[..., None]) + PRIOR_PRECISION * np.eye(3))


def draw_coefficients(
    terms: Floats, weights: Floats, pull: Floats, rng: np.random.Generator
) -> Floats:
    """One posterior draw a chain from a regression whose weights times responses are `pull`."""
    # Jostling the data and the prior gives the solution just the posterior's spread.
    jostled = pull + np.sqrt(weights) * rng.standard_normal(weights.shape)
    prior = np.sqrt(PRIOR_PRECISION) * rng.standard_normal((len(weights), 3, 1))
    return np.linalg.solve(information(terms, weights), terms.mT @ jostled[..., None] + prior)[
        ..., 0
    ].astype(np.float64)
