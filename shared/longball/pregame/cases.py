"""The rows that a regression is fitted to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longball.pregame.coefficients import Terms
from longball.stats.arrays import Floats


class Cases(NamedTuple):
    names: tuple[str, ...]
    terms: NDArray[np.float32]
    """A row for each case and a column for each name."""
    outcome: Floats
    exposure: Floats
    offset: Floats

    @classmethod
    def of(cls, terms: Terms, outcome: Any, exposure: Any = 1.0, offset: Any = 0.0) -> "Cases":
        matrix = np.array(list(terms.values()), np.float32).T
        columns = (np.full(len(outcome), each, np.float64) for each in (outcome, exposure, offset))
        return cls(tuple(terms), matrix, *columns)

    @classmethod
    def joined(cls, days: Sequence["Cases"]) -> "Cases":
        return cls(
            days[0].names, *map(np.concatenate, zip(*(day[1:] for day in days), strict=True))
        )
