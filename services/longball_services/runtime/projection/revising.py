"""Numbering a game's documents, and working out the update from one to the next."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Final, TypeVar, cast

from longball.documents.base import Revised
from longball.documents.boards import GameBoard
from longball.documents.contacts import GameContacts
from longball.documents.updates import Cause, UpdateHeading
from longball.events.models import Event

_CAUSE_FIELDS: Final = set(Cause.__annotations__)
_Row = TypeVar("_Row", bound=Revised)


def revise(
    old: Revised | None,
    new: Revised,
    old_rows: Sequence[_Row],
    new_rows: Sequence[_Row],
    row_key: Callable[[_Row], Hashable],
    now: str,
) -> tuple[list[_Row], list[_Row]] | None:
    """Stamp `new` and its changed rows. Returns the changed rows and the old ones they replace
    or that are gone, or None if the documents say the same."""
    revision = old["revision"] + 1 if old else 1
    superseded = {row_key(row): row for row in old_rows}
    changed = []
    for row in new_rows:
        before = superseded.get(key := row_key(row))
        if before and row.items() <= before.items():  # the same, but for the stamp
            row["revision"], row["updated_at"] = before["revision"], before["updated_at"]
            del superseded[key]
        else:
            row["revision"], row["updated_at"] = revision, now
            changed.append(row)
    if old and not changed and new.items() <= old.items():
        return None
    new["revision"], new["updated_at"] = revision, now
    return changed, list(superseded.values())


def heading(revised: GameBoard | GameContacts, causes: list[Cause]) -> UpdateHeading:
    return {
        "game_id": revised["game_id"],
        "date": revised["date"],
        "simulated": revised["simulated"],
        "revision": revised["revision"],
        "published_at": revised["updated_at"],
        "causes": causes,
    }


def causes_of(events: Iterable[Event]) -> list[Cause]:
    """The newest event of each kind and side, newest first. With none, the ratings changed."""
    newest: dict[Hashable, Event] = {}
    for event in sorted(events, key=lambda event: event.observed_at, reverse=True):
        newest.setdefault((event.type, vars(event).get("side")), event)
    causes = [
        cast(Cause, event.model_dump(mode="json", include=_CAUSE_FIELDS))
        for event in newest.values()
    ]
    return causes or [{"type": "ratings.published"}]
