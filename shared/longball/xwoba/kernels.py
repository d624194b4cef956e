"""The compiled loops behind `Forest`, which describes the arrays that they share.

Each adds leaves in XGBoost's order and precision, so all give the very same margins. They are
plain loops over unsigned indices on purpose: numba takes seconds to compile numpy's
conveniences, and checks every signed index for wrapping round.
"""

from collections.abc import Callable
from typing import Any, Final, TypeVar, cast

import numba
import numpy as np
from numpy import uint32, uint64
from numpy.typing import NDArray

DEPTH: Final = 6
LEAVES: Final = 2**DEPTH
WORDS: Final = 32  # in a bitset; with fewer, the loop around a node costs more than its work
BLOCK_ROWS: Final = 64 * WORDS
ROUNDS_AT_ONCE: Final = 4  # forests are padded to a multiple of this with empty trees
PADDING: Final = 0  # the test at every node below a shallow leaf
VARIANTS: Final = 64
_ONE: Final = uint64(1)
_BIT: Final = _ONE << np.arange(VARIANTS, dtype=uint64)
_LOW_BIT_OF_EACH_BYTE: Final = uint64(0x0101010101010101)

Array = NDArray[Any]
Kernel = TypeVar("Kernel", bound=Callable[..., None])


def _compiled(function: Kernel) -> Kernel:
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(Kernel, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # neither the package's folder nor the user's cache can be written
        return cast(Kernel, numba.njit(**options)(function))


@_compiled
def add_for_row(nodes: Array, leaves: Array, passed: Array, places: Array, margins: Array) -> None:
    """Walk one row down all trees a level at a time, so that no step waits for the one before.

    `passed` is 1 for each test that the row passes; `places` starts as each tree's number.
    """
    trees, classes = uint64(len(places)), uint64(len(margins))
    first = uint64(0)
    for _ in range(DEPTH):
        for tree in range(trees):
            place = places[tree]
            places[tree] = place + place + passed[nodes[first + place]]
        first += first + trees
    for outcome in range(classes):
        total = margins[outcome]
        for boost in range(trees // classes):
            total += leaves[places[boost * classes + outcome]]
        margins[outcome] = total


@_compiled
def add_for_variants(
    nodes: Array, leaves: Array, passing: Array, everyone: uint64, groups: Array, margins: Array
) -> None:
    """Walk up to 64 near-identical rows together, parting only where a test tells them apart.

    Rows are the bits of `everyone` and of each test's `passing`; `margins` is classes by 64.
    `groups` is scratch for two levels' (place, rows) pairs, and sets how many trees go at once.
    """
    trees, at_once = len(leaves) // LEAVES, (groups.shape[1] - 1) // LEAVES
    for start in range(0, trees, at_once):
        count = uint64(at_once if start + at_once < trees else trees - start)
        for group in range(count):
            groups[0, group, 0], groups[0, group, 1] = uint64(start) + group, everyone
        for level in range(DEPTH):
            above, below = uint64(level & 1), uint64(~level & 1)
            first, parted = uint64((trees << level) - trees), uint64(0)
            for group in range(count):
                place, rows = groups[above, group, 0], groups[above, group, 1]
                right = rows & passing[nodes[first + place]]
                # Both children are written and an empty one is overwritten: no branch to guess.
                groups[below, parted, 0], groups[below, parted, 1] = place << _ONE, rows ^ right
                parted += uint64(rows != right)
                groups[below, parted, 0], groups[below, parted, 1] = place << _ONE | _ONE, right
                parted += uint64(right >= _ONE)
            count = parted
        for group in range(count):
            place, rows = groups[DEPTH & 1, group, 0], groups[DEPTH & 1, group, 1]
            leaf, outcome = leaves[place], uint32(place >> uint64(DEPTH)) % uint32(len(margins))
            for row in range(VARIANTS):
                margins[outcome, row] += leaf if rows & _BIT[row] else np.float32(0)


@_compiled
def unite(members: Array, unions: Array, passing: Array) -> None:
    """Each test's rows, from `unions[i, b]`: the rows in byte `b` of the i-th eight categories."""
    for test in range(len(members)):
        for word in range(WORDS):
            passing[test, word] = 0
        for eight in range(uint64(8)):
            byte = members[test] >> (eight << uint64(3)) & uint64(255)
            if byte:
                for word in range(WORDS):
                    passing[test, word] |= unions[eight, byte, word]


@_compiled
def add_for_block(nodes: Array, leaves: Array, passing: Array, margins: Array) -> None:
    """Send a block of rows down each tree as bitsets, so that one AND moves 64 rows or more.

    Row `8 * (WORDS * i + w) + j` is bit `8 * j + i` of word `w`, which makes turning the bitsets
    into a byte for each row's leaf a matter of shifts. `margins` is classes by rows.
    """
    trees, classes = len(leaves) // LEAVES, len(margins)
    reached = np.empty((2 * LEAVES, WORDS), uint64)
    turned_right = np.empty((DEPTH, WORDS), uint64)
    leaf_words = np.empty((ROUNDS_AT_ONCE, 8 * WORDS), uint64)
    leaf_of = leaf_words.view(np.uint8)
    for word in range(WORDS):
        reached[1, word] = ~uint64(0)
    for turn in range(trees // ROUNDS_AT_ONCE):
        outcome = turn % classes
        first_tree = (turn - outcome) * ROUNDS_AT_ONCE + outcome
        for boost in range(ROUNDS_AT_ONCE):
            tree = first_tree + boost * classes
            for level in range(DEPTH):
                width = 1 << level
                for word in range(WORDS):
                    turned_right[level, word] = 0
                for across in range(width):
                    test = nodes[uint64(trees * (width - 1) + tree * width + across)]
                    if test == PADDING:
                        continue
                    node = uint64(width + across)
                    for word in range(WORDS):
                        rows = reached[node, word]
                        right = rows & passing[test, word]
                        reached[node << _ONE, word] = rows ^ right
                        reached[node << _ONE | _ONE, word] = right
                        turned_right[level, word] |= right
            for bit in range(uint64(8)):
                for word in range(WORDS):
                    eight = uint64(0)
                    for level in range(DEPTH):
                        eight += eight + (turned_right[level, word] >> bit & _LOW_BIT_OF_EACH_BYTE)
                    leaf_words[boost, bit * uint64(WORDS) + uint64(word)] = eight
        for row in range(uint64(margins.shape[1])):
            total = margins[outcome, row]
            for boost in range(ROUNDS_AT_ONCE):
                first_leaf = uint64((first_tree + boost * classes) * LEAVES)
                total += leaves[first_leaf + leaf_of[boost, row]]
            margins[outcome, row] = total
