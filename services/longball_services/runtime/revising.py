"""Numbering a game's documents, and working out the update from one to the next."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from longball.events.models import Event

Document = dict[str, Any]
RowKey = Callable[[Document], Hashable]


def revise(
    old: Document | None, new: Document, rows: str, row_key: RowKey, now: str
) -> tuple[list[Document], list[Document]] | None:
    """Stamp `new` and its changed rows. Returns the changed rows and the old ones they replace
    or that are gone, or None if the documents say the same."""
    revision = old["revision"] + 1 if old else 1
    superseded = {row_key(row): row for row in old[rows]} if old else {}
    changed = []
    for row in new[rows]:
        before = superseded.get(row_key(row))
        if before and _same_but_for_stamp(before, row):
            del superseded[row_key(row)]
        else:
            row.update(revision=revision, updated_at=now)
            changed.append(row)
    if old and not changed and _same_but_for_stamp(old, new):
        return None
    new.update(revision=revision, updated_at=now)
    return changed, list(superseded.values())


def _same_but_for_stamp(old: Document, new: Document) -> bool:
    new.update(revision=old["revision"], updated_at=old["updated_at"])
    return old == new


def causes(events: Sequence[Event]) -> list[Document]:
    """The newest event of each kind and side, newest first. With none, the ratings changed."""
    described: dict[Hashable, Document] = {}
    for event in sorted(events, key=lambda event: event.observed_at, reverse=True):
        kind = (event.type, getattr(event, "side", None))
        if kind not in described:
            described[kind] = event.model_dump(
                mode="json", include={"type", "observed_at", "side", "status", "source", "roof"}
            )
    return list(described.values()) or [{"type": "ratings.published"}]
