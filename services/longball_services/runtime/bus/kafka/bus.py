"""The bus's contract, kept with Kafka."""

import asyncio
import itertools
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Final

from kafka import KafkaProducer

from longball_services.runtime.bus.base import Bus, Deliver, Outgoing, PartlySentError, Record
from longball_services.runtime.bus.kafka.clients import TIMEOUT_MS, Clients
from longball_services.runtime.bus.kafka.reading import read
from longball_services.runtime.bus.kafka.topics import Topics
from longball_services.runtime.bus.kafka.watch import Watch
from longball_services.runtime.outages import BusUnavailableError, through_outages
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis, current_epoch
from longball_services.runtime.store.losses import report_loss

if TYPE_CHECKING:
    from longball_services.runtime.bus.kafka.agent import Agent

_WATCH_S: Final = 2
_EPOCH_POLL_S: Final = 0.5


class KafkaBus(Bus):
    def __init__(self, settings: Settings, redis: Redis) -> None:
        self._redis = redis
        self._clients = Clients(settings)
        self._topics = Topics(self._clients)
        self._producer: KafkaProducer | None = None
        self._topics_are_there = False
        self._opening = asyncio.Lock()

    async def send(self, records: Sequence[Outgoing]) -> None:
        producer, sends = await self._open_producer(), list[Any]()

        def produce() -> None:
            try:
                for topic, key, payload in records:
                    sends.append(producer.send(self._clients.names[topic], payload, key.encode()))
            finally:
                for send in sends:
                    send.get(timeout=TIMEOUT_MS / 1000)

        try:
            await self._clients.in_thread(produce)
        except BusUnavailableError as error:
            self._topics_are_there = False
            if sent := len(list(itertools.takewhile(lambda send: send.succeeded(), sends))):
                raise PartlySentError(sent, error) from error
            raise

    async def is_durable(self) -> bool:
        return True

    async def consume(
        self, group: str, topics: Sequence[str], deliver: Deliver, on_ready: Callable[[], None]
    ) -> None:
        from longball_services.runtime.bus.kafka.agent import Agent  # producers do without Faust

        agent = Agent(self._clients, group, topics, deliver)
        watch = Watch(self._clients, self._topics, self._redis, group, topics)
        await through_outages(watch.look)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(agent.run(on_ready))
            tasks.create_task(self._rebuild_each_epoch(agent, group, topics))
            while True:
                await asyncio.sleep(_WATCH_S)
                await through_outages(partial(watch.look, agent.rewind))

    async def _rebuild_each_epoch(self, agent: "Agent", group: str, topics: Sequence[str]) -> None:
        """Committed offsets say nothing of what a new epoch's Redis holds: deliver all again."""
        delivered_in = None

        async def rebuild() -> None:
            nonlocal delivered_in
            epoch = await current_epoch(self._redis)
            if (rebuilt_in := await self._redis.get(keys.rebuilt(group))) == epoch.encode():
                return
            if delivered_in != epoch:
                if rebuilt_in is None:
                    await self._say_what_cannot_be_rebuilt(group, topics)
                async for records in self.read_all(topics):
                    await agent.hand_over([each._replace(for_rebuild=True) for each in records])
                delivered_in = epoch
            if not any(record.for_rebuild for record in agent.held):
                await self._redis.set(keys.rebuilt(group), epoch)

        while True:
            await through_outages(rebuild)
            await asyncio.sleep(_EPOCH_POLL_S)

    async def _say_what_cannot_be_rebuilt(self, group: str, topics: Sequence[str]) -> None:
        extents = (await self._topics.extents(topics, group)).values()
        if any(extent.start and extent.committed for extent in extents):
            await report_loss(
                self._redis,
                "Redis was empty and is refilled from Kafka, which no longer has the oldest "
                "events. A game that was scheduled long ago may be missing.",
            )

    async def read_all(self, topics: Sequence[str]) -> AsyncIterator[list[Record]]:
        extents = await self._topics.extents(topics)
        whole = {each: range(extent.start, extent.settled_end) for each, extent in extents.items()}
        async with aclosing(read(self._clients, whole)) as batches:
            async for records in batches:
                yield records

    async def lag(self, group: str, topics: Sequence[str]) -> int:
        return sum(extent.lag for extent in (await self._topics.extents(topics, group)).values())

    async def delete_topics(self) -> None:
        try:
            await self._topics.delete()
        finally:
            await self._topics.aclose()

    async def close(self) -> None:
        await self._topics.aclose()
        if self._producer:
            with suppress(BusUnavailableError):  # whoever sent what is left has been told
                await self._clients.in_thread(partial(self._producer.close, timeout=2))

    async def _open_producer(self) -> KafkaProducer:
        async with self._opening:
            if not self._topics_are_there:
                await self._topics.create_missing()
                self._topics_are_there = True
            if self._producer is None:
                options = self._clients.blocking_options() | {
                    "acks": "all",
                    "enable_idempotence": False,  # repeats are harmless here
                    "max_block_ms": TIMEOUT_MS,
                    "max_request_size": 4 * 1024 * 1024,
                }
                self._producer = await self._clients.in_thread(lambda: KafkaProducer(**options))
            return self._producer
