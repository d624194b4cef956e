"""Telling the operator that something was lost, and asking the producers to make it good."""

from datetime import UTC, datetime, timedelta
from typing import Final

import structlog

from longball.documents.boards import Loss
from longball.times import iso
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis

_SHOWN_FOR: Final = timedelta(hours=24)
_KEPT: Final = 20
log = structlog.get_logger()


async def report_loss(redis: Redis, what: str) -> None:
    """`what` is one sentence. Anyone who can see the board is shown it, so it holds no secret."""
    log.error("something was lost", what=what)
    seconds, microseconds = await redis.time()
    pipeline = redis.pipeline()
    pipeline.zadd(keys.LOSSES, {what: seconds + microseconds / 1e6})
    pipeline.zremrangebyrank(keys.LOSSES, 0, -_KEPT - 1)
    await pipeline.execute()


async def read_losses(redis: Redis, now: datetime) -> list[Loss]:
    """Those of the last day, oldest first."""
    since = (now - _SHOWN_FOR).timestamp()
    return [
        {"noticed_at": iso(datetime.fromtimestamp(at, UTC)), "what": what.decode()}
        for what, at in await redis.zrangebyscore(keys.LOSSES, since, "+inf", withscores=True)
    ]


async def ask_for_resend(redis: Redis) -> None:
    """Make the feed forget what it has sent, and begin a new epoch, which producers watch for."""
    memories = [key async for key in redis.scan_iter(keys.published("*", "*"), count=1000)]
    await redis.unlink(*memories, keys.EPOCH)
