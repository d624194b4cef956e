"""What a service supplies to have a document kept for each game."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from longball.documents.boards import GameBoard
from longball.documents.contacts import GameContacts
from longball.documents.updates import Cause, Update
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball_services.runtime.store.snapshots import Snapshot

GameDocument = TypeVar("GameDocument", bound=GameBoard | GameContacts)


class KnownGame(NamedTuple):
    fact_log: FactLog
    facts: GameFacts


class View(Protocol[GameDocument]):
    """One kind of document about a game, as a function of its facts and the ratings."""

    name: str
    lists_dates: bool
    reads_balls: bool
    """Otherwise the document stands for as long as the facts do."""
    bundled: Snapshot
    """Stands for what the wheel carries, which needs no publishing."""

    def key(self, game_id: str) -> str: ...

    def facts(self, fact_log: FactLog) -> GameFacts | None:
        """None while the game has no document of this kind."""

    async def derive(self, games: Sequence[KnownGame], snapshot: Snapshot) -> list[GameDocument]:
        """A document for each game. They come together so that a backlog can share its work."""

    def update(
        self, old: GameDocument | None, new: GameDocument, now: str, causes: list[Cause]
    ) -> Update | None:
        """Stamp `new` with its revision and say what changed, or return None if nothing did."""
