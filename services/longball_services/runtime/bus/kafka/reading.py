"""Reading stretches of partitions, outside any group."""

from collections.abc import AsyncGenerator, AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Final

from aiokafka import AIOKafkaConsumer, TopicPartition

from longball_services.runtime.bus.base import MAX_BATCH, Record
from longball_services.runtime.bus.kafka.clients import TIMEOUT_MS, Clients
from longball_services.runtime.outages import BusUnavailableError

_WAIT_MS: Final = 100


async def read(
    clients: Clients, stretches: Mapping[TopicPartition, range]
) -> AsyncGenerator[list[Record], None]:
    """In batches, until every stretch is read. Records just past a stretch may come too."""
    if not (left := {partition: offsets for partition, offsets in stretches.items() if offsets}):
        return
    async with _reader(clients, left) as reader:
        waited_ms = 0
        while left:
            fetched = await reader.getmany(*left, timeout_ms=_WAIT_MS, max_records=MAX_BATCH)
            waited_ms += _WAIT_MS
            # By position, since a stretch may end in a transaction's marker, which is no record.
            for partition, offsets in list(left.items()):
                if (position := await reader.position(partition)) > offsets.start:
                    left[partition], waited_ms = range(position, offsets.stop), 0
                if not left[partition]:
                    reader.pause(partition)
                    del left[partition]
            if fetched:
                yield [clients.record(each) for some in fetched.values() for each in some]
            elif waited_ms > TIMEOUT_MS:
                raise BusUnavailableError(f"Kafka stopped serving {next(iter(left)).topic}")


async def end_when_fetched(clients: Clients, partition: TopicPartition, offset: int) -> int:
    """The partition's end as a fetch from `offset` gives it. A slow broker is an outage."""
    async with _reader(clients, {partition: range(offset, offset)}) as reader:
        for _ in range(TIMEOUT_MS // _WAIT_MS):
            await reader.getmany(timeout_ms=_WAIT_MS)
            if (end := reader.highwater(partition)) is not None:
                return int(end)
    raise BusUnavailableError(f"Kafka stopped serving {partition.topic}")


@asynccontextmanager
async def _reader(
    clients: Clients, stretches: Mapping[TopicPartition, range]
) -> AsyncIterator[AIOKafkaConsumer]:
    reader = AIOKafkaConsumer(
        **clients.consumer_options(), fetch_max_wait_ms=_WAIT_MS, request_timeout_ms=TIMEOUT_MS
    )
    async with clients.explained():
        try:
            await reader.start()
            reader.assign(list(stretches))
            for partition, offsets in stretches.items():
                reader.seek(partition, offsets.start)
            yield reader
        finally:
            await reader.stop()
