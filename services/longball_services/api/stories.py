"""Each game's story, read from its stored updates when somebody asks.

Comparing boards here costs the services that publish them nothing. Each update is read once.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

import orjson
from cachetools import LRUCache

from longball.story.game import GameStory
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.connection import Redis

_REVISIONS_KEPT: Final = 5000  # about two weeks of usual games


@dataclass
class _Reading:
    story: GameStory = field(default_factory=GameStory)
    position: bytes = b""
    """Of the last update that was read."""


class Stories:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._readings: LRUCache[str, _Reading] = LRUCache(
            _REVISIONS_KEPT, lambda reading: 1 + len(reading.story.moves())
        )
        self._one_reader = asyncio.Lock()

    async def of(self, game_ids: Iterable[str]) -> dict[str, GameStory]:
        """Up to date, and shared by all who ask, so not to be changed."""
        pipeline = self._redis.pipeline(transaction=False)
        for game_id in (wanted := sorted(game_ids)):
            pipeline.lindex(keys.revisions("board", game_id), -1)
        stories = {}
        for game_id, latest in zip(wanted, await pipeline.execute(), strict=True):
            reading = self._readings.get(game_id)
            if reading is None or reading.position != latest:
                async with self._one_reader:
                    reading = await self._catch_up(game_id)
            stories[game_id] = reading.story
        return stories

    async def _catch_up(self, game_id: str) -> _Reading:
        unread = await self._redis.lrange(keys.revisions("board", game_id), 0, -1)
        reading = self._readings.get(game_id)
        if reading and reading.position in unread:
            unread = unread[unread.index(reading.position) + 1 :]
        else:  # it is new to us, we are far behind, or Redis has lost what we read
            reading = _Reading()
        pipeline = self._redis.pipeline(transaction=False)
        for position in unread:
            pipeline.xrange(keys.UPDATES, position, position)
        for position, entries in zip(unread, await pipeline.execute(), strict=True):
            for _, fields in entries:
                reading.story.add(orjson.loads(fields[updates.FIELD]))
            reading.position = position
        self._readings[game_id] = reading
        return reading
