"""Penalised maximum likelihood by Fisher scoring, for the three regressions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.pregame.table import Floats

_MAX_STEPS: Final = 25
_CHUNK_ROWS: Final = 16_384

Family = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
"""From the linear predictor and the exposure: the mean, its slope and the variance."""


def any_in_pa(log_rate: Floats, pa: Floats) -> tuple[Floats, Floats, Floats]:
    rate = np.minimum(np.exp(log_rate), 0.5)
    none = (1 - rate) ** pa
    return 1 - none, pa * none * rate / (1 - rate), none * (1 - none)


def scaled_count(log_scale: Floats, usual: Floats) -> tuple[Floats, Floats, Floats]:
    mean = usual * np.exp(log_scale)
    return mean, mean, mean


def yes_or_no(log_odds: Floats, _: Floats) -> tuple[Floats, Floats, Floats]:
    chance = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return chance, chance * (1 - chance), chance * (1 - chance)


@dataclass(frozen=True)
class Sample:
    names: tuple[str, ...]
    terms: NDArray[np.float32]
    """A row for each case and a column for each name."""
    offset: Floats
    exposure: Floats
    outcome: Floats


def fit(
    family: Family, samples: list[tuple[Sample, float]], centre: Floats, penalty: Floats
) -> Floats:
    """The coefficients for weighted samples, held toward `centre` by the matrix `penalty`."""
    coefficients = centre
    for _ in range(_MAX_STEPS):
        score, curvature = score_and_information(family, samples, coefficients)
        step = np.linalg.solve(curvature + penalty, score - penalty @ (coefficients - centre))
        coefficients = coefficients + step
        if step @ curvature @ step < 1e-2:
            break
    return coefficients


def score_and_information(
    family: Family, samples: list[tuple[Sample, float]], coefficients: Floats
) -> tuple[Floats, Floats]:
    size = len(coefficients)
    score, information = np.zeros(size), np.zeros((size, size))
    for sample, weight in samples:
        for start in range(0, len(sample.outcome), _CHUNK_ROWS):
            rows = slice(start, start + _CHUNK_ROWS)
            terms = sample.terms[rows].astype(np.float64)
            predictor = terms @ coefficients + sample.offset[rows]
            mean, slope, variance = family(predictor, sample.exposure[rows])
            score += weight * ((sample.outcome[rows] - mean) * slope / variance) @ terms
            terms *= (slope / np.sqrt(variance))[:, None]
            information += weight * (terms.T @ terms)
    return score, information
