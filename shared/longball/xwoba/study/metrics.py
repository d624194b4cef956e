"""The five measures by which a model is judged. Lower is better in each."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.stats.arrays import Floats
from longball.xwoba.outcomes import CLASSES, VALUES

METRICS: Final = ("rmse", "log_loss", "brier", "absolute_bias", "decile_gap")


def log_loss(probabilities: Floats, classes: NDArray[np.uint8]) -> float:
    return float(-np.log(probabilities[np.arange(len(classes)), classes].clip(1e-15)).mean())


def brier(probabilities: Floats, classes: NDArray[np.uint8]) -> float:
    return float(((probabilities - np.eye(len(CLASSES))[classes]) ** 2).sum(axis=1).mean())


def decile_gap(xwoba: Floats, woba: Floats) -> float:
    """The mean distance between actual and expected wOBA over tenths of the balls, by xwOBA."""
    ranked = (woba - xwoba)[np.argsort(xwoba, kind="stable")]
    return float(np.mean([abs(tenth.mean()) for tenth in np.array_split(ranked, 10)]))


def measure(
    probabilities: Floats | None, xwoba: Floats, classes: NDArray[np.uint8]
) -> dict[str, float | None]:
    """All five; log loss and Brier score are None without probabilities."""
    woba = np.take(VALUES, classes)
    return {
        "rmse": float(np.sqrt(np.mean((woba - xwoba) ** 2))),
        "log_loss": None if probabilities is None else log_loss(probabilities, classes),
        "brier": None if probabilities is None else brier(probabilities, classes),
        "absolute_bias": abs(float(np.mean(woba - xwoba))),
        "decile_gap": decile_gap(xwoba, woba),
    }
