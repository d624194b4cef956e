"""Fitting a model of smooth terms, predicting from it, and saving it as JSON."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Final, Protocol, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longball.errors import LongballError
from longball.gam.reml import UNPENALISED, Fit, fit_logistic
from longball.gam.smooths import Cubic, Spline, ThinPlate, orthogonal_complement
from longball.stats.arrays import Floats
from longball.stats.logistic import logistic
from longball.stats.threads import one_thread

_FORMAT_VERSION: Final = 1
_MANY_ROWS: Final = 20_000
_SAMPLE_STEP: Final = 7


class Columns(Protocol):
    """A data frame, or a dict of arrays."""

    def __getitem__(self, name: str, /) -> Any: ...


@dataclass(frozen=True)
class Gam:
    intercept: float
    terms: tuple[Spline, ...]

    def logit(self, data: Columns) -> Floats:
        """The intercept plus every smooth, without any offset. NaN where a covariate is missing."""
        total = np.asarray(self.intercept)
        for term in self.terms:
            points = _points(data, term.columns)
            if len(term.columns) == 1:
                total = total + term.evaluate(points)[:, 0]
            else:  # surfaces are dear, and rounded measurements repeat
                distinct, position = _distinct(points)
                total = total + term.evaluate(distinct)[position, 0]
        return total

    def probability(self, data: Columns, offset: ArrayLike = 0.0) -> Floats:
        return logistic(self.logit(data) + np.asarray(offset, float))

    def to_json(self) -> dict[str, Any]:
        """A document of plain lists and numbers, from which `from_json` predicts identically."""
        terms = [
            {"columns": list(t.columns), "knots": t.knots.tolist(), "weights": t.weights.tolist()}
            for t in self.terms
        ]
        return {"version": _FORMAT_VERSION, "intercept": self.intercept, "terms": terms}

    @classmethod
    def from_json(cls, document: dict[str, Any]) -> Self:
        if document["version"] > _FORMAT_VERSION:
            raise LongballError("This model was saved by a newer Longball. Upgrade to read it.")
        terms = (
            Spline(tuple(term["columns"]), np.array(term["knots"]), np.array(term["weights"]))
            for term in document["terms"]
        )
        return cls(document["intercept"], tuple(terms))


class Design:
    """The basis for one set of rows. Building it is half of a fit, so refits share it.

    With `select`, straight lines are penalised too, so that a useless term shrinks to nothing.
    """

    @one_thread()
    def __init__(
        self, data: Columns, smooths: Sequence[Cubic | ThinPlate], *, select: bool = False
    ) -> None:
        names = list(dict.fromkeys(name for smooth in smooths for name in smooth.columns))
        points = _points(data, names)
        if not np.isfinite(points).all():
            raise LongballError(f"Every row needs a finite {' and '.join(names)}.")
        distinct, self._position = _distinct(points)
        repeats = np.bincount(self._position)
        self._splines: list[Spline] = []
        blocks, groups = [np.ones((len(distinct), 1))], [UNPENALISED]
        for smooth in smooths:
            own = distinct[:, [names.index(name) for name in smooth.columns]]
            spline, block = _ridge_form(smooth, own, repeats)
            straight, group = smooth.straight_functions - 1, max(groups) + 1
            groups += [group + 1 if select else UNPENALISED] * straight
            groups += [group] * (block.shape[1] - straight)
            self._splines.append(spline)
            blocks.append(block)
        self._matrix, self._groups = np.hstack(blocks), np.array(groups)

    @one_thread()
    def fit(
        self,
        successes: ArrayLike,
        trials: ArrayLike = 1.0,
        offset: ArrayLike | None = None,
        start: Fit | None = None,
    ) -> Fit:
        """A row with no trials and no successes is left out. A similar `start` saves steps."""
        hits = np.asarray(successes, float)
        tries = np.broadcast_to(np.asarray(trials, float), hits.shape)
        if not ((hits >= 0) & (hits <= tries)).all() or not 0 < hits.sum() < tries.sum():
            raise LongballError("The model needs both successes and failures, counted from zero.")
        if offset is None:  # rows with equal covariates are then one binomial observation
            hits, tries = self._pooled(hits), self._pooled(tries)
            used = np.flatnonzero(tries)

            def fitted_to(rows: NDArray[np.intp], start: Fit | None) -> Fit:
                matrix = self._matrix[rows]
                return fit_logistic(matrix, self._groups, hits[rows], tries[rows], 0, start)

            if start is None and len(used) > _MANY_ROWS:  # most steps can be taken on a sample
                with suppress(LongballError):
                    start = fitted_to(used[::_SAMPLE_STEP], None)
            return fitted_to(used, start)
        shift = np.asarray(offset, float)
        if not np.isfinite(shift).all():
            raise LongballError("Every row needs a finite offset.")
        return fit_logistic(self._matrix[self._position], self._groups, hits, tries, shift, start)

    def fitted(self, fit: Fit) -> Floats:
        """Each row's probability, without any offset."""
        return logistic(self._matrix @ fit.coefficients)[self._position]

    def model(self, fit: Fit) -> Gam:
        ends = np.cumsum([spline.weights.shape[1] for spline in self._splines])
        shares = np.split(fit.coefficients[1:, None], ends[:-1])
        terms = (
            replace(spline, weights=spline.weights @ share)
            for spline, share in zip(self._splines, shares, strict=True)
        )
        return Gam(float(fit.coefficients[0]), tuple(terms))

    def _pooled(self, counts: ArrayLike) -> Floats:
        return np.asarray(np.bincount(self._position, np.asarray(counts, float)), float)


def fit_gam(
    data: Columns,
    successes: ArrayLike,
    smooths: Sequence[Cubic | ThinPlate],
    *,
    trials: ArrayLike = 1.0,
    offset: ArrayLike | None = None,
    select: bool = False,
) -> Gam:
    """Fit logit(p) = offset + intercept + smooths. Unusable rows raise LongballError."""
    design = Design(data, smooths, select=select)
    return design.model(design.fit(successes, trials, offset))


def _ridge_form(
    smooth: Cubic | ThinPlate, points: Floats, repeats: NDArray[np.int64]
) -> tuple[Spline, Floats]:
    """The basis and its values: centred, straight functions first, with an identity penalty."""
    distinct, position = _distinct(points)
    if len(distinct) < smooth.k:
        raise LongballError(
            f"A smooth of {' and '.join(smooth.columns)} needs {smooth.k} distinct values, "
            f"and there are {len(distinct)}."
        )
    spline, penalty = smooth.build(distinct)
    values = spline.evaluate(distinct)
    centred = orthogonal_complement((np.bincount(position, repeats) @ values)[:, None])
    wiggliness, directions = np.linalg.eigh(centred.T @ penalty @ centred)
    straight = smooth.straight_functions - 1
    change = centred @ directions
    change[:, straight:] /= np.sqrt(wiggliness[straight:])
    values = values @ change
    scale = np.sqrt(np.einsum("ij,ij->j", values, values) / len(values))
    scale[:straight], scale[straight:] = scale[:straight].max(), scale[straight:].max()
    return replace(spline, weights=spline.weights @ change / scale), (values / scale)[position]


def _points(data: Columns, names: Sequence[str]) -> Floats:
    return np.column_stack([np.asarray(data[name], float) for name in names])


def _distinct(points: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """Sorted distinct rows and each row's place among them; far faster than `unique(axis=0)`."""
    position = np.zeros(len(points), np.intp)
    for column in points.T:
        values, rank = np.unique(column, return_inverse=True)
        keys, position = np.unique(position * len(values) + rank, return_inverse=True)
    distinct = np.empty((len(keys), points.shape[1]))
    distinct[position] = points
    return distinct, position
