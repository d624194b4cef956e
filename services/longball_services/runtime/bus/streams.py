"""The embedded bus: a Redis stream for each topic, read by consumer groups."""

import secrets
import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, Final

import orjson
from redis import ResponseError

from longball_services.runtime.bus.base import Bus, Deliver, Outgoing, Record
from longball_services.runtime.outages import through_outages
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.connection import Redis

_FIELD: Final = b"event"
_BATCH: Final = 1000
_BLOCK_MS: Final = 1000
# Taking over from a member that is only slow does no harm, since repeats change nothing.
_ABANDONED_MS: Final = 3000
_MEMBER_GONE_MS: Final = 3_600_000


class StreamsBus(Bus):
    def __init__(self, settings: Settings, redis: Redis) -> None:
        self._redis = redis
        self._retention_ms = settings.retention_ms

    async def send(self, records: Sequence[Outgoing]) -> None:
        oldest_ms = _ago(self._retention_ms)
        for start in range(0, len(records), _BATCH):
            pipeline = self._redis.pipeline(transaction=False)
            for topic, _, payload in records[start : start + _BATCH]:
                pipeline.xadd(topic, {_FIELD: payload}, minid=oldest_ms)
            await pipeline.execute()

    async def consume(
        self, group: str, topics: Sequence[str], deliver: Deliver, on_ready: Callable[[], None]
    ) -> None:
        member = _Member(self._redis, group, topics, self._retention_ms)
        await through_outages(member.join)
        on_ready()
        while True:
            if records := await through_outages(member.take):
                await deliver(records)
                member.handled = records

    async def read_all(self, topics: Sequence[str]) -> AsyncIterator[list[Record]]:
        for topic in topics:
            start = "-"
            while entries := await self._redis.xrange(topic, start, count=_BATCH):
                records = _records(topic, entries)
                yield records
                start = f"({records[-1].position}"

    async def lag(self, group: str, topics: Sequence[str]) -> int:
        groups = [info for topic in topics for info in await self._redis.xinfo_groups(topic)]
        return sum(
            (info.get("lag") or 0) + info["pending"]
            for info in groups
            if info["name"] == group.encode()
        )

    async def close(self) -> None:
        """The connection belongs to whoever opened it."""


class _Member:
    def __init__(self, redis: Redis, group: str, topics: Sequence[str], retention_ms: int) -> None:
        self._redis = redis
        self._retention_ms = retention_ms
        self._group = group
        self._topics = topics
        self._name = secrets.token_hex(6)
        self._next_reclaim = 0.0
        self.handled: list[Record] = []

    async def join(self) -> None:
        for topic in self._topics:
            try:
                await self._redis.xgroup_create(topic, self._group, id="0", mkstream=True)
            except ResponseError as error:
                if "BUSYGROUP" not in str(error):
                    raise
            for other in await self._redis.xinfo_consumers(topic, self._group):
                if not other["pending"] and other["idle"] > _MEMBER_GONE_MS:
                    await self._redis.xgroup_delconsumer(topic, self._group, other["name"])

    async def take(self) -> list[Record]:
        """Acknowledge what was handled, then wait a moment for more."""
        try:
            for topic in {record.topic for record in self.handled}:
                positions = [record.position for record in self.handled if record.topic == topic]
                await self._redis.xack(topic, self._group, *positions)
            self.handled = []
            return await self._reclaim() or await self._read_new()
        except ResponseError:
            await self.join()  # an emptied Redis has forgotten the group
            raise

    async def _read_new(self) -> list[Record]:
        streams = await self._redis.xreadgroup(
            self._group, self._name, dict.fromkeys(self._topics, ">"), _BATCH, _BLOCK_MS
        )
        return [record for topic, new in streams for record in _records(topic.decode(), new)]

    async def _reclaim(self) -> list[Record]:
        if time.monotonic() < self._next_reclaim:
            return []
        pipeline = self._redis.pipeline(transaction=False)
        for topic in self._topics:
            pipeline.xautoclaim(topic, self._group, self._name, _ABANDONED_MS, count=_BATCH)
        for topic in self._topics:  # other people's producers do not trim
            pipeline.xtrim(topic, minid=_ago(self._retention_ms))
        claims = zip(self._topics, await pipeline.execute(), strict=False)
        records = [record for topic, claim in claims for record in _records(topic, claim[1])]
        if not records:
            self._next_reclaim = time.monotonic() + 1
        return records


def _ago(milliseconds: int) -> int:
    return time.time_ns() // 1_000_000 - milliseconds


def _records(topic: str, entries: Sequence[tuple[bytes, dict[bytes, bytes]]]) -> list[Record]:
    return [
        Record(topic, position.decode(), _payload(fields), int(position.partition(b"-")[0]))
        for position, fields in entries
    ]


def _payload(fields: dict[bytes, Any]) -> bytes:
    """An entry with no `event` field is kept whole, so that its dead letter shows what was sent."""
    return fields.get(_FIELD) or orjson.dumps(
        {
            name.decode(errors="replace"): text.decode(errors="replace")
            for name, text in fields.items()
        }
    )
