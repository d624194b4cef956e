"""Running sums for players, teams and parks. Every rating is worked out from one of these."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ids = NDArray[np.int64]
Mask = NDArray[np.bool_]
Columns = Mapping[str, NDArray[Any]]

# A register packs recent games into one number, the newest in its highest bits.
REGISTER_BITS: Final = 40
_FEW_ROWS: Final = 10_000


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns by sorted key. It never changes, and a key it lacks reads as zeros."""

    names: tuple[str, ...]
    keys: Ids
    values: Floats
    """A row for each name, a column for each key, and a last column of zeros."""

    @classmethod
    def empty(cls, *names: str) -> "Table":
        return cls(names, np.zeros(0, np.int64), np.zeros((len(names), 1)))

    def find(self, keys: ArrayLike) -> Ids:
        """Each key's position, or -1, which is where the zeros are."""
        found = self.keys.searchsorted(keys)
        if not len(self.keys):
            return np.asarray(found - 1)
        return np.where(self.keys.take(found, mode="clip") == keys, found, -1)

    def at(self, keys: ArrayLike) -> dict[str, Floats]:
        return dict(zip(self.names, self.values.take(self.find(keys), axis=1), strict=True))

    def has(self, keys: ArrayLike) -> Mask:
        return self.find(keys) >= 0

    def column(self, name: str) -> Floats:
        return self.values[self.names.index(name), :-1]

    def where(self, keep: Mask) -> "Table":
        return Table(self.names, self.keys[keep], self.values[:, np.append(keep, True)])

    def scaled(self, factors: ArrayLike) -> "Table":
        """Multiplied by one factor, or by one for each name."""
        return Table(self.names, self.keys, self.values * np.reshape(factors, (-1, 1)))

    def plus(self, keys: Ids, columns: Columns | Iterable[tuple[str, Floats]]) -> "Table":
        """With each value added to its key's sum. Columns can come one by one, to save memory."""
        distinct, position = groups_of(keys)
        table = self._with_room(distinct)
        found = table.find(distinct)
        for name, column in columns.items() if isinstance(columns, Mapping) else columns:
            table.values[table.names.index(name), found] += np.bincount(position, column)
        return table

    def updated(self, keys: Ids, columns: Columns) -> "Table":
        """With each key's values replaced by the last ones given for it."""
        distinct, group = groups_of(keys)
        last = np.zeros(len(distinct), np.int64)
        np.maximum.at(last, group, np.arange(len(keys)))
        table = self._with_room(distinct)
        found = table.find(distinct)
        for name, column in columns.items():
            table.values[table.names.index(name), found] = column[last]
        return table

    def pushed(self, keys: Ids, age: Ids, columns: Columns, passed: Ids, bits: int = 1) -> "Table":
        """Registers moved on by `passed` games each, with new entries from `age` games ago."""
        aged = np.floor(self.values * np.exp2(-bits * np.append(passed, 0.0)))
        place = np.floor(np.exp2(REGISTER_BITS - bits * (age + 1.0)))
        entries = {name: np.minimum(new, 2**bits - 1) * place for name, new in columns.items()}
        return Table(self.names, self.keys, aged).plus(keys, entries)

    def _with_room(self, distinct: Ids) -> "Table":
        """A copy that has these keys, for the caller to fill."""
        new_keys = distinct[~self.has(distinct)]
        if not len(new_keys):
            return Table(self.names, self.keys, self.values.copy())
        places = self.keys.searchsorted(new_keys)
        values = np.insert(self.values, places, 0.0, axis=1)
        return Table(self.names, np.insert(self.keys, places, new_keys), values)


Tables = Mapping[str, Table]


def groups_of(keys: Ids) -> tuple[Ids, Ids]:
    """The distinct keys in order, and each row's place among them."""
    spread = int(keys.max()) - int(keys.min()) if len(keys) > _FEW_ROWS else None
    if spread and spread >= 2**32:
        (firsts, first), (seconds, second) = map(groups_of, split(keys))
        cells, group = groups_of(first * len(seconds) + second)
        return pair(firsts[cells // len(seconds)], seconds[cells % len(seconds)]), group
    if spread is None or spread > 60 * len(keys):
        return np.unique(keys, return_inverse=True)
    # A season of ids is dense enough to group without sorting, which is several times faster.
    offsets = keys - keys.min()
    taken, place = np.zeros(spread + 1, bool), np.empty(spread + 1, np.int64)
    taken[offsets] = True
    present = np.flatnonzero(taken)
    place[present] = np.arange(len(present))
    return present + keys.min(), place[offsets]


def unpack(registers: Floats, bits: int = 1) -> Floats:
    """A row for each register and a column for each game, the newest first."""
    shifts = np.arange(REGISTER_BITS - bits, -1, -bits)
    return ((registers.astype(np.int64)[..., None] >> shifts) & (2**bits - 1)).astype(np.float64)


def pair(first: ArrayLike, second: ArrayLike) -> Ids:
    """One key for two 32-bit ids."""
    return np.asarray(first, np.int64) * 2**32 + np.asarray(second, np.int64)


def split(pairs: Ids) -> tuple[Ids, Ids]:
    first = (pairs + 2**31) >> 32
    return first, pairs - first * 2**32


def places_from_last(keys: Ids) -> Ids:
    """For each row, how many later rows have the same key."""
    order = np.argsort(keys, kind="stable")
    later = np.empty(len(keys), np.int64)
    later[order] = keys[order].searchsorted(keys[order], "right") - 1 - np.arange(len(keys))
    return later


def occurrences(wanted: Ids, keys: Ids) -> Ids:
    """How often each wanted key is among the keys."""
    ordered = np.sort(keys)
    return ordered.searchsorted(wanted, "right") - ordered.searchsorted(wanted)


def bounded(values: ArrayLike, low: float, high: float) -> Floats:
    """As `np.clip`, which is several times slower on the few values of one game."""
    if isinstance(values, float):
        return cast(Floats, min(max(values, low), high))
    return np.minimum(np.maximum(values, low), high)


def known_or(values: ArrayLike, otherwise: ArrayLike) -> Floats:
    """NaN stands for unknown throughout the pregame models."""
    if isinstance(values, float):  # one game's weather, for which numpy is ten times slower
        return cast(Floats, otherwise if math.isnan(values) else values)
    return np.where(np.isnan(values), otherwise, values)
