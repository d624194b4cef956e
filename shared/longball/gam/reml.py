"""Logistic regression whose groups of coefficients are shrunk by as much as REML asks."""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.errors import LongballError
from longball.gam.smooths import Floats

UNPENALISED: Final = -1

_MAX_STEPS: Final = 200
_TOLERANCE: Final = 1e-4  # of log likelihood
_PENALTY_RANGE: Final = (1e-10, 1e10)  # for columns whose mean square is about 1
_FAINT_RIDGE: Final = 1e-10  # keeps separable or collinear data solvable
_NEGLIGIBLE_WEIGHT: Final = 1e-10


@dataclass(frozen=True)
class Fit:
    coefficients: Floats
    penalties: Floats  # one per group


def logistic(logit: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.maximum(logit, -200))))


def fit_logistic(
    matrix: Floats,
    groups: NDArray[np.int64],
    successes: Floats,
    trials: Floats,
    offset: Floats | float = 0.0,
    start: Fit | None = None,
) -> Fit:
    """Fit by Newton's method, choosing the penalties afresh for each step's quadratic model.

    `groups` numbers each column's ridge penalty from 0, or is UNPENALISED.
    """
    coefficients = start.coefficients if start else np.zeros(len(groups))
    penalties = start.penalties if start else np.ones(groups.max() + 1)

    def log_likelihood(logit: Floats) -> float:
        softplus = np.maximum(logit, 0) + np.log1p(np.exp(-np.minimum(np.abs(logit), 200)))
        return float(successes @ logit - trials @ softplus)

    logit = matrix @ coefficients + offset
    reached = log_likelihood(logit)
    for steps_taken in range(_MAX_STEPS):
        chance = logistic(logit)
        weights = trials * chance * (1 - chance)
        telling = np.flatnonzero(weights > _NEGLIGIBLE_WEIGHT)
        weighted = matrix[telling]
        weighted *= np.sqrt(weights[telling])[:, None]
        information = weighted.T @ weighted
        target = (successes - trials * chance) @ matrix + information @ coefficients
        # Penalties and coefficients can chase each other in circles, so the leash shortens.
        leash = np.exp(30 * 0.85**steps_taken)
        allowed = np.clip([penalties / leash, penalties * leash], *_PENALTY_RANGE)
        proposal = _solve_with_best_penalties(information, target, groups, penalties, allowed)
        penalties, ridge = proposal.penalties, _ridge(proposal.penalties, groups)
        step = proposal.coefficients - coefficients
        if step @ information @ step + ridge @ step**2 < _TOLERANCE:
            return proposal
        to_beat = reached - ridge @ coefficients**2 / 2
        change = matrix @ step
        for size in 0.5 ** np.arange(30):
            reached = log_likelihood(logit + size * change)
            if reached - ridge @ (coefficients + size * step) ** 2 / 2 >= to_beat:
                break
        coefficients, logit = coefficients + size * step, logit + size * change
    raise LongballError("The model does not settle on these rows. It needs more of them.")


def _ridge(penalties: Floats, groups: NDArray[np.int64]) -> Floats:
    return np.append(penalties, _FAINT_RIDGE)[groups]


def _solve_with_best_penalties(
    information: Floats,
    target: Floats,
    groups: NDArray[np.int64],
    penalties: Floats,
    allowed: Floats,
) -> Fit:
    """Fellner and Schall's update: a group's degrees of freedom over its sum of squares."""
    members = (groups == np.arange(len(penalties))[:, None]).astype(float)
    previous = np.full(len(penalties), np.inf)
    for _ in range(_MAX_STEPS):
        covariance = np.linalg.inv(information + np.diag(_ridge(penalties, groups)))
        fit = Fit(covariance @ target, penalties)
        freedom = members @ (covariance * information).sum(axis=1)
        if np.abs(freedom - previous).sum() < 1e-4:
            break
        squares = np.maximum(members @ fit.coefficients**2, 1e-30)
        previous, penalties = freedom, np.clip(freedom / squares, *allowed)
    return fit
