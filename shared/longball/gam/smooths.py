"""The smooth terms: each turns covariates into basis functions and says how wiggly they are."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Final

import numpy as np

from longball.stats.arrays import Floats, bounded

_THIN_PLATE_KNOTS: Final = 500
_BLOCK_ROWS: Final = 128  # keeps a block of distances in the processor's cache


@dataclass(frozen=True)
class Spline:
    """Functions of the form `raw_basis(points) @ weights`."""

    columns: tuple[str, ...]
    knots: Floats
    weights: Floats

    def evaluate(self, points: Floats) -> Floats:
        """One row per point and one column per column of `weights`."""
        if len(self.columns) == 1:
            basis = _natural_cubic(points[:, 0], self.knots[:, 0])
            # Not a matrix product, whose last bit depends on how many rows come together.
            return np.asarray(np.einsum("ij,jk->ik", basis, self.weights))
        centre = self.knots.mean(axis=0)
        points, knots = points - centre, self.knots - centre
        radial, plane = self.weights[:-3], self.weights[-3:]
        values = _with_constant(points) @ plane
        for start in range(0, len(points), _BLOCK_ROWS):
            block = slice(start, start + _BLOCK_ROWS)
            values[block] += _radial(points[block], knots) @ radial
        return values


@dataclass(frozen=True)
class Cubic:
    """A natural cubic spline with `k` knots at quantiles: mgcv's `s(column, bs="cr", k=k)`."""

    column: str
    k: int = 10
    straight_functions: ClassVar[int] = 2

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.column,)

    def build(self, distinct: Floats) -> tuple[Spline, Floats]:
        """The basis for these distinct, sorted points, and its penalty matrix."""
        knots = np.quantile(distinct[:, 0], np.linspace(0, 1, self.k))
        differences, curvature = _cubic_system(knots)
        return Spline(self.columns, knots[:, None], np.eye(self.k)), differences.T @ curvature


@dataclass(frozen=True)
class ThinPlate:
    """A thin-plate surface of rank `k`: mgcv's `s(first, second)`. Both axes share one scale."""

    first: str
    second: str
    k: int = 30
    straight_functions: ClassVar[int] = 3

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.first, self.second)

    def build(self, distinct: Floats) -> tuple[Spline, Floats]:
        """The basis for these distinct, sorted points, and its penalty matrix."""
        knots = _spread_sample(distinct, _THIN_PLATE_KNOTS)
        centred = knots - knots.mean(axis=0)
        energy, plane = _radial(centred, centred), _with_constant(centred)
        values, vectors = np.linalg.eigh(energy)
        kept = np.argsort(-np.abs(values))[: self.k]
        values, vectors = values[kept], vectors[:, kept]
        # Radial weights must be orthogonal to every plane, or the bending energy is infinite.
        allowed = orthogonal_complement(vectors.T @ plane) / np.abs(values[0])
        radial = vectors @ allowed
        # Taking each function's own plane out of it changes no fit, and conditions it far better.
        tilt = np.linalg.lstsq(plane, energy @ radial)[0]
        weights = np.block([[radial, np.zeros((len(knots), 3))], [-tilt, np.eye(3)]])
        penalty = np.zeros((self.k, self.k))
        penalty[:-3, :-3] = allowed.T * values @ allowed
        return Spline(self.columns, knots, weights), penalty


def orthogonal_complement(vectors: Floats) -> Floats:
    return np.linalg.qr(vectors, mode="complete").Q[:, vectors.shape[1] :]


def _spread_sample(points: Floats, size: int) -> Floats:
    """Points that follow the data's density more evenly than a random sample, with no seed."""
    if len(points) <= size:
        return points
    golden_steps = (0.5 + np.arange(size) * (np.sqrt(5) - 1) / 2) % 1
    strips = np.array_split(points, size)
    return np.array(
        [
            strip[np.argsort(strip[:, 1], kind="stable")[int(step * len(strip))]]
            for strip, step in zip(strips, golden_steps, strict=True)
        ]
    )


def _with_constant(points: Floats) -> Floats:
    return np.column_stack([np.ones(len(points)), points])


def _radial(points: Floats, knots: Floats) -> Floats:
    """r² log r² between every point and every knot."""
    left = np.column_stack([_with_constant(points), (points**2).sum(axis=1)])
    right = np.column_stack([(knots**2).sum(axis=1), -2 * knots, np.ones(len(knots))])
    squared = np.maximum(left @ right.T, 1e-30)
    energy: Floats = np.log(squared)
    energy *= squared
    return energy


def _cubic_system(knots: Floats) -> tuple[Floats, Floats]:
    """Maps from values at the knots to second differences, and to inner second derivatives."""
    gaps = np.diff(knots)
    differences = np.diff(np.diff(np.eye(len(knots)), axis=0) / gaps[:, None], axis=0)
    beside = gaps[1:-1] / 6
    band = np.diag((gaps[:-1] + gaps[1:]) / 3) + np.diag(beside, 1) + np.diag(beside, -1)
    return differences, np.linalg.solve(band, differences).astype(np.float64)


@lru_cache(maxsize=64)
def _at_knots(knots: tuple[float, ...]) -> tuple[Floats, Floats, Floats]:
    """Each spline's value and curvature at the knots, and the gaps. A live ball asks for them."""
    curvature = np.zeros((len(knots), len(knots)))
    curvature[1:-1] = _cubic_system(np.array(knots))[1]
    return np.eye(len(knots)), curvature, np.diff(knots)


def _natural_cubic(x: Floats, knots: Floats) -> Floats:
    """The splines that are 1 at one knot and 0 at the others, straight beyond the end knots."""
    identity, curvature, gaps = _at_knots(tuple(knots.tolist()))
    left = knots[1:-1].searchsorted(x)
    gap = gaps[left, None]
    along = (x - knots[left])[:, None] / gap

    def bend(share: Floats) -> Floats:
        inside = bounded(share, 0, 1)
        return gap**2 / 6 * (inside**3 + 3 * inside**2 * (share - inside) - share)

    line = (1 - along) * identity[left] + along * identity[left + 1]
    basis: Floats = line + bend(1 - along) * curvature[left] + bend(along) * curvature[left + 1]
    return basis
