"""A game's scored balls in play, and their totals."""

from collections.abc import Hashable, Sequence
from datetime import date
from operator import itemgetter
from typing import Final, cast

from cachetools import LRUCache

from longball.day_results import game_result
from longball.documents.contacts import Contact, ContactTotals, GameContacts
from longball.documents.updates import Cause, ContactsUpdate
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.events.models import BattedBall
from longball.xwoba.release import Release
from longball.xwoba.scoring import SeasonMap, score_balls
from longball.xwoba.totals import totals
from longball_services.runtime.projection.revising import heading, revise
from longball_services.runtime.projection.view import KnownGame
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, SnapshotPart

_GAMES_REMEMBERED: Final = 32
_ball_key = itemgetter("at_bat_number")


class ContactsView:
    name = "contacts"
    lists_dates = False
    reads_balls = True
    bundled = Snapshot(date.min, ALWAYS_OUT)

    def __init__(self, redis: Redis, release: Release) -> None:
        self._release = release
        self._season_maps = SnapshotPart(
            redis,
            "xwoba_map",
            lambda stored: SeasonMap.from_json(stored.decode()) if stored else None,
        )
        # For each game and its conditions, every at-bat's ball and row: a new ball costs one score.
        self._scored: LRUCache[Hashable, dict[int, tuple[BattedBall, Contact]]] = LRUCache(
            _GAMES_REMEMBERED
        )

    def key(self, game_id: str) -> str:
        return keys.contacts(game_id)

    def facts(self, fact_log: FactLog) -> GameFacts | None:
        return fact_log.latest_facts() if fact_log.saw_balls or fact_log.linescore() else None

    async def derive(self, games: Sequence[KnownGame], snapshot: Snapshot) -> list[GameContacts]:
        season_map = None if snapshot == self.bundled else await self._season_maps.of(snapshot)
        return [self._contacts(game, snapshot, season_map) for game in games]

    def _contacts(
        self, game: KnownGame, snapshot: Snapshot, season_map: SeasonMap | None
    ) -> GameContacts:
        fact_log, facts = game
        setting = (
            facts.game_id,
            facts.official_date,
            facts.park.venue_id,
            facts.conditions,
            facts.home.team_id,
            facts.away.team_id,
            snapshot,
        )
        scored = self._scored.setdefault(setting, {})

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
            scored[ball.at_bat_number] = (ball, cast(Contact, row))

        contacts = [scored[ball.at_bat_number][1].copy() for ball in balls]
        return {
            "game_id": facts.game_id,
            "date": facts.official_date.isoformat(),
            "simulated": facts.simulated,
            "score": fact_log.score(),
            "contacts": contacts,
            "totals": cast(ContactTotals, totals(contacts)),
        }

    def update(
        self, old: GameContacts | None, new: GameContacts, now: str, causes: list[Cause]
    ) -> ContactsUpdate | None:
        revised = revise(old, new, old["contacts"] if old else [], new["contacts"], _ball_key, now)
        if revised is None:
            return None
        changed, superseded = revised
        return {
            "type": "contacts",
            **heading(new, causes),
            "contacts": changed,
            "removed": sorted(set(map(_ball_key, superseded)) - set(map(_ball_key, changed))),
            "totals": new["totals"],
            "result": game_result(new),
        }
