"""Players' names, hands and birth dates."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.stats.arrays import Ints, occurrences
from longball.stats.keyed import KeyedColumns
from longball.vocabulary import Bats

UNKNOWN, LEFT, RIGHT, SWITCH = range(4)
BATS_CODE: Final = {"L": LEFT, "R": RIGHT, "S": SWITCH}
HAND_OF_CODE: Final[tuple[Bats | None, ...]] = (None, "L", "R", "S")


@dataclass(frozen=True, eq=False)
class Players:
    facts: KeyedColumns
    """`bats` and `throws` as codes and `born` as a date's ordinal; each is 0 where unknown."""
    names: Mapping[int, str]

    def filled_from(self, other: "Players") -> "Players":
        """With the other's facts wherever these have none."""
        ids = other.facts.keys
        ours, theirs = self.facts.at(ids), other.facts.at(ids)
        merged = {name: np.where(ours[name], ours[name], theirs[name]) for name in theirs}
        return Players(self.facts.updated(ids, merged), {**other.names, **self.names})

    def only(self, player_ids: Ints) -> "Players":
        kept = self.facts.where(occurrences(self.facts.keys, player_ids) > 0)
        names = {key: self.names[key] for key in kept.keys.tolist() if key in self.names}
        return Players(kept, names)


NOBODY: Final = Players(KeyedColumns.empty("bats", "throws", "born"), {})
