"""A few networks of two hidden layers, stored as plain arrays and averaged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longball.xwoba.features.encoder import Balls, alignment_key
from longball.xwoba.features.inputs import Matrix
from longball.xwoba.stored_arrays import StoredArrays

UNKNOWN: Final = 0
"""The code of any park or alignment that the networks have not learned. It adds nothing."""

Codes = NDArray[np.uint8]


class Categories(NamedTuple):
    """The parks and alignments that have weights of their own, numbered from 1 in this order."""

    venue_ids: Sequence[int]
    infield_alignments: Sequence[str]
    outfield_alignments: Sequence[str]

    def codes(self, balls: Balls) -> Codes:
        """Three rows: each ball's park, infield and outfield."""
        venue_ids = [game.venue_id for game in balls.games]
        parks = {venue_id: self._code(0, venue_id) for venue_id in set(venue_ids)}
        codes = np.empty((3, len(balls.game_index)), np.uint8)
        codes[0] = np.array([parks[venue_id] for venue_id in venue_ids], np.uint8)[balls.game_index]
        for kind in (1, 2):
            names = (alignment_key(pair[kind - 1] or "") for pair in balls.alignments)
            fielders = np.array([self._code(kind, name) for name in names], np.uint8)
            codes[kind] = fielders[balls.alignment_index]
        return codes

    def _code(self, kind: int, value: object) -> int:
        known: Sequence[object] = self[kind]
        return 1 + sum(map(len, self[:kind])) + known.index(value) if value in known else UNKNOWN


@dataclass(frozen=True, eq=False)
class Networks(StoredArrays):
    """Each layer is networks by units by inputs, and the hidden ones are rectified."""

    categories: Matrix
    """What each code adds to the first layer."""
    first: Matrix
    first_bias: Matrix
    second: Matrix
    second_bias: Matrix
    third: Matrix
    third_bias: Matrix

    def margins(self, measures: Matrix, codes: Codes) -> Matrix:
        """The networks' mean log odds, balls by classes. Both arguments have a column a ball."""
        from longball.xwoba.network import kernels  # only scoring needs numba

        margins = np.repeat(self._summed_bias, measures.shape[1], axis=1)
        hidden = self.first, self.first_bias, self.second, self.second_bias
        kernels.add_margins((self.categories, *hidden, self.third), measures, codes, margins)
        return margins.T / np.float32(len(self.first))

    @cached_property
    def _summed_bias(self) -> Matrix:
        return np.asarray(self.third_bias.sum(axis=0)[:, None])
