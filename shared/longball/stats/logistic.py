"""From log odds to a chance, and back."""

import numpy as np

from longball.stats.arrays import Floats


def logistic(log_odds: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -200))))


def logit(chance: Floats) -> Floats:
    return np.asarray(np.log(chance / (1 - chance)))


def softplus(log_odds: Floats) -> Floats:
    """`log(1 + exp(x))`, which is minus the log chance of a failure, without overflow."""
    return np.maximum(log_odds, 0) + np.log1p(np.exp(-np.minimum(np.abs(log_odds), 200)))
