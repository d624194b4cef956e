"""Whether the board is current: how its outside sources and its own consumers are faring."""

from datetime import datetime
from typing import Any, Final

import orjson

from longball_services.runtime.clock import iso
from longball_services.runtime.context import Context
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis

_BOARD_KEEPERS: Final = ("environment", "lineups")
_KEEPER_STALE_AFTER_S: Final = 15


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
    pipeline = context.redis.pipeline()
    pipeline.hset(keys.SOURCES, name, orjson.dumps(health))
    pipeline.pexpire(keys.SOURCES, context.settings.retention_ms)
    await pipeline.execute()


async def read_sources(redis: Redis, now: datetime) -> list[dict[str, Any]]:
    sources = []
    for name, stored in sorted((await redis.hgetall(keys.SOURCES)).items()):
        health = orjson.loads(stored)
        stale = _is_stale(health["last_ok_at"], health["stale_after_s"], now)
        sources.append({"name": name.decode(), "stale": stale, **health})
    return sources


async def read_freshness(redis: Redis, now: datetime) -> dict[str, Any]:
    """A service is listed only once it has stalled, so this holds still while all is well."""
    sources = await read_sources(redis, now)
    kept_up = zip(_BOARD_KEEPERS, await redis.hmget(keys.KEPT_UP, _BOARD_KEEPERS), strict=True)
    stalled = [
        {"name": name, "last_ok_at": at.decode()}
        for name, at in kept_up
        if at and _is_stale(at.decode(), _KEEPER_STALE_AFTER_S, now)
    ]
    stale = bool(stalled) or any(source["stale"] for source in sources)
    return {"stale": stale, "sources": sources, "stalled": stalled}


def _is_stale(last_ok_at: str | None, after_s: float, now: datetime) -> bool:
    return not last_ok_at or (now - datetime.fromisoformat(last_ok_at)).total_seconds() > after_s
