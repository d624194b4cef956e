"""What a bus promises."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Final, NamedTuple, get_args

from longball.events.codec import encode
from longball.events.models import Event, Topic

DEAD_TOPIC: Final = "longball.dead"
TOPICS: Final[tuple[str, ...]] = (*get_args(Topic), DEAD_TOPIC)
MAX_BATCH: Final = 2000
REDELIVER_AFTER_S: Final = 3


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


Deliver = Callable[[Sequence[Record]], Awaitable[Sequence[Record] | None]]
"""Handles whatever has arrived, and returns any records that it could not finish."""


class PartlySentError(OSError):
    """The bus failed after it had stored the first `sent` records. It may have some others too."""

    def __init__(self, sent: int, cause: Exception) -> None:
        super().__init__(str(cause))
        self.sent = sent


class Bus(ABC):
    """Delivery is at least once, in no promised order. Failures are raised as `OUTAGES`."""

    async def publish(self, events: Iterable[Event]) -> None:
        await self.send([Outgoing(event.topic, event.game_id, encode(event)) for event in events])

    @abstractmethod
    async def send(self, records: Sequence[Outgoing]) -> None:
        """Return once the bus has stored every record. A failure midway is a `PartlySentError`."""

    @abstractmethod
    async def is_durable(self) -> bool:
        """Whether what `send` has stored would outlast a power cut."""

    @abstractmethod
    async def consume(
        self, group: str, topics: Sequence[str], deliver: Deliver, on_ready: Callable[[], None]
    ) -> None:
        """Share the topics with the group's other members, until cancelled.

        A record is acknowledged only once `deliver` has finished it, and otherwise comes again
        every few seconds. If `deliver` raises, so does this, and the records go to the next
        member. A new group starts from the oldest record.
        """

    @abstractmethod
    def read_all(self, topics: Sequence[str]) -> AsyncIterator[list[Record]]:
        """Everything that the topics hold now, in batches, outside any group."""

    @abstractmethod
    async def lag(self, group: str, topics: Sequence[str]) -> int:
        """How many records wait for the group. Only a consuming member may ask."""

    @abstractmethod
    async def close(self) -> None: ...
