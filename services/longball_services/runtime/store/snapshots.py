"""Dated, immutable ratings on their way through Redis, and which of them a game uses."""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import Final, Generic, Self, TypeVar

from cachetools import LRUCache

from longball.errors import LongballError
from longball.events.facts import GameFacts
from longball.times import iso
from longball_services.runtime.context import Context
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.steady_clock import steady_now

ALWAYS_OUT: Final = datetime(1871, 1, 1, tzinfo=UTC)
"""The publication time of what ships in the wheel."""

_NO_STAMP: Final = b"none"
_SNAPSHOTS_IN_MEMORY: Final = 3
_T = TypeVar("_T")


@dataclass(frozen=True, order=True)
class Snapshot:
    through: date
    published_at: datetime

    @cached_property
    def id(self) -> str:
        return f"{self.through}@{iso(self.published_at)}"

    @classmethod
    def from_id(cls, snapshot_id: str) -> Self:
        through, published_at = snapshot_id.split("@")
        return cls(date.fromisoformat(through), datetime.fromisoformat(published_at))


async def publish_snapshot(
    context: Context, snapshot: Snapshot, ratings: bytes, xwoba_map: str | bytes | None = None
) -> None:
    """Safe to repeat. To restore a snapshot, publish it with its first `published_at`."""
    # A snapshot outlives the games that use it, whose own keys last one retention.
    lifetime_ms = 2 * context.settings.retention_ms
    earlier, later = sorted([context.clock.now(), await steady_now(context.redis)])
    expired_at = earlier - timedelta(milliseconds=lifetime_ms)
    key = keys.ratings(snapshot.id)
    pipeline = context.redis.pipeline()
    pipeline.zrangebyscore(keys.RATINGS_INDEX, "-inf", expired_at.timestamp())
    pipeline.zremrangebyscore(keys.RATINGS_INDEX, "-inf", expired_at.timestamp())
    pipeline.hset(key, mapping={"ratings": ratings, "xwoba_map": xwoba_map or b""})
    pipeline.zadd(keys.RATINGS_INDEX, {snapshot.id: later.timestamp()})
    pipeline.set(keys.RATINGS_STAMP, secrets.token_hex(8))
    expired, *_ = await pipeline.execute()
    if gone := [keys.ratings(old.decode()) for old in expired if old.decode() != snapshot.id]:
        await context.redis.unlink(*gone)


async def read_catalog(redis: Redis) -> tuple[bytes, list[Snapshot]]:
    """The published snapshots, and a stamp that changes whenever they do."""
    pipeline = redis.pipeline()
    pipeline.get(keys.RATINGS_STAMP)
    pipeline.zrange(keys.RATINGS_INDEX, 0, -1)
    stamp, snapshot_ids = await pipeline.execute()
    return stamp or _NO_STAMP, [Snapshot.from_id(each.decode()) for each in snapshot_ids]


def choose(snapshots: Sequence[Snapshot], facts: GameFacts) -> Snapshot:
    """The newest from before the game's date; once it has begun, of those out by first pitch.

    This depends on the facts alone and not on when it is asked, so a rebuild chooses the same.
    """
    earlier = [each for each in snapshots if each.through < facts.official_date]
    began_at = facts.first_pitch_at
    in_time = [each for each in earlier if began_at is None or each.published_at <= began_at]
    return max(in_time or earlier, default=min(snapshots))


class SnapshotPart(Generic[_T]):
    """Fetches one field of a snapshot when it is first needed, and keeps the last few."""

    def __init__(self, redis: Redis, field: str, parse: Callable[[bytes], _T]) -> None:
        self._redis = redis
        self._field = field
        self._parse = parse
        self._kept: LRUCache[Snapshot, _T] = LRUCache(_SNAPSHOTS_IN_MEMORY)

    async def of(self, snapshot: Snapshot) -> _T:
        if snapshot not in self._kept:
            if (stored := await self._redis.hget(keys.ratings(snapshot.id), self._field)) is None:
                raise ConnectionError(f"the ratings {snapshot.id} have gone from Redis")
            try:
                self._kept[snapshot] = await asyncio.to_thread(self._parse, stored)
            except LongballError as error:  # an outage, since the event is not to blame
                raise ConnectionError(f"the ratings {snapshot.id}: {error}") from None
        return self._kept[snapshot]
