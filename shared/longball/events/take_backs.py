"""Naming events, and working out which of them have been taken back."""

from collections import defaultdict
from hashlib import blake2b

import orjson

from longball.events.models import Event, EventTakenBack


def event_id(event: Event) -> str:
    """A digest of what the event says.

    Stored take-backs hold these, so it must not change when the models gain or move a field.
    """
    fields = event.model_dump(mode="json", exclude_defaults=True) | {"type": event.type}
    return blake2b(orjson.dumps(fields, option=orjson.OPT_SORT_KEYS), digest_size=6).hexdigest()


def target_id(take_back: EventTakenBack) -> str:
    return event_id(take_back.event) if take_back.event else str(take_back.event_id)


class TakeBacks:
    """The ids that are taken back. A take-back that is itself taken back counts for nothing."""

    def __init__(self) -> None:
        self._targets: dict[str, str] = {}
        self._standing_against: defaultdict[str, set[str]] = defaultdict(set)

    def __len__(self) -> int:
        return len(self._targets)

    def __contains__(self, some_id: str) -> bool:
        return bool(self._standing_against.get(some_id))

    def add(self, own_id: str, target: str) -> str | None:
        """Returns the id of the event that this withdraws or restores, if there is one."""
        self._targets[own_id] = target
        # An id is a digest of the id that it names, so the chain cannot be a loop.
        while own_id in self._targets:
            target = self._targets[own_id]
            was_taken_back = target in self
            if own_id in self:
                self._standing_against[target].discard(own_id)
            else:
                self._standing_against[target].add(own_id)
            if (target in self) == was_taken_back:
                return None
            own_id = target
        return own_id
