"""The Faust agent: it hands over whatever has arrived, and holds on to what was not finished."""

import asyncio
import math
import tempfile
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final, cast

import faust
from aiokafka import TopicPartition
from aiokafka.errors import InvalidSessionTimeoutError, KafkaError
from faust.app import base

from longball.errors import LongballError
from longball_services.runtime.bus.base import REDELIVER_AFTER_S, Deliver, Record
from longball_services.runtime.bus.kafka.clients import TIMEOUT_MS, Clients
from longball_services.runtime.bus.kafka.driver import BatchConsumer, BatchTransport, Offsets
from longball_services.runtime.outages import BusUnavailableError

_REBALANCE_MS: Final = 60_000
_STOP_TIMEOUT_S: Final = 3


class _ConsumerOnly(faust.App):
    class BootStrategy(base.BootStrategy):
        enable_kafka_producer = False


@asynccontextmanager
async def _running(app: faust.App) -> AsyncIterator[asyncio.Task[None]]:
    """Faust's start lasts until the group has let it in, which may be never, so it runs aside."""
    starting = asyncio.create_task(app.start())
    try:
        yield starting
    finally:
        starting.cancel()
        await asyncio.wait([asyncio.create_task(app.stop())], timeout=_STOP_TIMEOUT_S)


class Agent:
    def __init__(self, clients: Clients, group: str, topics: Sequence[str], deliver: Deliver):
        self._clients = clients
        self._group = group
        self._topics = topics
        self._deliver = deliver
        self._consumer: BatchConsumer | None = None
        self.held: frozenset[Record] = frozenset()
        """Delivered but not finished. No offset past one of these is committed."""

    async def hand_over(self, records: Sequence[Record]) -> None:
        unfinished = await self._deliver(records)
        if unfinished or self.held:
            self.held = self.held.difference(records).union(unfinished or ())

    async def rewind(self, starts: Offsets) -> list[TopicPartition]:
        async with self._clients.explained():
            return await self._consumer.rewind(starts) if self._consumer else []

    async def run(self, on_ready: Callable[[], None]) -> None:
        failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        def fail(error: BaseException) -> None:
            if not failure.done():
                failure.set_exception(self._in_plain_words(error))

        async def take_batches(stream: Any) -> None:
            async for batch in stream:
                if batch.taken:
                    continue
                batch.taken = True
                fetched = (each for some in batch.fetched.values() for each in some)
                try:
                    await self.hand_over([self._clients.record(each) for each in fetched])
                except Exception as error:
                    fail(error)  # raised here, it would only make Faust restart the agent
                else:
                    batch.finished.set()

        async def announce(*_: Any, **__: Any) -> None:
            self._consumer = consumer
            on_ready()

        with tempfile.TemporaryDirectory(prefix="longball-faust-") as scratch:
            app = self._new_app(scratch)
            consumer = cast(BatchConsumer, app.consumer)
            consumer.client_options = self._client_options()
            consumer.first_held = self._first_held
            consumer.on_failure = fail
            names = [self._clients.names[topic] for topic in self._topics]
            app.agent(app.topic(*names, acks=False), name="take_batches")(take_batches)
            app.on_partitions_assigned.connect(announce)
            async with _running(app) as starting:
                while not (await asyncio.wait([failure], timeout=REDELIVER_AFTER_S))[0]:
                    if starting.done():
                        starting.result()
                    if app.should_stop or app.crashed:
                        raise BusUnavailableError("the Kafka consumer stopped")
                    if self.held:
                        await self.hand_over(sorted(self.held))
                failure.result()

    def _new_app(self, scratch: str) -> faust.App:
        settings = self._clients.settings
        app = _ConsumerOnly(
            self._clients.group_id(self._group),
            broker=[f"kafka://{server}" for server in settings.kafka_servers],
            broker_commit_interval=1.0,
            datadir=scratch,
            key_serializer="raw",
            value_serializer="raw",
            loop=asyncio.get_running_loop(),
            # Faust logs a quiet partition as stuck. The lag metric tells the two apart.
            stream_processing_timeout=math.inf,
            broker_commit_livelock_soft_timeout=math.inf,
            stream_recovery_delay=0,
            topic_allow_declare=False,
            topic_disable_leader=True,
            web_enabled=False,
        )
        app.finalize()
        app.transport = BatchTransport(app.conf.broker_consumer, app)
        return app

    def _client_options(self) -> dict[str, Any]:
        session_ms = round(self._clients.settings.kafka_session_timeout_s * 1000)
        rebalance_ms = max(session_ms, _REBALANCE_MS)
        return self._clients.consumer_options() | {
            "client_id": f"faust-{faust.__version__}",
            "group_id": self._clients.group_id(self._group),
            "session_timeout_ms": session_ms,
            "heartbeat_interval_ms": min(3000, session_ms // 6),
            "rebalance_timeout_ms": rebalance_ms,
            # A request to join goes unanswered for as long as the rebalance lasts.
            "request_timeout_ms": rebalance_ms + TIMEOUT_MS,
        }

    def _first_held(self) -> Offsets:
        firsts: dict[TopicPartition, int] = {}
        for record in self.held:
            if not record.for_rebuild:
                number, offset = map(int, record.position.split("-"))
                partition = TopicPartition(self._clients.names[record.topic], number)
                firsts[partition] = min(offset, firsts.get(partition, offset))
        return firsts

    def _in_plain_words(self, error: BaseException) -> BaseException:
        settings = self._clients.settings
        if not isinstance(error, KafkaError):
            return error
        if isinstance(error, InvalidSessionTimeoutError):
            return LongballError(
                "LONGBALL_KAFKA_SESSION_TIMEOUT_S: Kafka refused "
                f"{settings.kafka_session_timeout_s:g} s. By default its brokers allow 6 to 1800."
            )
        return BusUnavailableError(f"Kafka at {settings.kafka}: {error}")
