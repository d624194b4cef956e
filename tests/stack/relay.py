"""A relay in front of Tansu that adds two things which Apache Kafka does and no test broker does.

It tells a client that asks for committed records which transactions were aborted, so that the
client drops their records. And it refuses a session timeout of over half an hour.
"""

import asyncio
import struct
from contextlib import asynccontextmanager
from functools import partial
from io import BytesIO

from aiokafka.protocol import fetch
from aiokafka.record.memory_records import MemoryRecords

_FETCH, _JOIN_GROUP = 1, 11
_INVALID_SESSION_TIMEOUT = 26
_MAX_SESSION_MS = 1_800_000
_READ_COMMITTED = 1


@asynccontextmanager
async def like_apache_kafka(port, broker_port):
    async def relay(from_client, to_client):
        from_broker, to_broker = await asyncio.open_connection("127.0.0.1", broker_port)
        changes = {}

        def note(request):
            key, version, correlation, name_length = struct.unpack_from(">hhih", request)
            body = request[10 + name_length :]
            if key == _FETCH and body[16] == _READ_COMMITTED:
                changes[correlation] = partial(_with_aborted, version)
            elif key == _JOIN_GROUP and _session_ms(body) > _MAX_SESSION_MS:
                changes[correlation] = _refused
            return request

        def complete(answer):
            change = changes.pop(struct.unpack_from(">i", answer)[0], bytes)
            return answer[:4] + change(answer[4:])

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


def _session_ms(body):
    (group_length,) = struct.unpack_from(">h", body)
    return struct.unpack_from(">i", body, 2 + group_length)[0]


def _refused(body):
    return body[:4] + struct.pack(">h", _INVALID_SESSION_TIMEOUT) + body[6:]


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
