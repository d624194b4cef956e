"""A game's scored balls in play, and their totals."""

from collections import OrderedDict
from collections.abc import Hashable
from datetime import date
from operator import itemgetter
from typing import Final

from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.events.models import BattedBall
from longball.xwoba.release import Release
from longball.xwoba.scoring import SeasonMap, score_balls
from longball.xwoba.totals import totals
from longball_services.runtime.projection.revising import Document, revise
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, SnapshotPart

_GAMES_REMEMBERED: Final = 32
_ball_key = itemgetter("at_bat_number")


class ContactsView:
    name = "contacts"
    lists_dates = False
    bundled = Snapshot(date.min, ALWAYS_OUT)

    def __init__(self, redis: Redis, release: Release) -> None:
        self._release = release
        self._season_maps = SnapshotPart(
            redis,
            "xwoba_map",
            lambda stored: SeasonMap.from_json(stored.decode()) if stored else None,
        )
        # For each game and its conditions, every at-bat's ball and row: a new ball costs one score.
        self._scored: OrderedDict[Hashable, dict[int, tuple[BattedBall, Document]]] = OrderedDict()

    def key(self, game_id: str) -> str:
        return keys.contacts(game_id)

    def facts(self, fact_log: FactLog) -> GameFacts | None:
        return fact_log.latest_facts() if fact_log.saw_balls else None

    async def derive(self, fact_log: FactLog, facts: GameFacts, snapshot: Snapshot) -> Document:
        season_map = None if snapshot == self.bundled else await self._season_maps.of(snapshot)
        setting = (
            facts.game_id,
            facts.official_date,
            facts.park.venue_id,
            facts.conditions,
            facts.home.team_id,
            facts.away.team_id,
            snapshot,
        )
        scored = self._scored[setting] = self._scored.pop(setting, {})
        if len(self._scored) > _GAMES_REMEMBERED:
            self._scored.popitem(last=False)

        balls = fact_log.balls()
        new = [ball for ball in balls if scored.get(ball.at_bat_number, (None,))[0] is not ball]
        scores = score_balls(
            self._release,
            new,
            game_date=facts.official_date,
            venue_id=facts.park.venue_id,
            conditions=facts.conditions,
            season_map=season_map,
        )
        game_pk = (
            int(facts.game_id) if facts.game_id.isdigit() and len(facts.game_id) < 16 else None
        )
        for ball, score in zip(new, scores, strict=True):
            team_id = getattr(facts, ball.side).team_id
            row = {"game_pk": game_pk, **ball.model_dump(), "team_id": team_id, **score}
            scored[ball.at_bat_number] = (ball, row)

        contacts = [dict(scored[ball.at_bat_number][1]) for ball in balls]
        return {
            "game_id": facts.game_id,
            "date": facts.official_date.isoformat(),
            "simulated": facts.simulated,
            "contacts": contacts,
            "totals": totals(contacts),
        }

    def changes(self, old: Document | None, new: Document, now: str) -> Document | None:
        if (revised := revise(old, new, "contacts", _ball_key, now)) is None:
            return None
        changed, superseded = revised
        removed = set(map(_ball_key, superseded)) - set(map(_ball_key, changed))
        return {"contacts": changed, "removed": sorted(removed), "totals": new["totals"]}
