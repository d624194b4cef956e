"""How each outside source is faring, as the feeds report it and the board shows it."""

from datetime import datetime
from typing import Any

import orjson

from longball_services.runtime import keys
from longball_services.runtime.clock import iso
from longball_services.runtime.connection import Redis
from longball_services.runtime.context import Context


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
        last_ok_at = health["last_ok_at"]
        stale = (
            last_ok_at is None
            or (now - datetime.fromisoformat(last_ok_at)).total_seconds() > health["stale_after_s"]
        )
        sources.append({"name": name.decode(), "stale": stale, **health})
    return sources
