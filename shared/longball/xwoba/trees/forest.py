"""A trained booster as flat arrays, evaluated without XGBoost and many times faster."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from longball.xwoba.features.inputs import Matrix
from longball.xwoba.stored_arrays import StoredArrays
from longball.xwoba.trees.shape import BLOCK_ROWS, DEPTH, LEAVES, MISSING, SET_WORDS, UNSEEN

_FEWEST_ROWS_FOR_A_BLOCK: Final = 6


@dataclass(frozen=True, eq=False)
class Forest(StoredArrays):
    """Every tree is padded to full depth, and each node names one of the forest's distinct tests.

    A row that passes a test goes right. The numeric tests are numbered first, then the
    categorical ones, each kind sorted by input. Tree `t` adds to class `t % classes`.
    """

    intercepts: NDArray[np.float32]
    nodes: NDArray[np.uint32]
    """Test numbers: every tree's root, then every tree's second level, and so on down."""
    leaves: NDArray[np.float32]
    numeric_inputs: NDArray[np.intp]
    thresholds: NDArray[np.float32]
    passes_missing: NDArray[np.bool_]
    categorical_inputs: NDArray[np.intp]
    members: NDArray[np.uint64]
    """A bit for each slot that passes."""

    def margins(self, rows: Matrix) -> Matrix:
        """XGBoost's `output_margin`, rows by classes."""
        rows = np.asarray(rows, np.float32)
        margins = np.repeat(self.intercepts[None], len(rows), axis=0)
        add = self._add_by_row if len(rows) < _FEWEST_ROWS_FOR_A_BLOCK else self._add_by_block
        add(rows, margins)
        return margins

    def _add_by_row(self, rows: Matrix, margins: Matrix) -> None:
        from longball.xwoba.trees import kernels  # only scoring needs numba, which is slow to load

        for row, own in zip(rows, margins, strict=True):
            roots = np.arange(len(self.leaves) // LEAVES, dtype=np.uint32)
            kernels.add_for_row(self.nodes, self.leaves, self._passed(row), roots, own)

    def _add_by_block(self, rows: Matrix, margins: Matrix) -> None:
        from longball.xwoba.trees import kernels

        numeric = self.numeric_inputs, self.thresholds, self.passes_missing
        tests = *numeric, self.categorical_inputs, self.members
        passing = _row_sets(len(self.thresholds) + len(self.members))
        columns = np.zeros((rows.shape[1], BLOCK_ROWS), np.float32)
        by_class = np.zeros((margins.shape[1], BLOCK_ROWS), np.float32)
        for start in range(0, len(rows), BLOCK_ROWS):
            block, count = slice(start, start + BLOCK_ROWS), min(len(rows) - start, BLOCK_ROWS)
            columns[:, :count], by_class[:, :count] = rows[block].T, margins[block].T
            kernels.answer_tests(columns, count, tests, passing)
            kernels.add_for_block(self._by_tree, passing, count, by_class)
            margins[block] = by_class[:, :count].T

    def _passed(self, row: Matrix) -> NDArray[np.uint8]:
        """1 for each test that the row passes."""
        values = row[self.numeric_inputs]
        parts = [(values >= self.thresholds) | (np.isnan(values) & self.passes_missing)]
        codes = row.tolist()
        parts += [by_slot[_slot(codes[column])] for column, by_slot in self._passes_by_slot.items()]
        return np.concatenate(parts).view(np.uint8)

    @cached_property
    def _by_tree(self) -> tuple[NDArray[Any], ...]:
        """The `heaps`, `leaves` and `leaf_bytes` that `vectors` describes."""
        leaves = self.leaves.reshape(-1, LEAVES)
        levels = np.split(self.nodes, len(leaves) * (2 ** np.arange(1, DEPTH) - 1))
        heaps = np.hstack([level.reshape(len(leaves), -1) for level in levels])
        leaf_bytes = np.stack([leaves.view(np.uint8)[:, byte::4] for byte in range(4)], axis=1)
        return heaps * np.uint32(SET_WORDS), leaves, leaf_bytes

    @cached_property
    def _passes_by_slot(self) -> dict[int, NDArray[np.bool_]]:
        bits = np.unpackbits(self.members.view(np.uint8), bitorder="little").reshape(-1, 64)
        return {
            column: np.ascontiguousarray(bits[self.categorical_inputs == column].T).view(np.bool_)
            for column in sorted(set(self.categorical_inputs.tolist()))
        }


def _slot(code: float) -> int:
    return int(code) if 0 <= code < UNSEEN else MISSING if math.isnan(code) else UNSEEN


def _row_sets(count: int) -> NDArray[np.uint64]:
    """Room for so many, placed so that none straddles two of the processor's cache lines."""
    words = np.empty((count + 1) * SET_WORDS, np.uint64)
    start = -(words.ctypes.data // words.itemsize) % SET_WORDS
    return words[start : start + count * SET_WORDS].reshape(count, SET_WORDS)
