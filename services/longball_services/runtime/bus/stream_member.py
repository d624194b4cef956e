"""One member of a consumer group on the embedded bus."""

import math
import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any, Final

import orjson
from redis import ResponseError

from longball_services.runtime.bus.base import MAX_BATCH, REDELIVER_AFTER_S, Record
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.losses import ask_for_resend, report_loss
from longball_services.runtime.store.steady_clock import redis_now_ms
from longball_services.runtime.store.updates import order

FIELD: Final = b"event"
_BLOCK_MS: Final = 1000
_MEMBER_GONE_MS: Final = 3_600_000
_FIRST: Final = b"0-0"


class Member:
    def __init__(self, redis: Redis, group: str, topics: Sequence[str]) -> None:
        self._redis = redis
        self._group = group
        self._topics = topics
        self._name = secrets.token_hex(6)
        self._joined_ms: int | None = None
        self._first_taken_ms = 0
        self._next_reclaim = -math.inf
        self._cursors = dict.fromkeys(topics, _FIRST)
        # At first it takes over all that is pending, whose age a jump of the clock may have
        # falsified. Taking over from a member that is only slow does no harm.
        self._abandoned_ms = 0
        self.finished: list[Record] = []

    async def join(self) -> None:
        joined = await self._redis.smembers(keys.topics_joined(self._group))
        for topic in self._topics:
            try:
                await self._redis.xgroup_create(topic, self._group, id="0", mkstream=True)
            except ResponseError as error:
                if "BUSYGROUP" not in str(error):
                    raise
            else:
                if topic.encode() in joined:
                    await self._lost(f"The stream {topic} was deleted, with the events in it.")
                elif await self._was_emptied():  # the new epoch has told the producers
                    await report_loss(self._redis, "Redis has lost the events that it held.")
            for other in await self._redis.xinfo_consumers(topic, self._group):
                if not other["pending"] and other["idle"] > _MEMBER_GONE_MS:
                    await self._redis.xgroup_delconsumer(topic, self._group, other["name"])
        await self._redis.sadd(keys.topics_joined(self._group), *self._topics)
        self._joined_ms, self._first_taken_ms = await redis_now_ms(self._redis), 0

    async def _was_emptied(self) -> bool:
        """Mending a damaged file can cost a young group and keep the events. That is told apart."""
        if self._joined_ms is None:
            return False
        until = str(max(self._joined_ms, self._first_taken_ms))
        return not any([await self._redis.xrange(each, "-", until, 1) for each in self._topics])

    async def _check_nothing_was_cut(self, topic: str) -> None:
        stream = await self._redis.xinfo_stream(topic)
        cut = stream.get("entries-added", 0) - stream["length"]
        first = order(stream["first-entry"][0].decode()) if stream["length"] else (math.inf, 0)
        for info in await self._redis.xinfo_groups(topic):
            last, read = info["last-delivered-id"], info.get("entries-read")
            # Redis may undercount what was read once it has restarted. But our own trimming
            # leaves a group's last entry in place, so look for that too.
            is_adrift = last != stream["last-generated-id"] and order(last.decode()) < first
            if info["name"] == self._group.encode() and is_adrift and (read or cut) < cut:
                await self._lost(f"The stream {topic} was cut before {self._group} had read it.")
                await self._redis.xgroup_setid(topic, self._group, last, cut)

    async def _lost(self, what: str) -> None:
        await report_loss(self._redis, what)
        await ask_for_resend(self._redis)

    async def take(self) -> list[Record]:
        """Acknowledge what was finished, then wait a moment for more."""
        try:
            records = await self._reclaim() or await self._read_new()
        except ResponseError:
            await self.join()  # the group has gone with its stream
            raise
        if records and not self._first_taken_ms:
            self._first_taken_ms = records[0].sent_at_ms
        return records

    async def _after_acknowledging(self, ask: Callable[[Any], object]) -> list[Any]:
        """In one round trip, which is also one write to disk."""
        pipeline = self._redis.pipeline(transaction=False)
        topics = {record.topic for record in self.finished}
        for topic in topics:
            positions = [record.position for record in self.finished if record.topic == topic]
            pipeline.xack(topic, self._group, *positions)
        ask(pipeline)
        answers: list[Any] = await pipeline.execute()
        self.finished = []
        return answers[len(topics) :]

    async def _read_new(self) -> list[Record]:
        unread = dict.fromkeys(self._topics, ">")
        (streams,) = await self._after_acknowledging(
            lambda pipeline: pipeline.xreadgroup(
                self._group, self._name, unread, MAX_BATCH, _BLOCK_MS
            )
        )
        return [record for topic, new in streams for record in records_in(topic.decode(), new)]

    async def _reclaim(self) -> list[Record]:
        """What a member took and did not finish, whether it has died or is this one."""
        if time.monotonic() < self._next_reclaim:
            return []
        if time.monotonic() > self._next_reclaim + REDELIVER_AFTER_S:  # we have been away
            for topic in self._topics:
                await self._check_nothing_was_cut(topic)
        claims = await self._after_acknowledging(
            lambda pipeline: [
                pipeline.xautoclaim(
                    topic, self._group, self._name, self._abandoned_ms, cursor, MAX_BATCH
                )
                for topic, cursor in self._cursors.items()
            ]
        )
        by_topic = dict(zip(self._topics, claims, strict=True))
        self._cursors = {topic: claim[0] for topic, claim in by_topic.items()}
        if set(self._cursors.values()) == {_FIRST}:
            self._abandoned_ms = REDELIVER_AFTER_S * 1000
            self._next_reclaim = time.monotonic() + 1
        return [
            record for topic, claim in by_topic.items() for record in records_in(topic, claim[1])
        ]


def records_in(topic: str, entries: Sequence[tuple[bytes, dict[bytes, bytes]]]) -> list[Record]:
    return [
        Record(topic, position.decode(), _payload(fields), int(position.partition(b"-")[0]))
        for position, fields in entries
    ]


def _payload(fields: dict[bytes, Any]) -> bytes:
    """An entry with no `event` field is kept whole, so that its dead letter shows what was sent."""
    return fields.get(FIELD) or orjson.dumps(
        {
            name.decode(errors="replace"): text.decode(errors="replace")
            for name, text in fields.items()
        }
    )
