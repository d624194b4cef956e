"""A game's board of hitters, which `lineups` and `environment` keep current between them."""

from operator import itemgetter

from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.pregame.board import game_board
from longball.pregame.ratings import Ratings, bundled_ratings
from longball_services.runtime.projection.revising import Document, revise
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, SnapshotPart

# A player traded during a suspended game can appear for both sides.
_hitter_key = itemgetter("side", "batter_id")


class BoardView:
    name = "board"
    lists_dates = True

    def __init__(self, redis: Redis) -> None:
        self._bundled_ratings = bundled_ratings()
        self._published = SnapshotPart(redis, "ratings", Ratings.from_bytes)
        self.bundled = Snapshot(self._bundled_ratings.through, ALWAYS_OUT)

    def key(self, game_id: str) -> str:
        return keys.game(game_id)

    def facts(self, fact_log: FactLog) -> GameFacts | None:
        return fact_log.facts()

    async def derive(self, fact_log: FactLog, facts: GameFacts, snapshot: Snapshot) -> Document:
        if snapshot == self.bundled:
            return game_board(facts, self._bundled_ratings)
        return game_board(facts, await self._published.of(snapshot))

    def changes(self, old: Document | None, new: Document, now: str) -> Document | None:
        if (revised := revise(old, new, "hitters", _hitter_key, now)) is None:
            return None
        changed, superseded = revised
        previous = {_hitter_key(row): row["probability"] for row in superseded}
        return {
            "game": {name: value for name, value in new.items() if name != "hitters"},
            "hitters": [
                dict(row, previous_probability=previous.pop(_hitter_key(row), None))
                for row in changed
            ],
            "removed": [{"side": side, "batter_id": batter_id} for side, batter_id in previous],
        }
