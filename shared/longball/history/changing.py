"""Change the sources' tables, and bring all that follows from them in line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final

from longball.history import players
from longball.history.merging import rebuild_season
from longball.history.store import History
from longball.history.tables import Draft, editing, family_of
from longball.progress import Report

# Worked out from the sources. Only "players" also exists without a season.
_DERIVED: Final = ("games", "lineups", "plate_appearances", "players", "dates", "missing")


@dataclass
class Change:
    """`damaged` and `seasons` are complete once the change has been made."""

    draft: Draft
    damaged: list[str] = field(default_factory=list)
    seasons: list[int] = field(default_factory=list)


def is_derived(name: str) -> bool:
    return name.count(".") < 2 and name.split(".")[-1] in _DERIVED


@contextmanager
def changing(
    history: History, report: Report | None = None, mending: bool = False
) -> Iterator[Change]:
    """One change, which readers see whole or not at all.

    When `mending`, damaged tables that follow from others are worked out again, and a source's
    are begun afresh if the change needs them. Otherwise to need one is an error.
    """
    with editing(history.root) as draft:
        change = Change(draft, draft.damaged() if mending else [])
        draft.unsound = set(map(family_of, change.damaged))
        yield change
        changed = draft.changed()
        broken = set(filter(is_derived, change.damaged))
        seasons = {int(name[:4]) for name in changed if name.count(".") == 2}
        seasons |= {int(name[:4]) for name in broken if "." in name}
        if players.REGISTER in changed:
            seasons.update(draft.seasons("retrosheet.games"))
        change.seasons = sorted(seasons)
        for done, season in enumerate(change.seasons, 1):
            rebuild_season(draft, season)
            if report:
                report("Joining seasons", done, len(seasons))
        if changed or broken:
            players.rebuild_players(draft)
