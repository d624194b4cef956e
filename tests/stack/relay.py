"""A relay in front of Tansu that adds the one thing it leaves out of a fetch.

Apache Kafka tells a client that asks for committed records which transactions were aborted, and
the client drops their records. Neither test broker does, not even for librdkafka's own consumer.
"""

import asyncio
import struct
from contextlib import asynccontextmanager
from io import BytesIO

from aiokafka.protocol import fetch
from aiokafka.record.memory_records import MemoryRecords

_FETCH = 1
_READ_COMMITTED = 1


@asynccontextmanager
async def naming_aborted_transactions(port, broker_port):
    async def relay(from_client, to_client):
        from_broker, to_broker = await asyncio.open_connection("127.0.0.1", broker_port)
        versions = {}

        def note(request):
            key, version, correlation, name_length = struct.unpack_from(">hhih", request)
            if key == _FETCH and request[10 + name_length + 16] == _READ_COMMITTED:
                versions[correlation] = version
            return request

        def complete(answer):
            version = versions.pop(struct.unpack_from(">i", answer)[0], None)
            return answer[:4] + _with_aborted(version, answer[4:]) if version else answer

        await asyncio.gather(
            _pump(from_client, to_broker, note), _pump(from_broker, to_client, complete)
        )

    async with await asyncio.start_server(relay, "127.0.0.1", port):
        yield


async def _pump(reader, writer, change):
    try:
        while True:
            (size,) = struct.unpack(">i", await reader.readexactly(4))
            message = change(await reader.readexactly(size))
            writer.write(struct.pack(">i", len(message)) + message)
    except (asyncio.IncompleteReadError, ConnectionError):
        pass
    finally:
        writer.close()


def _with_aborted(version, body):
    answer = getattr(fetch, f"FetchResponse_v{version}").decode(BytesIO(body))
    answer.topics = [
        (topic, [(*each[:5], _aborted_in(each[-1]), *each[6:]) for each in partitions])
        for topic, partitions in answer.topics
    ]
    return answer.encode()


def _aborted_in(records):
    batches, began, aborted = MemoryRecords(records or b""), {}, []
    while batches.has_next():
        batch = batches.next_batch()
        if batch.is_control_batch:
            first_offset = began.pop(batch.producer_id, None)
            if next(iter(batch)).key == b"\0\0\0\0" and first_offset is not None:
                aborted.append((batch.producer_id, first_offset))
        elif batch.is_transactional:
            began.setdefault(batch.producer_id, batch.base_offset)
    return aborted
