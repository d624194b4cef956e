"""A Faust driver that reads only committed records, and hands them over a fetch at a time.

Faust's own driver differs in three ways that no setting changes. It reads aborted transactions.
It spends about 150 µs on each record. And it works out what to commit from runs of consecutive
offsets, which a transaction's markers break and a topic that is made again sends backward.

Here a fetch travels through Faust as one message, and the next fetch waits until the agent has
finished it. So all that lies before the client's position is finished, but for that one batch
and the records that the agent holds back.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError
from faust.transport.drivers import aiokafka as standard
from faust.types import TP, ConsumerMessage

from longball_services.runtime.bus.base import MAX_BATCH

_COMMIT_TIMEOUT_S: Final = 5
_POSITION_TIMEOUT_S: Final = 0.1
_T = TypeVar("_T")
log = structlog.get_logger()

Offsets = Mapping[TopicPartition, int]


@dataclass
class Batch:
    fetched: Mapping[TopicPartition, list[Any]]
    taken: bool = False
    finished: asyncio.Event = field(default_factory=asyncio.Event)


class _ClientThread(standard.AIOKafkaConsumerThread):
    """The client has a thread to itself, so that a busy agent misses no heartbeat."""

    consumer: "BatchConsumer"
    batch: Batch | None = None
    broken = False
    committed: Offsets | None = None

    def _create_consumer(self, loop: asyncio.AbstractEventLoop) -> AIOKafkaConsumer:
        return AIOKafkaConsumer(**self.consumer.client_options)

    async def fetch(self) -> Batch:
        client = self._ensure_consumer()
        fetched: dict[TopicPartition, list[Any]] = {}
        try:
            while not fetched:
                fetched = await client.getmany(timeout_ms=1000, max_records=MAX_BATCH)
        except Exception:
            self.broken = True  # the client may have moved past records that it never returned
            raise
        self.batch = Batch(fetched)
        return self.batch

    async def commit_finished(self) -> None:
        client = self._ensure_consumer()
        partitions = list(client.assignment())
        positions = await asyncio.gather(
            *(asyncio.wait_for(client.position(each), _POSITION_TIMEOUT_S) for each in partitions),
            return_exceptions=True,  # a partition without a leader has no position yet
        )
        # Read after the positions and in this order, so that no record slips between the three.
        batch = self.batch
        under_way = batch.fetched if batch and not batch.finished.is_set() else {}
        held = self.consumer.first_held()
        offsets = {
            each: min(
                position,
                under_way[each][0].offset if each in under_way else position,
                held.get(each, position),
            )
            for each, position in zip(partitions, positions, strict=True)
            if isinstance(position, int)
        }
        if offsets and offsets != self.committed and not self.broken:
            await asyncio.wait_for(client.commit(offsets), _COMMIT_TIMEOUT_S)
            self.committed = offsets

    async def rewind(self, starts: Offsets) -> list[TopicPartition]:
        client = self._ensure_consumer()
        if own := {each: start for each, start in starts.items() if each in client.assignment()}:
            for partition, start in own.items():
                client.seek(partition, start)
            self.committed = None
            await asyncio.wait_for(client.commit(own), _COMMIT_TIMEOUT_S)
        return list(own)


class BatchConsumer(standard.Consumer):
    client_options: Mapping[str, Any]
    first_held: Callable[[], Offsets]
    """Each partition's first record that the agent holds back. The client's thread calls it."""
    on_failure: Callable[[BaseException], None]
    _thread: _ClientThread
    _fetching: asyncio.Future[Batch] | None = None

    def _new_consumer_thread(self) -> _ClientThread:
        return _ClientThread(self, loop=self.loop, beacon=self.beacon)

    async def subscribe(self, topics: Iterable[str]) -> None:
        await super().subscribe(topics)
        # Only a fetch hears that the group refused us, and Faust asks for none until we are in.
        self._fetching = self._fetching or self._fetch()

    async def getmany(self, timeout: float) -> AsyncIterator[tuple[TP, ConsumerMessage]]:
        if not (fetching := self._fetching):
            await self.sleep(timeout)
            return
        await asyncio.wait([fetching], timeout=timeout)
        if not fetching.done() or fetching.cancelled() or fetching.exception():
            return
        batch = fetching.result()
        # A rebalance drops the messages that are on their way, so offer it until it is taken.
        if not batch.taken and self.flow_active and (active := self._get_active_partitions()):
            route = next(iter(active))
            yield route, _message(route, batch, self.app.consumer_generation_id)
        try:
            async with asyncio.timeout(timeout if self.flow_active else 0.05):
                await batch.finished.wait()
        except TimeoutError:
            return
        self._fetching = self._fetch()

    async def perform_seek(self) -> None:
        """The client starts each assignment from its committed offsets by itself."""
        self._thread.committed = None

    async def commit(self, topics: Any = None, start_new_transaction: bool = True) -> bool:
        """Faust calls this every second, before a rebalance and when it stops."""
        try:
            await self._in_client_thread(self._thread.commit_finished())
        except (KafkaError, TimeoutError) as error:  # those records may come twice, and no more
            log.info("could not commit offsets", error=repr(error))
            return False
        return True

    async def rewind(self, starts: Offsets) -> list[TopicPartition]:
        """Go back to these offsets in the partitions that are this member's, and name those."""
        return await self._in_client_thread(self._thread.rewind(starts))

    async def on_stop(self) -> None:
        if self._fetching:
            self._fetching.cancel()
        await super().on_stop()

    def _fetch(self) -> asyncio.Future[Batch]:
        def report(done: asyncio.Future[Batch]) -> None:
            if not done.cancelled() and (error := done.exception()):
                self.on_failure(error)

        fetching = self._in_client_thread(self._thread.fetch())
        fetching.add_done_callback(report)
        return fetching

    def _in_client_thread(self, work: Coroutine[Any, Any, _T]) -> asyncio.Future[_T]:
        return asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._thread.thread_loop))


class BatchTransport(standard.Transport):
    Consumer = BatchConsumer


def _message(route: TP, batch: Any, generation_id: int) -> ConsumerMessage:
    """Faust routes by partition, and any of ours leads to the one agent."""
    return ConsumerMessage(
        *route, 0, 0, 0, None, None, batch, None, tp=route, generation_id=generation_id
    )
