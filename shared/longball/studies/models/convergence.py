"""Whether a simulation can be trusted. Draws have the shape (iterations, chains, ...)."""

from typing import Final

import numpy as np

from longball.stats.arrays import Floats

TRUSTED_R_HAT: Final = 1.05


def r_hat(draws: Floats) -> Floats:
    """Gelman and Rubin's split R-hat: near 1 when every half of every chain tells one story."""
    half = len(draws) // 2
    halves = np.concatenate([draws[:half], draws[half : 2 * half]], axis=1)
    within = halves.var(axis=0, ddof=1).mean(axis=0)
    between = halves.mean(axis=0).var(axis=0, ddof=1)
    return np.asarray(np.sqrt((half - 1) / half + between / within))


def effective_draws(draws: Floats) -> Floats:
    """How many independent draws these are worth, by Geyer's initial positive sequence."""
    length, chains = draws.shape[:2]
    # Centring on the grand mean makes chains that disagree look correlated, as they should.
    power = np.abs(np.fft.rfft(draws - draws.mean(axis=(0, 1)), 2 * length, axis=0)) ** 2
    covariance = np.fft.irfft(power.mean(axis=1), axis=0)[: length - length % 2]
    pairs = (covariance[0::2] + covariance[1::2]) / covariance[0]
    trusted = np.logical_and.accumulate(pairs > 0, axis=0)
    return np.asarray(length * chains / np.maximum(2 * (pairs * trusted).sum(axis=0) - 1, 1))
