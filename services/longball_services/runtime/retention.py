"""Deleting what has outlived the retention, and nothing that someone still needs."""

import asyncio
from datetime import datetime
from typing import Final

import orjson

from longball.documents.boards import GameBoard
from longball_services.runtime.bus.base import TOPICS
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.sources import CONSUMERS, forget_sources
from longball_services.runtime.store.steady_clock import SteadyClock

_SWEEP_S: Final = 2
_GAMES_A_SWEEP: Final = 100

# Unless there has been news of the game since it was picked.
_FORGET_GAME: Final = """
local last_news, dates, games_on_date = unpack(KEYS, 1, 3)
local game_id, date, oldest_ms = unpack(ARGV)
if tonumber(redis.call('ZSCORE', last_news, game_id) or 0) > tonumber(oldest_ms) then return end
redis.call('ZREM', last_news, game_id)
redis.call('UNLINK', unpack(KEYS, 4))
redis.call('SREM', games_on_date, game_id)
if redis.call('EXISTS', games_on_date) == 0 then redis.call('ZREM', dates, date) end
"""


async def keep_sweeping(context: Context) -> None:
    redis, clock = context.redis, SteadyClock(context.redis)

    async def sweep_now() -> None:
        await sweep(redis, await clock.tick(_SWEEP_S), context.settings.retention_ms)

    await through_outages(lambda: adopt_expiring_games(redis))
    while True:
        await through_outages(sweep_now)
        await asyncio.sleep(_SWEEP_S)


async def sweep(redis: Redis, now_ms: int, retention_ms: int) -> None:
    oldest_ms = now_ms - retention_ms
    quiet = await redis.zrangebyscore(keys.LAST_NEWS, "-inf", oldest_ms, 0, _GAMES_A_SWEEP)
    for game_id in quiet:
        await _forget_if_past(redis, game_id.decode(), now_ms, oldest_ms)
    await _trim_topics(redis, oldest_ms)
    await updates.trim(redis, oldest_ms)
    await forget_sources(redis, oldest_ms)


async def _forget_if_past(redis: Redis, game_id: str, now_ms: int, oldest_ms: int) -> None:
    """A game lasts from its start or from its last event, whichever is later."""
    board: GameBoard | None = orjson.loads(await redis.get(keys.game(game_id)) or "null")
    starts_at_ms = datetime.fromisoformat(board["starts_at"]).timestamp() * 1000 if board else 0
    if starts_at_ms > oldest_ms:
        await redis.zadd(keys.LAST_NEWS, {game_id: min(starts_at_ms, now_ms)}, gt=True)
        return
    date = board["date"] if board else ""
    names = [keys.LAST_NEWS, keys.DATES, keys.games_on(date), *keys.of_game(game_id)]
    await redis.eval(_FORGET_GAME, len(names), *names, game_id, date, oldest_ms)


async def _trim_topics(redis: Redis, oldest_ms: int) -> None:
    """The embedded bus keeps an event, however old, until each of our consumers has finished it."""
    pipeline = redis.pipeline(transaction=False)
    for topic in TOPICS:
        pipeline.xread({topic: updates.BEGINNING}, count=1)
    for found in filter(None, await pipeline.execute()):
        ((topic, ((first, _),)),) = found
        if updates.order(first.decode()) >= (oldest_ms, 0):
            continue
        needed = [(oldest_ms, 0)]
        for group in await redis.xinfo_groups(topic):
            if group["name"].decode() in CONSUMERS:
                needed.append(updates.order(group["last-delivered-id"].decode()))
                if pending := (await redis.xpending(topic, group["name"]))["min"]:
                    needed.append(updates.order(pending.decode()))
        await redis.xtrim(topic, minid="{}-{}".format(*min(needed)), approximate=False)


async def adopt_expiring_games(redis: Redis) -> None:
    """Release 0.1 left its games for Redis to expire. They last one more retention from now."""
    seconds, _ = await redis.time()
    async for head in redis.scan_iter(keys.head("*", "*"), count=1000):
        if await redis.ttl(head) >= 0:
            game_id = head.decode().removeprefix(keys.head("", "")[:-1]).partition(":")[2]
            pipeline = redis.pipeline()
            pipeline.zadd(keys.LAST_NEWS, {game_id: seconds * 1000}, gt=True)
            for key in keys.of_game(game_id):
                pipeline.persist(key)
            await pipeline.execute()
    for date in await redis.zrange(keys.DATES, 0, -1):
        games = keys.games_on(date.decode())
        if not await redis.persist(games) and not await redis.exists(games):
            await redis.zrem(keys.DATES, date)
