"""Integer keys: grouping rows by them, and making one of two ids."""

from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from longball.stats.arrays import Ints

_FEW_ROWS: Final = 10_000


def groups_of(keys: Ints) -> tuple[Ints, Ints]:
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


def pair(first: ArrayLike, second: ArrayLike) -> Ints:
    """One key for two 32-bit ids."""
    return np.asarray(first, np.int64) * 2**32 + np.asarray(second, np.int64)


def split(pairs: Ints) -> tuple[Ints, Ints]:
    first = (pairs + 2**31) >> 32
    return first, pairs - first * 2**32
