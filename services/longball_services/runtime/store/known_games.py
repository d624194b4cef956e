"""Reading back what the running stack made a game's board from."""

import asyncio
from datetime import date
from typing import Final

from cachetools import LRUCache

from longball.documents.boards import DayBoard, Game
from longball.errors import LongballError
from longball.events.codec import EVENT
from longball.known_day import KnownDay, KnownGame
from longball.pregame.ratings import Ratings, bundled_ratings
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, SnapshotPart

_GAMES_KEPT: Final = 32


class KnownGames:
    """Keeps the games that were last asked for, until their events or ratings change."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._published = SnapshotPart(redis, "ratings", Ratings.from_bytes)
        self._kept: LRUCache[str, tuple[object, KnownGame]] = LRUCache(_GAMES_KEPT)

    async def on(self, board: DayBoard) -> KnownDay:
        games = [await self.of(game) for game in board["games"]]
        return KnownDay(date.fromisoformat(board["date"]), games)

    async def of(self, game: Game) -> KnownGame:
        game_id, snapshot_id = game["game_id"], game["ratings_snapshot"]
        version = snapshot_id, await self._redis.hget(keys.head("board", game_id), "token")
        if (kept := self._kept.get(game_id)) and kept[0] == version:
            return kept[1]
        stored = await self._redis.lrange(keys.facts("board", game_id), 0, -1)
        known = KnownGame(list(map(EVENT.validate_json, stored)), await self._ratings(snapshot_id))
        if known.log.facts() is None:
            raise LongballError(f"The stack no longer holds the events of game {game_id}.")
        self._kept[game_id] = version, known
        return known

    async def _ratings(self, snapshot_id: str) -> Ratings:
        snapshot = Snapshot.from_id(snapshot_id)
        if snapshot.published_at == ALWAYS_OUT:
            return await asyncio.to_thread(bundled_ratings)
        return await self._published.of(snapshot)
