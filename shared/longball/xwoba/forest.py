"""A trained booster as flat arrays, evaluated without XGBoost and many times faster."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Final, Self

import numpy as np
from numpy.typing import NDArray

from longball.xwoba import kernels
from longball.xwoba.inputs import Matrix
from longball.xwoba.kernels import BLOCK_ROWS, LEAVES, WORDS

# A categorical value is one of 64 slots: its own code, or one of these.
UNSEEN: Final = 62
MISSING: Final = 63

_FEWEST_ROWS_FOR_A_BLOCK: Final = 150
_TREES_AT_ONCE: Final = 64
_ROW_OF_BIT: Final = np.arange(BLOCK_ROWS).reshape(8, WORDS, 8).transpose(1, 2, 0).ravel()


@dataclass(frozen=True, eq=False)
class Forest:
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

    def to_bytes(self) -> bytes:
        saved = io.BytesIO()
        np.savez_compressed(saved, **{f.name: getattr(self, f.name) for f in fields(self)})
        return saved.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        return cls(**np.load(io.BytesIO(saved), allow_pickle=False))

    def margins(self, rows: Matrix, threads: int | None = None) -> Matrix:
        """XGBoost's `output_margin`, rows by classes. Large inputs use every core by default."""
        rows = np.asarray(rows, np.float32)
        if len(rows) <= BLOCK_ROWS:
            return self._margins_of_some(rows)
        blocks = np.array_split(rows, -(-len(rows) // BLOCK_ROWS))
        with ThreadPoolExecutor(threads or os.cpu_count()) as pool:
            return np.concatenate(list(pool.map(self._margins_of_some, blocks)))

    def margins_by_category(self, row: Matrix, column: int, codes: Matrix) -> Matrix:
        """The margins of one row with each of `codes` in turn in a categorical column."""
        slots = _slots(codes)
        passing = -self._passed(row).astype(np.uint64)
        if tests := self._categorical_spans.get(column):
            passing[len(self.thresholds) :][tests] = self.members[tests]
        everyone = np.bitwise_or.reduce(np.uint64(1) << slots)
        groups = np.empty((2, _TREES_AT_ONCE * LEAVES + 1, 2), np.uint64)
        margins = np.repeat(self.intercepts[:, None], 64, axis=1)
        kernels.add_for_variants(self.nodes, self.leaves, passing, everyone, groups, margins)
        return margins.T[slots]

    def _margins_of_some(self, rows: Matrix) -> Matrix:
        if len(rows) >= _FEWEST_ROWS_FOR_A_BLOCK:
            margins = np.repeat(self.intercepts[:, None], len(rows), axis=1)
            kernels.add_for_block(self.nodes, self.leaves, self._passing(rows), margins)
            return margins.T
        margins = np.repeat(self.intercepts[None], len(rows), axis=0)
        for row, own in zip(rows, margins, strict=True):
            roots = np.arange(len(self.leaves) // LEAVES, dtype=np.uint32)
            kernels.add_for_row(self.nodes, self.leaves, self._passed(row), roots, own)
        return margins

    def _passed(self, row: Matrix) -> NDArray[np.uint8]:
        """1 for each test that the row passes."""
        values = row[self.numeric_inputs]
        parts = [(values >= self.thresholds) | (np.isnan(values) & self.passes_missing)]
        slots = _slots(row)
        parts += [by_slot[slots[column]] for column, by_slot in self._passes_by_slot.items()]
        return np.concatenate(parts).view(np.uint8)

    def _passing(self, rows: Matrix) -> NDArray[np.uint64]:
        """For each test, the bitset of the block's rows that pass it."""
        columns = np.ascontiguousarray(rows.take(_ROW_OF_BIT, axis=0, mode="clip").T)
        passing = np.empty((len(self.thresholds) + len(self.members), WORDS), np.uint64)
        for column, tests in _spans(self.numeric_inputs).items():
            passing[tests] = _bitsets(columns[column] >= self.thresholds[tests, None])
            passing[tests][self.passes_missing[tests]] |= _bitsets(np.isnan(columns[column]))
        for column, tests in self._categorical_spans.items():
            in_slot = _bitsets(_slots(columns[column]) == np.arange(64, dtype=np.uint64)[:, None])
            unions = np.zeros((8, 256, WORDS), np.uint64)
            for bit in range(8):
                unions[:, 1 << bit : 2 << bit] = unions[:, : 1 << bit] | in_slot[bit::8, None]
            kernels.unite(self.members[tests], unions, passing[len(self.thresholds) :][tests])
        return passing

    @cached_property
    def _categorical_spans(self) -> dict[int, slice]:
        return _spans(self.categorical_inputs)

    @cached_property
    def _passes_by_slot(self) -> dict[int, NDArray[np.bool_]]:
        bits = np.unpackbits(self.members.view(np.uint8), bitorder="little").reshape(-1, 64)
        return {
            column: np.ascontiguousarray(bits[tests].T).view(np.bool_)
            for column, tests in self._categorical_spans.items()
        }


def _slots(codes: Matrix) -> NDArray[np.uint64]:
    known = np.where((codes >= 0) & (codes < UNSEEN), codes, UNSEEN)
    return np.where(np.isnan(codes), MISSING, known).astype(np.uint64)


def _bitsets(flags: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.packbits(flags, axis=-1, bitorder="little").view(np.uint64)


def _spans(ascending: NDArray[np.intp]) -> dict[int, slice]:
    runs = zip(*np.unique(ascending, return_index=True, return_counts=True), strict=True)
    return {int(value): slice(start, start + count) for value, start, count in runs}
