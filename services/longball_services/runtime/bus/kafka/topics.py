"""Making the topics, and asking the brokers how they stand."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final, NamedTuple, TypeVar

import kafka
from aiokafka import TopicPartition
from kafka.admin import OffsetSpec
from kafka.errors import (
    IncompatibleBrokerVersion,
    KafkaError,
    TopicAlreadyExistsError,
    UnknownTopicOrPartitionError,
    for_code,
)

from longball_services.runtime.bus.kafka.clients import Clients

_SAFE_REPLICAS: Final = 3
_T = TypeVar("_T")


class Extent(NamedTuple):
    """The offsets that a partition holds, and how far a group has got with them."""

    topic_id: str
    """It changes when a topic is made again. Brokers before Kafka 2.8 leave it empty."""
    start: int
    settled_end: int
    """Past this, a transaction is still open, so nothing can be read yet."""
    end: int
    committed: int | None

    @property
    def lag(self) -> int:
        return max(0, self.settled_end - max(self.committed or 0, self.start))


class Topics:
    def __init__(self, clients: Clients) -> None:
        self._clients = clients
        self._admin: kafka.KafkaAdminClient | None = None
        self._in_use = threading.Lock()

    async def create_missing(self) -> None:
        await self._ask(self._create_missing)

    async def delete(self) -> None:
        await self._ask(lambda admin: admin.delete_topics(list(self._clients.names.values())))

    async def extents(
        self, topics: Sequence[str], group: str | None = None
    ) -> dict[TopicPartition, Extent]:
        """A topic that does not exist has no partitions here."""
        names = [self._clients.names[topic] for topic in topics]
        return await self._ask(partial(_extents, names, group and self._clients.group_id(group)))

    async def aclose(self) -> None:
        if admin := self._admin:
            self._admin = None
            await self._clients.in_thread(admin.close)

    async def _ask(self, question: Callable[[Any], _T]) -> _T:
        def ask() -> _T:
            with self._in_use:
                admin = self._admin or kafka.KafkaAdminClient(**self._clients.blocking_options())
                self._admin = admin
                try:
                    return question(admin)
                except KafkaError:
                    self._admin = None  # the brokers that it knows may be gone for good
                    admin.close()
                    raise

        return await self._clients.in_thread(ask)

    def _create_missing(self, admin: Any) -> None:
        if not (missing := set(self._clients.names.values()) - set(admin.list_topics())):
            return
        settings = self._clients.settings
        configs = {"cleanup.policy": "delete", "retention.ms": str(settings.retention_ms)}
        layout = {"num_partitions": settings.kafka_partitions, "configs": configs}
        # Kafka answers a producer before it writes to disk, and counts on replicas instead.
        if len(admin.describe_cluster()["brokers"]) >= _SAFE_REPLICAS:
            layout["replication_factor"] = _SAFE_REPLICAS
            configs["min.insync.replicas"] = str(_SAFE_REPLICAS - 1)
        else:
            configs["flush.messages"] = "1"
        for name in sorted(missing):
            # Another service got there first, or the broker makes its own.
            with suppress(TopicAlreadyExistsError, IncompatibleBrokerVersion):
                admin.create_topics({name: layout}, wait_for_metadata=True)


def _extents(names: list[str], group_id: str | None, admin: Any) -> dict[TopicPartition, Extent]:
    topic_ids = {}
    for topic in admin.describe_topics(names):
        if topic["error_code"] not in (0, UnknownTopicOrPartitionError.errno):
            raise for_code(topic["error_code"])(topic["name"])
        for described in topic["partitions"]:
            partition = kafka.TopicPartition(topic["name"], described["partition_index"])
            topic_ids[partition] = str(topic.get("topic_id") or "")
    if not topic_ids:
        return {}

    def offsets(which: OffsetSpec, isolation: str = "read_uncommitted") -> dict[Any, int]:
        found = admin.list_partition_offsets(dict.fromkeys(topic_ids, which), isolation)
        return {partition: answer.offset for partition, answer in found.items()}

    # The group's offsets come first, so that a group which is moving never seems past the end.
    stored = admin.list_group_offsets({group_id: list(topic_ids)})[group_id] if group_id else {}
    committed = {partition: each.offset for partition, each in stored.items() if each.offset >= 0}
    starts = offsets(OffsetSpec.EARLIEST)
    settled_ends = offsets(OffsetSpec.LATEST, "read_committed")
    ends = offsets(OffsetSpec.LATEST)
    return {
        TopicPartition(*each): Extent(
            topic_id, starts[each], settled_ends[each], ends[each], committed.get(each)
        )
        for each, topic_id in topic_ids.items()
    }
