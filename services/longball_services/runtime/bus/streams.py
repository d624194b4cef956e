"""The embedded bus: a Redis stream for each topic, read by consumer groups."""

import itertools
import secrets
import time
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, Final

import orjson
from redis import RedisError, ResponseError

from longball_services.runtime.bus.base import (
    MAX_BATCH,
    REDELIVER_AFTER_S,
    Bus,
    Deliver,
    Outgoing,
    PartlySentError,
    Record,
)
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.connection import Redis, current_epoch
from longball_services.runtime.store.losses import ask_for_resend, report_loss

_FIELD: Final = b"event"
_BLOCK_MS: Final = 1000
_MEMBER_GONE_MS: Final = 3_600_000
_FIRST: Final = b"0-0"


class StreamsBus(Bus):
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def send(self, records: Sequence[Outgoing]) -> None:
        sent = 0
        try:
            while sent < len(records):
                pipeline = self._redis.pipeline(transaction=False)
                for topic, _, payload in records[sent : sent + MAX_BATCH]:
                    pipeline.xadd(topic, {_FIELD: payload})
                answers = await pipeline.execute(raise_on_error=False)
                stored = list(itertools.takewhile(lambda each: isinstance(each, bytes), answers))
                sent += len(stored)
                if len(stored) < len(answers):
                    raise answers[len(stored)]
        except RedisError as error:
            if sent:
                raise PartlySentError(sent, error) from error
            raise

    async def is_durable(self) -> bool:
        try:
            config = await self._redis.config_get("append*")
        except ResponseError:  # a hosted Redis may keep its settings to itself
            return False
        return (config.get("appendonly"), config.get("appendfsync")) == ("yes", "always")

    async def consume(
        self, group: str, topics: Sequence[str], deliver: Deliver, on_ready: Callable[[], None]
    ) -> None:
        member = _Member(self._redis, group, topics)
        await through_outages(member.join)
        on_ready()
        while True:
            if records := await through_outages(member.take):
                unfinished = await deliver(records)
                member.finished = list(set(records) - set(unfinished)) if unfinished else records

    async def read_all(self, topics: Sequence[str]) -> AsyncIterator[list[Record]]:
        for topic in topics:
            start = "-"
            while entries := await self._redis.xrange(topic, start, count=MAX_BATCH):
                records = _records(topic, entries)
                yield records
                start = f"({records[-1].position}"

    async def lag(self, group: str, topics: Sequence[str]) -> int:
        lag = 0
        for topic in topics:
            for info in await self._redis.xinfo_groups(topic):
                if info["name"] == group.encode():
                    unread = info.get("lag")
                    if unread is None:  # Redis stops counting once an entry has been deleted
                        after = b"(" + info["last-delivered-id"]
                        unread = len(await self._redis.xrange(topic, after, count=1))
                    lag += unread + info["pending"]
        return lag

    async def close(self) -> None:
        """The connection belongs to whoever opened it."""


class _Member:
    def __init__(self, redis: Redis, group: str, topics: Sequence[str]) -> None:
        self._redis = redis
        self._group = group
        self._topics = topics
        self._name = secrets.token_hex(6)
        self._epoch: str | None = None
        self._next_reclaim = 0.0
        self._cursors = dict.fromkeys(topics, _FIRST)
        # At first it takes over all that is pending, whose age a jump of the clock may have
        # falsified. Taking over from a member that is only slow does no harm.
        self._abandoned_ms = 0
        self.finished: list[Record] = []

    async def join(self) -> None:
        epoch = await current_epoch(self._redis)
        for topic in self._topics:
            try:
                await self._redis.xgroup_create(topic, self._group, id="0", mkstream=True)
            except ResponseError as error:
                if "BUSYGROUP" not in str(error):
                    raise
                await self._check_nothing_was_cut(topic)
            else:
                if self._epoch == epoch:
                    await self._lost(f"The stream {topic} was deleted, with the events in it.")
                elif self._epoch:  # the new epoch has told the producers already
                    await report_loss(self._redis, "Redis was emptied, with the events in it.")
            for other in await self._redis.xinfo_consumers(topic, self._group):
                if not other["pending"] and other["idle"] > _MEMBER_GONE_MS:
                    await self._redis.xgroup_delconsumer(topic, self._group, other["name"])
        self._epoch = await current_epoch(self._redis)

    async def _check_nothing_was_cut(self, topic: str) -> None:
        stream = await self._redis.xinfo_stream(topic)
        cut = stream.get("entries-added", 0) - stream["length"]
        for info in await self._redis.xinfo_groups(topic):
            read = info.get("entries-read")
            if info["name"] == self._group.encode() and read is not None and read < cut:
                await self._lost(f"The stream {topic} was cut before {self._group} had read it.")

    async def _lost(self, what: str) -> None:
        await report_loss(self._redis, what)
        await ask_for_resend(self._redis)

    async def take(self) -> list[Record]:
        """Acknowledge what was finished, then wait a moment for more."""
        try:
            return await self._reclaim() or await self._read_new()
        except ResponseError:
            await self.join()  # the group has gone with its stream
            raise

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
        return [record for topic, new in streams for record in _records(topic.decode(), new)]

    async def _reclaim(self) -> list[Record]:
        """What a member took and did not finish, whether it has died or is this one."""
        if time.monotonic() < self._next_reclaim:
            return []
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
        return [record for topic, claim in by_topic.items() for record in _records(topic, claim[1])]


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
