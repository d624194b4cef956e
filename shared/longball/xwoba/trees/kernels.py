"""The compiled loops behind `Forest`, which describes the arrays that they share.

Each adds leaves in XGBoost's order and precision, so both give the very same margins.
"""

import numpy as np
from numpy import uint8, uint64

from longball.xwoba.compiling import Array, compiled
from longball.xwoba.trees.shape import BLOCK_ROWS, DEPTH, MISSING, SET_BYTES, SET_WORDS, UNSEEN
from longball.xwoba.trees.vectors import add_leaves, descend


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
def add_for_block(trees: tuple[Array, ...], passing: Array, count: int, margins: Array) -> None:
    """Add every tree's leaf for the first `count` rows. `margins` is classes by `BLOCK_ROWS`."""
    heaps, leaves, leaf_bytes = trees
    leaf_of, outcome = np.empty(BLOCK_ROWS, uint8), 0
    for tree in range(len(heaps)):
        descend(heaps, tree, passing, leaf_of)
        for first_row in range(0, count, SET_BYTES):
            add_leaves(leaves, leaf_bytes, tree, leaf_of, first_row, margins, outcome)
        outcome = outcome + 1 if outcome + 1 < len(margins) else 0
