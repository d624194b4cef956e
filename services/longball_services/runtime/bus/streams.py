"""The embedded bus: a Redis stream for each topic, read by consumer groups."""

import itertools
from collections.abc import AsyncIterator, Callable, Sequence

from redis import RedisError, ResponseError

from longball_services.runtime.bus.base import (
    MAX_BATCH,
    Bus,
    Deliver,
    Outgoing,
    PartlySentError,
    Record,
)
from longball_services.runtime.bus.stream_member import FIELD, Member, records_in
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.connection import Redis


class StreamsBus(Bus):
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def send(self, records: Sequence[Outgoing]) -> None:
        sent = 0
        try:
            while sent < len(records):
                pipeline = self._redis.pipeline(transaction=False)
                for topic, _, payload in records[sent : sent + MAX_BATCH]:
                    pipeline.xadd(topic, {FIELD: payload})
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
        member = Member(self._redis, group, topics)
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
                records = records_in(topic, entries)
                yield records
                start = f"({records[-1].position}"

    async def lag(self, group: str, topics: Sequence[str]) -> int:
        lag = 0
        for topic in topics:
            for info in await self._redis.xinfo_groups(topic):
                if info["name"] == group.encode():
                    # Redis's own count goes wrong for good once an unread entry has been deleted.
                    after = b"(" + info["last-delivered-id"]
                    if info.get("lag") != 0 and await self._redis.xrange(topic, after, count=1):
                        lag += info.get("lag") or 1
                    lag += info["pending"]
        return lag

    async def close(self) -> None:
        """The connection belongs to whoever opened it."""
