"""A game's board of hitters, which `lineups` and `environment` keep current between them."""

from collections.abc import Sequence
from operator import itemgetter
from typing import cast

from longball.documents.boards import Game, GameBoard
from longball.documents.updates import BoardUpdate, Cause
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.pregame.board import game_boards
from longball.pregame.ratings import Ratings, bundled_ratings
from longball_services.runtime.projection.revising import heading, revise
from longball_services.runtime.projection.view import KnownGame
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, SnapshotPart

# A player traded during a suspended game can appear for both sides.
_hitter_key = itemgetter("side", "batter_id")


class BoardView:
    name = "board"
    lists_dates = True
    reads_balls = False

    def __init__(self, redis: Redis) -> None:
        self._bundled_ratings = bundled_ratings()
        self._published = SnapshotPart(redis, "ratings", Ratings.from_bytes)
        self.bundled = Snapshot(self._bundled_ratings.through, ALWAYS_OUT)

    def key(self, game_id: str) -> str:
        return keys.game(game_id)

    def facts(self, fact_log: FactLog) -> GameFacts | None:
        return fact_log.facts()

    async def derive(self, games: Sequence[KnownGame], snapshot: Snapshot) -> list[GameBoard]:
        is_bundled = snapshot == self.bundled
        ratings = self._bundled_ratings if is_bundled else await self._published.of(snapshot)
        return game_boards([game.facts for game in games], ratings)

    def update(
        self, old: GameBoard | None, new: GameBoard, now: str, causes: list[Cause]
    ) -> BoardUpdate | None:
        revised = revise(old, new, old["hitters"] if old else [], new["hitters"], _hitter_key, now)
        if revised is None:
            return None
        changed, superseded = revised
        previous = {_hitter_key(row): row["probability"] for row in superseded}
        return {
            "type": "board",
            **heading(new, causes),
            "game": cast(Game, {name: value for name, value in new.items() if name != "hitters"}),
            "hitters": [
                {**row, "previous_probability": previous.pop(_hitter_key(row), None)}
                for row in changed
            ],
            "removed": [{"side": side, "batter_id": batter_id} for side, batter_id in previous],
        }
