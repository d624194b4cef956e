"""The compiled loops behind `Forest`, which describes the arrays that they share.

Each adds leaves in XGBoost's order and precision, so both give the very same margins.

A set of a block's rows is `SET_BYTES` bytes, in which row `SET_BYTES * bit + byte` is that bit of
that byte. One vector instruction then moves all 256 rows, and a byte for each row is a few shifts
away. The steps that numba would not put in vector registers are written for LLVM directly.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy import uint8, uint64

from longball.xwoba.compiling import Array, compiled
from longball.xwoba.trees.shape import (
    BLOCK_ROWS,
    DEPTH,
    LEAVES,
    MISSING,
    ROUNDS_AT_ONCE,
    SET_BYTES,
    SET_WORDS,
    UNSEEN,
)

_ROW_SET = ir.VectorType(ir.IntType(64), SET_WORDS)


@compiled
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


@compiled
def answer_tests(columns: Array, count: int, tests: tuple[Array, ...], passing: Array) -> None:
    """Fill `passing` with the set of the block's first `count` rows that pass each test.

    `columns` is inputs by `BLOCK_ROWS`.
    """
    numeric_inputs, thresholds, passes_missing, categorical_inputs, members = tests
    passing_bytes = passing.view(uint8)
    for test in range(len(thresholds)):
        column, threshold, missing = numeric_inputs[test], thresholds[test], passes_missing[test]
        values, found = columns[column], passing_bytes[test]
        for word in range(SET_WORDS):
            passing[test, word] = 0
        for bit in range(uint64(-(-count // SET_BYTES))):
            for byte in range(uint64(len(found))):
                value = values[bit * uint64(SET_BYTES) + byte]
                passes = (value >= threshold) | (missing & (value != value))
                found[byte] |= uint8(1 << bit) if passes else uint8(0)

    # `unions[i, b]` holds the rows whose slot is one of those that `b` picks from the i-th eight.
    unions, united = np.empty((8, 256, SET_WORDS), uint64), -1
    union_bytes = unions.view(uint8)
    for test in range(len(members)):
        if categorical_inputs[test] != united:
            united = categorical_inputs[test]
            for eight in range(8):
                for picked in range(256):
                    for word in range(SET_WORDS):
                        unions[eight, picked, word] = 0
            for row in range(count):
                code = columns[united, row]
                slot = int(code) if 0 <= code < UNSEEN else UNSEEN if code == code else MISSING
                union_bytes[slot >> 3, 1 << (slot & 7), row % SET_BYTES] |= 1 << row // SET_BYTES
            for eight in range(8):
                for picked in range(1, 256):
                    lowest, others = uint64(picked & -picked), uint64(picked & picked - 1)
                    for word in range(SET_WORDS):
                        unions[eight, picked, word] = (
                            unions[eight, lowest, word] | unions[eight, others, word]
                        )
        slots = members[test]
        for word in range(SET_WORDS):
            rows = uint64(0)
            for eight in range(8):
                rows |= unions[eight, slots >> uint64(8 * eight) & uint64(255), word]
            passing[len(thresholds) + test, word] = rows


@compiled
def add_for_block(heaps: Array, leaves: Array, passing: Array, count: int, margins: Array) -> None:
    """Add every tree's leaf for the block's first `count` rows. `margins` is classes by rows."""
    classes = len(margins)
    leaf_of = np.empty((ROUNDS_AT_ONCE, BLOCK_ROWS), uint8)
    for first_round in range(0, len(heaps) // classes, ROUNDS_AT_ONCE):
        for outcome in range(classes):
            first_tree = first_round * classes + outcome
            for boost in range(ROUNDS_AT_ONCE):
                _descend(heaps, first_tree + boost * classes, passing, leaf_of, boost)
            for row in range(uint64(count)):
                total = margins[outcome, row]
                for boost in range(ROUNDS_AT_ONCE):
                    first_leaf = uint64((first_tree + boost * classes) * LEAVES)
                    total += leaves[first_leaf + leaf_of[boost, row]]
                margins[outcome, row] = total


def _generate_descent(_: Any, heaps: Any, tree: Any, passing: Any, leaf_of: Any, boost: Any) -> Any:
    """Write into `leaf_of[boost]` the leaf of `tree` that each of a block's rows reaches."""

    def generate(context: Any, build: Any, signature: Any, given: Any) -> None:
        def start_of(which: int, row: Any = None, width: int = 0) -> Any:
            data = context.make_array(signature.args[which])(context, build, given[which]).data
            return data if row is None else build.gep(data, [build.mul(row, row.type(width))])

        def set_at(pointer: Any, offset: Any) -> Any:
            return build.bitcast(build.gep(pointer, [offset]), _ROW_SET.as_pointer())

        whole = ir.IntType(64)
        heap, sets = start_of(0, given[1], LEAVES - 1), start_of(2)
        turns: list[Any] = []  # for each level, the rows that go right there

        def passing_below(node: int, levels: int) -> Any:
            """The rows that pass their own test, `levels` below `node`, if they came by it."""
            if not levels:
                place = build.zext(build.load(build.gep(heap, [whole(node)])), whole)
                return build.load(set_at(sets, place), align=8)
            left, right = (passing_below(2 * node + side, levels - 1) for side in (1, 2))
            return build.xor(left, build.and_(build.xor(left, right), turns[len(turns) - levels]))

        for level in range(DEPTH):
            turns.append(passing_below(0, level))
        bits = [*reversed(turns), *[_ROW_SET([0] * SET_WORDS)] * (8 - DEPTH)]
        reached = start_of(3, given[4], BLOCK_ROWS)
        for group, leaf_numbers in enumerate(_transposed(build, bits)):
            build.store(leaf_numbers, set_at(reached, whole(group * SET_BYTES)), align=1)

    return types.void(heaps, tree, passing, leaf_of, boost), generate


_descend: Any = intrinsic(_generate_descent)


def _transposed(build: Any, eight: list[Any]) -> list[Any]:
    """Within each byte, bit `j` of the i-th vector changes places with bit `i` of the j-th."""
    for gap, pattern in ((4, 0x0F), (2, 0x33), (1, 0x55)):
        shift, mask = (_ROW_SET([n] * SET_WORDS) for n in (gap, pattern * 0x0101010101010101))
        for low in (number for number in range(8) if not number & gap):
            differ = build.and_(build.xor(build.lshr(eight[low], shift), eight[low + gap]), mask)
            eight[low] = build.xor(eight[low], build.shl(differ, shift))
            eight[low + gap] = build.xor(eight[low + gap], differ)
    return eight
