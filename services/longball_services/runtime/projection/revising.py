"""Numbering a game's documents, and working out the update from one to the next."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Final

from longball.events.models import Event

Document = dict[str, Any]
_CAUSE_FIELDS: Final = ("type", "observed_at", "side", "status", "source", "roof")
RowKey = Callable[[Document], Hashable]


def revise(
    old: Document | None, new: Document, rows: str, row_key: RowKey, now: str
) -> tuple[list[Document], list[Document]] | None:
    """Stamp `new` and its changed rows. Returns the changed rows and the old ones they replace
    or that are gone, or None if the documents say the same."""
    stamp = {"revision": old["revision"] + 1 if old else 1, "updated_at": now}
    superseded = {row_key(row): row for row in old[rows]} if old else {}
    changed = []
    for row in new[rows]:
        before = superseded.get(row_key(row))
        if before and row.items() <= before.items():  # the same, but for the stamp
            row |= superseded.pop(row_key(row))
        else:
            row |= stamp
            changed.append(row)
    if old and not changed and new.items() <= old.items():
        return None
    new |= stamp
    return changed, list(superseded.values())


def causes(events: Sequence[Event]) -> list[Document]:
    """The newest event of each kind and side, newest first. With none, the ratings changed."""
    described: dict[Hashable, Document] = {}
    for event in sorted(events, key=lambda event: event.observed_at, reverse=True):
        fields = vars(event)
        if (kind := (event.type, fields.get("side"))) not in described:
            described[kind] = {name: fields[name] for name in _CAUSE_FIELDS if name in fields}
    return list(described.values()) or [{"type": "ratings.published"}]
