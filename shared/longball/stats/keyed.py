"""Immutable columns of numbers by player, team or park, quick to look up for a few keys."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from longball.stats.arrays import Columns, Floats, Ints, Mask
from longball.stats.keys import groups_of

_NO_SUCH_KEY: Final = -(2**31)


@dataclass(frozen=True, eq=False)
class KeyedColumns:
    """Named columns by sorted key. A key that is absent reads as zeros."""

    names: tuple[str, ...]
    keys: Ints
    values: NDArray[Any]
    """By name and then by key, with one more entry at the end for any key that is absent."""

    @classmethod
    def empty(cls, *names: str) -> Self:
        return cls(names, np.zeros(0, np.int64), np.zeros((len(names), 1)))

    @classmethod
    def computed(cls, keys: Ints, compute: Callable[[Ints], Columns]) -> Self:
        """The results of `compute` for sorted keys. Any other key reads as a stranger's result."""
        columns = compute(np.append(keys, _NO_SUCH_KEY))
        return cls(tuple(columns), keys, np.array(list(columns.values())))

    def find(self, keys: ArrayLike) -> Ints:
        """Each key's position, or -1 if it is absent."""
        found = np.asarray(self.keys.searchsorted(keys))
        if not len(self.keys):
            return np.asarray(found - 1)
        found[self.keys.take(found, mode="clip") != keys] = -1
        return found

    def take(self, keys: ArrayLike) -> Floats:
        """These keys' values, with a row for each name."""
        return self.values.take(self.find(keys), axis=1).astype(np.float64, copy=False)

    def at(self, keys: ArrayLike) -> dict[str, Floats]:
        return dict(zip(self.names, self.take(keys), strict=True))

    def has(self, keys: ArrayLike) -> Mask:
        return self.find(keys) >= 0

    def column(self, name: str) -> NDArray[Any]:
        return self.values[self.names.index(name), :-1]

    def where(self, keep: Mask) -> Self:
        return type(self)(self.names, self.keys[keep], self.values[:, np.append(keep, True)])

    def with_names(self, names: Sequence[str]) -> Self:
        """Exactly these columns, of which any new one is all zeros."""
        values = np.zeros((len(names), *self.values.shape[1:]), self.values.dtype)
        for place, name in enumerate(names):
            if name in self.names:
                values[place] = self.values[self.names.index(name)]
        return type(self)(tuple(names), self.keys, values)

    def scaled(self, factors: ArrayLike) -> Self:
        """Multiplied by one factor, or by one for each name."""
        return type(self)(self.names, self.keys, self.values * np.reshape(factors, (-1, 1)))

    def plus(self, keys: Ints, columns: Columns | Iterable[tuple[str, Floats]]) -> Self:
        """With each value added to its key's sum. Columns can come one by one, to save memory."""
        distinct, position = groups_of(keys)
        summed = self._with_room(distinct)
        found = summed.find(distinct)
        for name, column in columns.items() if isinstance(columns, Mapping) else columns:
            summed.values[self.names.index(name), found] += np.bincount(position, column)
        return summed

    def updated(self, keys: Ints, columns: Columns) -> Self:
        """With each key's values replaced by the last ones given for it."""
        distinct, group = groups_of(keys)
        last = np.zeros(len(distinct), np.int64)
        np.maximum.at(last, group, np.arange(len(keys)))
        changed = self._with_room(distinct)
        found = changed.find(distinct)
        for name, column in columns.items():
            changed.values[self.names.index(name), found] = column[last]
        return changed

    def _with_room(self, distinct: Ints) -> Self:
        """A copy that has these keys, for the caller to fill."""
        new_keys = distinct[~self.has(distinct)]
        if not len(new_keys):
            return type(self)(self.names, self.keys, self.values.copy())
        places = self.keys.searchsorted(new_keys)
        # New keys copy the zeros at the end. `np.insert` is several times slower on a matrix.
        sources = np.insert(np.arange(len(self.keys) + 1), places, -1)
        values = self.values.take(sources, axis=1)
        return type(self)(self.names, np.insert(self.keys, places, new_keys), values)


Totals = Mapping[str, KeyedColumns]


def recent_games(games: int, *names: str) -> KeyedColumns:
    """Empty columns that will hold a small count for each key's last games, the newest first."""
    return KeyedColumns(names, np.zeros(0, np.int64), np.zeros((len(names), 1, games), np.uint8))


def with_new_games(
    recent: KeyedColumns, played: Ints, keys: Ints, games_ago: Ints, columns: Columns
) -> KeyedColumns:
    """Each key of `recent` moved on by the games it has `played`, and the new entries put in."""
    depth, aged = recent.values.shape[2], np.zeros_like(recent.values)
    for games in set(played[played < depth].tolist()):
        moved = np.flatnonzero(played == games)
        aged[:, moved, games:] = recent.values[:, moved, : depth - games]
    kept = games_ago < depth
    newer = KeyedColumns(recent.names, recent.keys, aged).plus(keys[kept], {})
    found = newer.find(keys[kept])
    for name, column in columns.items():
        newer.values[recent.names.index(name), found, games_ago[kept]] = column[kept]
    return newer
