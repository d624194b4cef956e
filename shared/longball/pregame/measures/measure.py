"""What a measure is, and how a rating is read from its sums."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from longball.stats.arrays import Floats, Ints
from longball.stats.keyed import KeyedColumns, Totals

if TYPE_CHECKING:
    from longball.pregame.measures.expectation import NewGames

EXPECTED: Final = "_expected"
_RATING, _SPLIT = "_rating", "_split"


class Tally(NamedTuple):
    """What each play, or each of whatever else a subject is rated on, adds to the two sums."""

    observed: Floats
    expected: Floats


Statistic = Callable[["NewGames"], Tally | None]
"""It gives None if the games have nothing to say, as those without Statcast have of contact."""


class Measure(NamedTuple):
    statistic: Statistic
    half_life_days: float
    """In days of season: a winter counts as 75."""
    prior: float = 0.0
    """How much average play a rating starts from, in the statistic's own units.

    Without one, a measure has sums and a mean but no rating.
    """
    revision: int = 1
    """Raise it when the statistic's code changes, so that stored sums are worked out again."""

    @property
    def definition(self) -> str:
        """Stored beside the sums and the coefficients, to say what made them."""
        return (
            f"{self.statistic.__name__}, revision {self.revision}, "
            f"half-life {self.half_life_days:g} days, prior {self.prior:g}"
        )


@dataclass(frozen=True, eq=False)
class Subject:
    """Who or what is rated, such as hitters or parks, and on which measures."""

    name: str
    rows: Callable[["NewGames"], tuple[Ints, Ints]]
    """For each row of its statistics, whose it is and the day on which it happened."""
    measures: Mapping[str, Measure]
    by_player: bool = False

    def blank(self) -> KeyedColumns:
        return KeyedColumns.empty(*self.measures, *(name + EXPECTED for name in self.measures))

    def of(self, sums: Totals, keys: ArrayLike) -> "Rated":
        everyone, places = _rate_everyone(self, sums[self.name])
        return Rated(everyone.take(keys), places)


class Rated:
    """The sums of some players, teams or parks, and the ratings that follow from them."""

    def __init__(self, values: Floats, places: Mapping[str, int]) -> None:
        self._values, self._places = values, places

    def observed(self, name: str) -> Floats:
        return self._values[self._places[name]]

    def expected(self, name: str) -> Floats:
        return self._values[self._places[name + EXPECTED]]

    def rating(self, name: str) -> Floats:
        """The log of observed over expected, pulled toward average, which is 0."""
        return self._values[self._places[name + _RATING]]

    def left_minus_right(self, name: str) -> Floats:
        """How much higher a rating is with a left-hander than with a right-hander.

        It needs a measure `{name}_left` that has the left-handers' share, at the same half-life.
        """
        return self._values[self._places[name + _SPLIT]]

    def mean(self, name: str, usual: float, prior_games: float) -> Floats:
        """The mean per game, for a measure that expects 1 a game, pulled toward what is usual."""
        return (self.observed(name) + prior_games * usual) / (self.expected(name) + prior_games)


@lru_cache(maxsize=32)
def _rate_everyone(subject: Subject, sums: KeyedColumns) -> tuple[KeyedColumns, Mapping[str, int]]:
    """Once for a morning's sums, since numpy takes as long over one game as over the league."""
    found = dict(zip(sums.names, sums.values, strict=True))
    for name, measure in subject.measures.items():
        if not measure.prior:
            continue
        observed, expected, prior = found[name], found[name + EXPECTED], measure.prior
        overall = (observed + prior) / (expected + prior)
        found[name + _RATING] = np.log(overall)
        if lefties := subject.measures.get(f"{name}_left"):
            left, left_expected = found[f"{name}_left"], found[f"{name}_left{EXPECTED}"] * overall
            right, right_expected = observed - left, expected * overall - left_expected
            with_left = (left + lefties.prior) / (left_expected + lefties.prior)
            with_right = (right + lefties.prior) / (right_expected + lefties.prior)
            found[name + _SPLIT] = np.log(with_left / with_right)
    everyone = KeyedColumns(tuple(found), sums.keys, np.array(list(found.values())))
    return everyone, {name: place for place, name in enumerate(found)}
