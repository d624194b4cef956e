"""Temperature scaling: one number that sets how sure the five probabilities are."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.stats.arrays import Floats
from longball.xwoba.features.inputs import Matrix
from longball.xwoba.study.metrics import log_loss

TEMPERATURE_RANGE: Final = (0.5, 2.0)


def softmax(margins: Matrix, temperature: float) -> Floats:
    scaled = np.ascontiguousarray(margins, np.float64) / temperature
    odds = np.exp(scaled - scaled.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fit_temperature(margins: Matrix, classes: NDArray[np.uint8]) -> float:
    from scipy.optimize import minimize_scalar  # slow to import, and scoring never needs it

    def loss(temperature: float) -> float:
        return log_loss(softmax(margins, temperature), classes)

    return float(minimize_scalar(loss, bounds=TEMPERATURE_RANGE, method="bounded").x)
