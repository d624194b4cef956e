"""Penalised maximum likelihood by Fisher scoring. Every regression in Longball is fitted here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longball.errors import LongballError
from longball.stats.arrays import Floats
from longball.stats.logistic import logistic, softplus

_MAX_STEPS: Final = 200
_TOLERANCE: Final = 1e-4  # of log likelihood
_NEGLIGIBLE_WEIGHT: Final = 1e-10


@dataclass(frozen=True)
class Sample:
    terms: NDArray[np.floating[Any]]
    """A row for each case and a column for each coefficient."""
    outcome: Floats
    exposure: Floats | float = 1.0
    """Trials, or whatever else the family scales its mean by."""
    offset: Floats | float = 0.0
    weight: float = 1.0
    """How much the whole sample counts beside the others."""


class Likelihood(NamedTuple):
    log_total: float
    slope: Floats
    """Of each case's log likelihood, in its linear predictor."""
    information: Floats


Family = Callable[[Floats, Sample], Likelihood]
"""How likely a sample's outcomes are, given each case's linear predictor."""

Penalty = Callable[[Floats, Floats], Floats]
"""A ridge matrix, chosen at each step from the information and the unpenalised Newton target."""


def binomial(log_odds: Floats, sample: Sample) -> Likelihood:
    """The outcome counts successes, and the exposure is the number of trials."""
    chance, trials = logistic(log_odds), sample.exposure
    total = float(sample.outcome @ log_odds - np.sum(trials * softplus(log_odds)))
    return Likelihood(total, sample.outcome - trials * chance, trials * chance * (1 - chance))


def poisson(log_scale: Floats, sample: Sample) -> Likelihood:
    """The outcome is a count, and the exposure is its usual size."""
    mean = sample.exposure * np.exp(log_scale)
    return Likelihood(sample.outcome @ log_scale - mean.sum(), sample.outcome - mean, mean)


def any_success(log_rate: Floats, sample: Sample) -> Likelihood:
    """The outcome is whether any trial succeeded, and the exposure is the number of trials."""
    rate = np.minimum(np.exp(log_rate), 0.5)
    none = (1 - rate) ** sample.exposure
    total = np.log(np.where(sample.outcome, 1 - none, none)).sum()
    gain = sample.exposure * rate / (1 - rate) / (1 - none)
    return Likelihood(total, (sample.outcome - 1 + none) * gain, gain**2 * none * (1 - none))


def fit(
    family: Family,
    samples: Sequence[Sample],
    penalty: Floats | Penalty,
    start: Floats,
    centre: Floats | float = 0.0,
) -> Floats:
    """The likeliest coefficients, held toward `centre` by a fixed or a chosen ridge matrix."""
    coefficients, found = start, _likelihoods(family, samples, start)
    for _ in range(_MAX_STEPS):
        score, curvature = _score_and_information(samples, found)
        gap = coefficients - centre
        ridge = penalty(curvature, score + curvature @ gap) if callable(penalty) else penalty
        step = np.linalg.solve(curvature + ridge, score - ridge @ gap)
        if step @ (curvature + ridge) @ step < _TOLERANCE:
            return coefficients + step
        to_beat = _log_total(samples, found) - gap @ ridge @ gap / 2
        for size in 0.5 ** np.arange(30):
            found, moved = _likelihoods(family, samples, coefficients + size * step), size * step
            if _log_total(samples, found) - (gap + moved) @ ridge @ (gap + moved) / 2 >= to_beat:
                break
        coefficients = coefficients + moved
    raise LongballError("The model does not settle on these rows. It needs more of them.")


def information(family: Family, samples: Sequence[Sample], coefficients: Floats) -> Floats:
    """Fisher's information matrix: how tightly the samples pin the coefficients down."""
    return _score_and_information(samples, _likelihoods(family, samples, coefficients))[1]


def _likelihoods(
    family: Family, samples: Sequence[Sample], coefficients: Floats
) -> list[Likelihood]:
    return [family(sample.terms @ coefficients + sample.offset, sample) for sample in samples]


def _log_total(samples: Sequence[Sample], found: Sequence[Likelihood]) -> float:
    return sum(sample.weight * each.log_total for sample, each in zip(samples, found, strict=True))


def _score_and_information(
    samples: Sequence[Sample], found: Sequence[Likelihood]
) -> tuple[Floats, Floats]:
    size = samples[0].terms.shape[1]
    score, curvature = np.zeros(size), np.zeros((size, size))
    for sample, each in zip(samples, found, strict=True):
        telling = np.flatnonzero(each.information > _NEGLIGIBLE_WEIGHT)
        weighted = sample.terms[telling].astype(np.float64, copy=False)
        weighted *= np.sqrt(each.information[telling])[:, None]
        score += sample.weight * (each.slope @ sample.terms)
        curvature += sample.weight * (weighted.T @ weighted)
    return score, curvature
