"""A game as one process last saw it in Redis, and what that process has yet to store."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final, Generic

import orjson

from longball.documents.updates import Update
from longball.events.codec import EVENT, InvalidEventError
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.events.models import Event
from longball_services.runtime.projection.view import GameDocument

UNKNOWN: Final = b"unknown"


@dataclass
class GameCopy(Generic[GameDocument]):
    game_id: str
    token: bytes = UNKNOWN
    """Every commit changes the token in Redis, so a copy that has the same one is current."""
    lineage: bytes = b""
    """While this holds, the stored facts have only been added to."""
    stored_facts: int = 0
    fact_log: FactLog = field(default_factory=FactLog)
    document: GameDocument | None = None
    derived_from: GameFacts | None = None
    """The facts behind `document`, if this process derived it."""
    unsaved: dict[bytes, Event] = field(default_factory=dict)
    """The events that the log has and Redis does not, by their canonical bytes."""
    revised: tuple[GameDocument, Update] | None = None
    """The next document, and the update that leads to it."""

    def add(self, events: Sequence[Event]) -> list[tuple[Event, str]]:
        """Returns those that the log refuses, each with its reason."""
        refusals = []
        for event in events:
            try:
                if content := self.fact_log.add(event):
                    self.unsaved[content] = event
            except InvalidEventError as error:
                refusals.append((event, str(error)))
        return refusals

    def saved(self, token: bytes) -> None:
        self.token = token
        self.stored_facts += len(self.unsaved)
        if self.revised:
            self.document = self.revised[0]
        self.unsaved, self.revised = {}, None

    def catch_up(
        self, token: bytes, lineage: bytes, first_index: int, facts: list[bytes], document: bytes
    ) -> None:
        if first_index == 0:
            self.fact_log, self.unsaved = FactLog(), {}
        for content in facts:
            self.unsaved.pop(content, None)
            self.fact_log.add(EVENT.validate_json(content), stored=True)
        self.token, self.lineage = token, lineage
        self.stored_facts = first_index + len(facts)
        self.document = orjson.loads(document) if document else None
