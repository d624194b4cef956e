"""The deployment bus: kafka-python creates topics and produces, and a Faust agent consumes."""

import asyncio
import ssl
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, Final, TypeVar

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition
from kafka.errors import IncompatibleBrokerVersion, TopicAlreadyExistsError

from longball_services.runtime.bus.base import TOPICS, Bus, Deliver, Outgoing, Record
from longball_services.runtime.bus.offsets import GroupOffsets
from longball_services.runtime.bus.refusals import explained
from longball_services.runtime.outages import through_outages
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis, epochs

_TIMEOUT_S: Final = 10
_T = TypeVar("_T")


class KafkaBus(Bus):
    def __init__(self, settings: Settings, redis: Redis) -> None:
        self._settings = settings
        self._redis = redis
        self._names = {topic: topic.replace("longball", settings.kafka_prefix) for topic in TOPICS}
        self._topics = {name: topic for topic, name in self._names.items()}
        self._tls = (
            ssl.create_default_context(cafile=settings.kafka_ca_file)
            if settings.kafka_tls or settings.kafka_ca_file
            else None
        )
        self._producer: KafkaProducer | None = None
        self._opening = threading.Lock()
        self._offsets: dict[str, GroupOffsets] = {}

    async def send(self, records: Sequence[Outgoing]) -> None:
        await self._in_thread(lambda: self._produce(records))

    async def consume(
        self, group: str, topics: Sequence[str], deliver: Deliver, on_ready: Callable[[], None]
    ) -> None:
        from longball_services.runtime.bus.agent import Agent  # producers do without Faust

        await through_outages(lambda: self.send([]))  # which creates the topics
        names = {self._names[topic]: topic for topic in topics}
        agent = Agent(self._settings, self._tls, group, names)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(agent.run(deliver, on_ready))
            async for epoch in epochs(self._redis):
                await through_outages(partial(self._rebuild, epoch, group, topics, deliver))

    async def _rebuild(
        self, epoch: str, group: str, topics: Sequence[str], deliver: Deliver
    ) -> None:
        """Committed offsets say nothing of what a new epoch's Redis holds: deliver all again."""
        if await self._redis.get(keys.rebuilt(group)) != epoch.encode():
            async for records in self.read_all(topics):
                await deliver([record._replace(for_rebuild=True) for record in records])
            await self._redis.set(keys.rebuilt(group), epoch)

    async def read_all(self, topics: Sequence[str]) -> AsyncIterator[list[Record]]:
        consumer = await self._in_thread(
            lambda: KafkaConsumer(
                **self._client_options(), auto_offset_reset="earliest", enable_auto_commit=False
            )
        )
        try:
            ends = await self._in_thread(lambda: self._assign_all(consumer, topics))
            while ends:
                yield await self._in_thread(lambda: self._poll_up_to(consumer, ends))
        finally:
            await self._in_thread(consumer.close)

    async def lag(self, group: str, topics: Sequence[str]) -> int:
        if group not in self._offsets:
            group_id = f"{self._settings.kafka_prefix}-{group}"
            self._offsets[group] = await self._in_thread(
                lambda: GroupOffsets(group_id, self._client_options())
            )
        names = [self._names[topic] for topic in topics]
        return await self._in_thread(lambda: self._offsets[group].lag(names))

    async def delete_topics(self) -> None:
        def delete() -> None:
            with closing(KafkaAdminClient(**self._client_options())) as admin:
                admin.delete_topics(list(self._topics))

        await self._in_thread(delete)

    async def close(self) -> None:
        for offsets in self._offsets.values():
            await self._in_thread(offsets.close)
        if self._producer:
            await self._in_thread(partial(self._producer.close, timeout=2))

    def _produce(self, records: Sequence[Outgoing]) -> None:
        with self._opening:
            if self._producer is None:
                self._create_topics()
                # Repeats are harmless here, so the producer need not be idempotent.
                self._producer = KafkaProducer(
                    **self._client_options(),
                    acks="all",
                    enable_idempotence=False,
                    max_block_ms=_TIMEOUT_S * 1000,
                    max_request_size=4 * 1024 * 1024,
                )
        sends = [
            self._producer.send(self._names[topic], key=key.encode(), value=payload)
            for topic, key, payload in records
        ]
        for sent in sends:
            sent.get(timeout=_TIMEOUT_S)

    def _create_topics(self) -> None:
        layout = {
            "num_partitions": self._settings.kafka_partitions,
            "configs": {
                "cleanup.policy": "delete",
                "retention.ms": str(self._settings.retention_ms),
            },
        }
        with closing(KafkaAdminClient(**self._client_options())) as admin:
            for name in sorted(self._topics.keys() - admin.list_topics()):
                try:
                    admin.create_topics({name: layout})
                except (TopicAlreadyExistsError, IncompatibleBrokerVersion):
                    continue  # another service got there first, or the broker makes its own

    def _assign_all(self, consumer: KafkaConsumer, topics: Sequence[str]) -> dict[Any, int]:
        partitions = [
            TopicPartition(self._names[topic], number)
            for topic in topics
            for number in consumer.partitions_for_topic(self._names[topic]) or ()
        ]
        if not partitions:
            return {}
        consumer.assign(partitions)
        starts, ends = consumer.beginning_offsets(partitions), consumer.end_offsets(partitions)
        return {partition: end for partition, end in ends.items() if end > starts[partition]}

    def _poll_up_to(self, consumer: KafkaConsumer, ends: dict[Any, int]) -> list[Record]:
        """One batch. A partition leaves `ends` once it has been read that far."""
        batches = consumer.poll(timeout_ms=500, max_records=2000)
        for partition in [each for each in ends if consumer.position(each) >= ends[each]]:
            del ends[partition]
        return [
            Record(self._topics[m.topic], f"{m.partition}-{m.offset}", m.value or b"", m.timestamp)
            for messages in batches.values()
            for m in messages
        ]

    def _client_options(self) -> dict[str, Any]:
        settings = self._settings
        protocol = "SSL" if self._tls else "PLAINTEXT"
        options: dict[str, Any] = {
            "bootstrap_servers": settings.kafka_servers,
            "bootstrap_timeout_ms": 5000,
            "security_protocol": f"SASL_{protocol}" if settings.kafka_username else protocol,
            "ssl_context": self._tls,
        }
        if settings.kafka_username:
            options["sasl_mechanism"] = settings.kafka_sasl_mechanism
            options["sasl_plain_username"] = settings.kafka_username
            options["sasl_plain_password"] = settings.kafka_password.get_secret_value()
        if settings.kafka_api_version:
            options["api_version"] = tuple(map(int, settings.kafka_api_version.split(".")))
        return options

    async def _in_thread(self, blocking: Callable[[], _T]) -> _T:
        with explained(self._settings.kafka):
            return await asyncio.to_thread(blocking)
