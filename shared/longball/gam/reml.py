"""Logistic regression whose groups of coefficients are shrunk by as much as REML asks."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.stats import regression
from longball.stats.arrays import Floats, Ints

UNPENALISED: Final = -1

_MAX_UPDATES: Final = 200
_PENALTY_RANGE: Final = (1e-10, 1e10)  # for columns whose mean square is about 1
_FAINT_RIDGE: Final = 1e-10  # keeps separable or collinear data solvable


@dataclass(frozen=True)
class Fit:
    coefficients: Floats
    penalties: Floats  # one per group


def fit_logistic(
    matrix: Floats,
    groups: Ints,
    successes: Floats,
    trials: Floats,
    offset: Floats | float = 0.0,
    start: Fit | None = None,
) -> Fit:
    """`groups` numbers each column's ridge penalty from 0, or is UNPENALISED."""
    start = start or Fit(np.zeros(len(groups)), np.ones(groups.max() + 1))
    reml = _Reml(groups, start.penalties)
    sample = regression.Sample(matrix, successes, trials, offset)
    coefficients = regression.fit(regression.binomial, [sample], reml.ridge, start.coefficients)
    return Fit(coefficients, reml.penalties)


class _Reml:
    """Chooses the penalties afresh for each of the solver's steps."""

    def __init__(self, groups: Ints, penalties: Floats) -> None:
        self.penalties = penalties
        self._groups = groups
        self._members = (groups == np.arange(len(penalties))[:, None]).astype(float)
        self._steps_taken = 0

    def ridge(self, information: Floats, target: Floats) -> Floats:
        """Fellner and Schall's update: a group's degrees of freedom over its sum of squares."""
        # Penalties and coefficients can chase each other in circles, so the leash shortens.
        leash = np.exp(30 * 0.85**self._steps_taken)
        allowed = np.clip([self.penalties / leash, self.penalties * leash], *_PENALTY_RANGE)
        self._steps_taken += 1
        proposed, previous = self.penalties, np.full(len(self.penalties), np.inf)
        for _ in range(_MAX_UPDATES):
            self.penalties = proposed
            ridge = np.diag(np.append(proposed, _FAINT_RIDGE)[self._groups])
            covariance = np.linalg.inv(information + ridge)
            freedom = self._members @ (covariance * information).sum(axis=1)
            if np.abs(freedom - previous).sum() < 1e-4:
                break
            squares = np.maximum(self._members @ (covariance @ target) ** 2, 1e-30)
            previous, proposed = freedom, np.clip(freedom / squares, *allowed)
        return ridge
