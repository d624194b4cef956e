"""What a bus promises."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Final, NamedTuple, get_args

from longball.events.codec import encode
from longball.events.models import Event, Topic

DEAD_TOPIC: Final = "longball.dead"
TOPICS: Final[tuple[str, ...]] = (*get_args(Topic), DEAD_TOPIC)


class Outgoing(NamedTuple):
    topic: str
    key: str
    payload: bytes


class Record(NamedTuple):
    topic: str
    position: str
    """Unique within the topic."""
    payload: bytes
    sent_at_ms: int
    for_rebuild: bool = False
    """Delivered besides the group's own reading, to refill a Redis that lost its data."""


Deliver = Callable[[Sequence[Record]], Awaitable[None]]


class Bus(ABC):
    """Delivery is at least once, in no promised order. Failures are raised as `OUTAGES`."""

    async def publish(self, events: Iterable[Event]) -> None:
        await self.send([Outgoing(event.topic, event.game_id, encode(event)) for event in events])

    @abstractmethod
    async def send(self, records: Sequence[Outgoing]) -> None:
        """Return once the bus has taken every record."""

    @abstractmethod
    async def consume(
        self, group: str, topics: Sequence[str], deliver: Deliver, on_ready: Callable[[], None]
    ) -> None:
        """Share the topics with the group's other members, until cancelled.

        A record is acknowledged only after `deliver` has returned. If that raises, so does this,
        and the record goes to the next member. A new group starts from the oldest record.
        """

    @abstractmethod
    def read_all(self, topics: Sequence[str]) -> AsyncIterator[list[Record]]:
        """Everything that the topics hold now, in batches, outside any group."""

    @abstractmethod
    async def lag(self, group: str, topics: Sequence[str]) -> int:
        """How many records wait for the group. Only a consuming member may ask."""

    @abstractmethod
    async def close(self) -> None: ...
