"""The array types that every model uses, and a few operations that numpy lacks."""

import math
from collections.abc import Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]
Columns = Mapping[str, NDArray[Any]]
"""Named arrays of one length."""


def rows_of(columns: Columns, which: Any) -> dict[str, NDArray[Any]]:
    """The rows that a mask, a slice or a list of positions picks out."""
    return {name: column[which] for name, column in columns.items()}


def places_from_last(keys: Ints) -> Ints:
    """For each row, how many later rows have the same key."""
    order = np.argsort(keys, kind="stable")
    later = np.empty(len(keys), np.int64)
    later[order] = keys[order].searchsorted(keys[order], "right") - 1 - np.arange(len(keys))
    return later


def occurrences(wanted: Ints, keys: Ints) -> Ints:
    """How often each wanted key is among the keys."""
    ordered = np.sort(keys)
    return ordered.searchsorted(wanted, "right") - ordered.searchsorted(wanted)


def bounded(values: ArrayLike, low: float, high: float) -> Floats:
    """As `np.clip`, which is several times slower on the few values of one game."""
    if isinstance(values, float):
        return cast(Floats, min(max(values, low), high))  # NaN stays NaN, as it comes first
    return np.minimum(np.maximum(values, low), high)


def known_or(values: ArrayLike, otherwise: ArrayLike) -> Floats:
    """The values, with `otherwise` wherever one is NaN, which stands for unknown."""
    if isinstance(values, float):  # one game's weather, for which numpy is ten times slower
        return cast(Floats, otherwise if math.isnan(values) else values)
    return np.where(np.isnan(values), otherwise, values)
