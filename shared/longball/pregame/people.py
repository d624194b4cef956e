"""Players' names, hands and birth dates."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.pregame.table import Ids, Table, occurrences

UNKNOWN, LEFT, RIGHT, SWITCH = range(4)
BATS_CODE: Final = {"L": LEFT, "R": RIGHT, "S": SWITCH}
HAND_OF_CODE: Final = (None, "L", "R", "S")


@dataclass(frozen=True, eq=False)
class People:
    facts: Table
    """`bats` and `throws` as codes and `born` as a date's ordinal; each is 0 where unknown."""
    names: Mapping[int, str]

    def filled_from(self, other: "People") -> "People":
        """With the other's facts wherever these have none."""
        ids = other.facts.keys
        ours, theirs = self.facts.at(ids), other.facts.at(ids)
        merged = {name: np.where(ours[name], ours[name], theirs[name]) for name in theirs}
        return People(self.facts.updated(ids, merged), {**other.names, **self.names})

    def only(self, player_ids: Ids) -> "People":
        kept = self.facts.where(occurrences(self.facts.keys, player_ids) > 0)
        names = {key: self.names[key] for key in kept.keys.tolist() if key in self.names}
        return People(kept, names)


NOBODY: Final = People(Table.empty("bats", "throws", "born"), {})
