"""Albert's 1992 model: Poisson counts around a parabola, each season with a weight of its own."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from longball.stats.arrays import Floats
from longball.studies.models.aging import PRIOR_PRECISION, age_terms, information

_DEGREES_OF_FREEDOM: Final = 5  # of the weights' gamma prior, whose mean is 1
_CHAINS, _WARM_UP, _ITERATIONS = 16, 100, 1000


@dataclass(frozen=True)
class OutlierDraws:
    """Both have the shape (iterations, chains, seasons)."""

    rates: Floats
    weights: Floats


def sample_outlier_model(
    ages: ArrayLike, home_runs: ArrayLike, at_bats: ArrayLike, seed: int
) -> OutlierDraws:
    """Gibbs sampling: the weights given the curve, then the curve given the weights."""
    rng = np.random.default_rng(seed)
    terms, hits, tries = age_terms(ages), np.asarray(home_runs, float), np.asarray(at_bats, float)

    def deviances(coefficients: Floats) -> Floats:
        log_mean = np.minimum(coefficients @ terms.T, 5) + np.log(tries)
        own = np.log(np.maximum(hits, 1))
        return np.asarray(2 * (hits * (own - log_mean) - hits + np.exp(log_mean)))

    def newton(coefficients: Floats, weights: Floats) -> tuple[Floats, Floats]:
        """The next step toward the curve's mode, and the precision that was assumed for it."""
        mean = tries * np.exp(coefficients @ terms.T)
        precision = information(terms, weights * mean)
        slope = weights * (hits - mean) @ terms - PRIOR_PRECISION * coefficients
        return coefficients + np.linalg.solve(precision, slope[..., None])[..., 0], precision

    def surprise(curve: Floats, weights: Floats, mode: Floats, root: Floats) -> Floats:
        """The log of the curve's exact density over its normal approximation's."""
        standard = ((curve - mode)[:, None] @ root)[:, 0]
        exact = (weights * deviances(curve)).sum(axis=1) + PRIOR_PRECISION * (curve**2).sum(axis=1)
        return np.asarray(((standard**2).sum(axis=1) - exact) / 2)

    weights = np.ones((_CHAINS, len(hits)))
    plain = np.tile([np.log(hits.sum() / tries.sum()), 0, 0], (_CHAINS, 1))
    for _ in range(50):
        plain = newton(plain, weights)[0]
    curve = plain.copy()
    draws = OutlierDraws(*np.empty((2, _ITERATIONS, *weights.shape)))
    for iteration in range(-_WARM_UP, _ITERATIONS):
        weights = rng.gamma(
            (_DEGREES_OF_FREEDOM + 1) / 2, 2 / (_DEGREES_OF_FREEDOM + deviances(curve))
        )
        mode, precision = newton(newton(plain, weights)[0], weights)
        root = np.linalg.cholesky(precision).astype(np.float64)
        proposal = mode + np.linalg.solve(root.mT, rng.standard_normal((_CHAINS, 3, 1)))[..., 0]
        gain = surprise(proposal, weights, mode, root) - surprise(curve, weights, mode, root)
        curve = np.where((gain > -rng.exponential(size=_CHAINS))[:, None], proposal, curve)
        if iteration >= 0:
            draws.rates[iteration], draws.weights[iteration] = np.exp(curve @ terms.T), weights
    return draws
