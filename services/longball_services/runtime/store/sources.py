"""Whether the board is current: how its outside sources and its own consumers are faring."""

from datetime import datetime
from typing import Final

import orjson

from longball.documents.boards import Freshness, SourceHealth, StalledService
from longball.times import iso
from longball_services.runtime.context import Context
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.losses import read_losses

CONSUMERS: Final = ("environment", "ledger", "lineups", "xwoba")
_STALLED_AFTER_S: Final = 15
# Beside each consumer's last sign of progress, the same hash holds these two.
_BEGAN: Final = b"stack-began"
_UNRECORDED: Final = b"stack-unrecorded"


async def report(
    context: Context,
    name: str,
    *,
    last_ok_at: datetime | None,
    stale_after_s: float,
    error: str | None = None,
) -> None:
    """The source turns stale `stale_after_s` past `last_ok_at`, even if its feed has died.

    `error` is shown to anyone who can see the board, so it must hold no secret.
    """
    health = {
        "last_ok_at": iso(last_ok_at) if last_ok_at else None,
        "stale_after_s": stale_after_s,
        "error": error,
    }
    await context.redis.hset(keys.SOURCES, name, orjson.dumps(health))


async def read_sources(redis: Redis, now: datetime) -> list[SourceHealth]:
    sources: list[SourceHealth] = []
    for name, stored in sorted((await redis.hgetall(keys.SOURCES)).items()):
        health = orjson.loads(stored)
        last_ok_at, stale_after_s = health["last_ok_at"], health["stale_after_s"]
        sources.append(
            {
                "name": name.decode(),
                "stale": not last_ok_at or _seconds_since(last_ok_at, now) > stale_after_s,
                "last_ok_at": last_ok_at,
                "stale_after_s": stale_after_s,
                "error": health["error"],
            }
        )
    return sources


async def forget_sources(redis: Redis, oldest_ms: int) -> None:
    """Drop those that have not answered since then. One that is still in use reports again."""
    for name, stored in (await redis.hgetall(keys.SOURCES)).items():
        last_ok_at = orjson.loads(stored)["last_ok_at"]
        if last_ok_at and datetime.fromisoformat(last_ok_at).timestamp() * 1000 < oldest_ms:
            await redis.hdel(keys.SOURCES, name)


async def expect_consumers(context: Context, recorded: bool) -> None:
    """From the first call by any service, a consumer that never starts counts as stalled.

    A demo or a replay is not `recorded`, and so has no ledger to wait for.
    """
    await context.redis.hsetnx(keys.KEPT_UP, _BEGAN, iso(context.clock.now()))
    if not recorded:
        await context.redis.hsetnx(keys.KEPT_UP, _UNRECORDED, 1)


async def read_stalled(redis: Redis, now: datetime) -> list[StalledService]:
    pipeline = redis.pipeline(transaction=False)
    pipeline.hgetall(keys.KEPT_UP)
    pipeline.mget([keys.halted(name) for name in CONSUMERS])
    kept_up, halts = await pipeline.execute()
    stalled: list[StalledService] = []
    for name, halt in zip(CONSUMERS, halts, strict=True):
        last_ok_at = kept_up.get(name.encode(), b"").decode() or None
        awaited = name != "ledger" or _UNRECORDED not in kept_up
        since = last_ok_at or (awaited and kept_up.get(_BEGAN, b"").decode())
        if halt:
            reason = halt.decode()
        # A time in the future was written under a clock that has since been put right.
        elif since and abs(_seconds_since(since, now)) > _STALLED_AFTER_S:
            reason = "has stopped handling events" if last_ok_at else "has not started"
        else:
            continue
        stalled.append({"name": name, "last_ok_at": last_ok_at, "reason": reason})
    return stalled


async def read_freshness(redis: Redis, now: datetime) -> Freshness:
    """A service is listed only once it has stalled, so this holds still while all is well."""
    sources, stalled = await read_sources(redis, now), await read_stalled(redis, now)
    return {
        "stale": bool(stalled) or any(source["stale"] for source in sources),
        "sources": sources,
        "stalled": stalled,
        "losses": await read_losses(redis, now),
    }


def _seconds_since(moment: str, now: datetime) -> float:
    return (now - datetime.fromisoformat(moment)).total_seconds()
