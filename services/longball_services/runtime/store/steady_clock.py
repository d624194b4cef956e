"""The clock that ages things out. It follows Redis's, but it cannot jump.

Redis's own expiry follows the wall clock, so one wrong reading would erase everything.
"""

from datetime import UTC, datetime
from typing import Final

from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis

# An hour of running makes up for a day of being switched off.
TOP_SPEED: Final = 24
_SETBACK_MS: Final = 60_000


class SteadyClock:
    """Each process moves one of its own, so that more copies do not make time pass faster."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._ms: int | None = None

    async def tick(self, elapsed_s: float) -> int:
        """Move toward the wall clock, and return the earlier of the two, in milliseconds."""
        wall_ms = await redis_now_ms(self._redis)
        if self._ms is None:
            self._ms = int(await self._redis.get(keys.STEADY_CLOCK) or wall_ms)
        reach_ms = round(TOP_SPEED * elapsed_s * 1000)
        self._ms = min(max(wall_ms, self._ms - reach_ms), self._ms + reach_ms)
        await self._redis.set(keys.STEADY_CLOCK, self._ms)
        return min(self._ms, wall_ms)


async def steady_now(redis: Redis) -> datetime:
    """The time to judge by before deleting anything for its age."""
    wall_ms = await redis_now_ms(redis)
    steady_ms = int(await redis.get(keys.STEADY_CLOCK) or wall_ms)
    return datetime.fromtimestamp(min(steady_ms, wall_ms) / 1000, UTC)


async def time_before_setback(redis: Redis) -> datetime | None:
    """If the wall clock has just been set back by much, about what it would otherwise say."""
    steady_ms = int(await redis.get(keys.STEADY_CLOCK) or 0)
    if steady_ms - await redis_now_ms(redis) < _SETBACK_MS:
        return None
    return datetime.fromtimestamp(steady_ms / 1000, UTC)


async def redis_now_ms(redis: Redis) -> int:
    """Redis's own wall clock, which also numbers its streams' entries."""
    seconds, microseconds = await redis.time()
    return int(seconds * 1000 + microseconds // 1000)
