"""Noticing that Kafka has lost records, saying so, and getting back what can be had.

A topic can be deleted, made again, restored from an older copy or cut short by its retention.
A group's offsets then point at the wrong records, and no client treats that as an error.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Final

from aiokafka import TopicPartition

from longball_services.runtime.bus.kafka.clients import Clients
from longball_services.runtime.bus.kafka.reading import end_when_fetched
from longball_services.runtime.bus.kafka.topics import Extent, Topics
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.losses import ask_for_resend, report_loss

Rewind = Callable[[Mapping[TopicPartition, int]], Awaitable[list[TopicPartition]]]

_REMADE: Final = "was deleted and made again"
_SHORTENED: Final = "is shorter than it was"


class Watch:
    def __init__(
        self, clients: Clients, admin: Topics, redis: Redis, group: str, topics: Sequence[str]
    ) -> None:
        self._clients = clients
        self._admin = admin
        self._redis = redis
        self._group = group
        self._topics = topics
        self._proved: dict[TopicPartition, tuple[int, int]] = {}

    async def look(self, rewind: Rewind | None = None) -> None:
        """Each member rewinds its own partitions. Until it has, they are found damaged again."""
        key = keys.partitions_seen(self._group)
        # Read before the broker is asked, so that no member's note is newer than the answer.
        seen = await self._redis.hgetall(key)
        extents = await self._admin.extents(self._topics, self._group)
        if len({partition.topic for partition in extents}) < len(self._topics):
            await self._admin.create_missing()

        damage = {
            partition: harm
            for partition, extent in extents.items()
            if (harm := await self._harm(partition, extent, seen.get(_field(partition))))
        }
        starts = {partition: extents[partition].start for partition in damage}
        rewound = await rewind(starts) if rewind and damage else []
        # A member that has yet to join speaks up, as its client may skip the gap before we look.
        if ours := rewound if rewind else list(damage):
            for topic, harm in sorted({(each.topic, damage[each]) for each in ours}):
                await report_loss(
                    self._redis, f"Kafka's topic {topic} {harm}, so events in it may be lost."
                )
            await ask_for_resend(self._redis)

        notes = {
            _field(partition): f"{extent.topic_id}:{extent.end}".encode()
            for partition, extent in extents.items()
            if partition not in damage or partition in rewound
        }
        if not notes.items() <= seen.items():
            await self._redis.hset(key, mapping=notes)

    async def _harm(
        self, partition: TopicPartition, extent: Extent, seen: bytes | None
    ) -> str | None:
        topic_id, _, end = (seen or b":0").decode().partition(":")
        if topic_id and extent.topic_id and topic_id != extent.topic_id:
            return _REMADE
        # Kafka forgets the offsets of a group that has been away for a week.
        reached = int(end) if seen and extent.committed is None else extent.committed
        if reached is not None and reached < extent.start:
            return f"dropped records before {self._group} had read them"
        known_end = max(int(end), reached or 0)
        if known_end > extent.end and self._proved.get(partition) != (known_end, extent.end):
            # Some brokers list the start of their last batch as the end, so go and see.
            last = max(extent.start, extent.end - 1)
            if await end_when_fetched(self._clients, partition, last) < known_end:
                return _SHORTENED
            self._proved[partition] = known_end, extent.end
        return None


def _field(partition: TopicPartition) -> bytes:
    return f"{partition.topic}:{partition.partition}".encode()
