"""Reading the published boards back out of Redis."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import cast

import orjson

from longball.day_board import baseball_day, day_board
from longball.day_results import with_result
from longball.documents.boards import GameBoard, LiveBoard
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.sources import read_freshness


async def stored_dates(redis: Redis) -> list[date]:
    return sorted(date.fromisoformat(day.decode()) for day in await redis.zrange(keys.DATES, 0, -1))


async def stored_game_ids(redis: Redis) -> list[str]:
    """The latest dates' games come first."""
    pipeline = redis.pipeline(transaction=False)
    for day in reversed(await stored_dates(redis)):
        pipeline.smembers(keys.games_on(day))
    return [game_id.decode() for game_ids in await pipeline.execute() for game_id in game_ids]


async def read_games(redis: Redis, day: date) -> list[GameBoard]:
    names = [keys.game(game_id.decode()) for game_id in await redis.smembers(keys.games_on(day))]
    return [orjson.loads(stored) for stored in (await redis.mget(names) if names else ()) if stored]


async def with_results(redis: Redis, boards: Sequence[GameBoard]) -> list[GameBoard]:
    names = [keys.contacts(board["game_id"]) for board in boards]
    stored = await redis.mget(names) if names else ()
    return [
        with_result(board, orjson.loads(balls) if balls else None)
        for board, balls in zip(boards, stored, strict=True)
    ]


async def current_day(redis: Redis, now: datetime) -> date:
    """The baseball day being played or, if it has no games here, the nearest day that has."""
    today = baseball_day(now)
    days = await stored_dates(redis)
    return max((day for day in days if day <= today), default=min(days, default=today))


async def read_board(redis: Redis, day: date | None, now: datetime) -> LiveBoard:
    day = day or await current_day(redis, now)
    board = day_board(day, await with_results(redis, await read_games(redis, day)))
    return cast(LiveBoard, {**board, **await read_freshness(redis, now)})
