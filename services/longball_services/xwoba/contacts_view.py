"""A game's scored balls in play, and their totals."""

from collections.abc import Hashable, Sequence
from datetime import date
from operator import itemgetter
from pathlib import Path
from typing import Final, cast

from cachetools import LRUCache

from longball.day_results import game_result
from longball.documents.contacts import Contact, GameContacts
from longball.documents.flights import ContactPark
from longball.documents.updates import Cause, ContactsUpdate
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.events.models import BattedBall
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls
from longball.xwoba.release import Release
from longball.xwoba.scoring import GameScorer
from longball.xwoba.season_state import SeasonState
from longball.xwoba.totals import totals
from longball_services.runtime.projection.revising import heading, revise
from longball_services.runtime.projection.view import KnownGame
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, SnapshotPart
from longball_services.runtime.walls import current_walls

_GAMES_REMEMBERED: Final = 32
_ball_key = itemgetter("at_bat_number")


class _Remembered:
    """One game in one setting, with every at-bat's ball and row: a new ball costs one score."""

    def __init__(self, scorer: GameScorer) -> None:
        self.scorer = scorer
        self.rows: dict[int, tuple[BattedBall, Contact]] = {}
        league_air = zip(scorer.outfields.parks, scorer.air_ft.tolist(), strict=True)
        self.park = ContactPark(
            venue_id=scorer.park.venue_id,
            name=scorer.park.name,
            wall_source=scorer.wall.source,
            wall_ft=[round(feet) for feet in scorer.wall.distance_ft.tolist()],
            air_ft=scorer.own_air_ft,
            league_air_ft={str(park.venue_id): air_ft for park, air_ft in league_air},
        )


class ContactsView:
    name = "contacts"
    lists_dates = False
    reads_balls = True
    bundled = Snapshot(date.min, ALWAYS_OUT)

    def __init__(self, redis: Redis, release: Release, home: Path | None = None) -> None:
        """`home` is where an operator's own walls are."""
        self._release = release
        self._home = home
        self._states = SnapshotPart(redis, "xwoba_map", SeasonState.from_bytes)
        self._games: LRUCache[Hashable, _Remembered] = LRUCache(_GAMES_REMEMBERED)

    def key(self, game_id: str) -> str:
        return keys.contacts(game_id)

    def facts(self, fact_log: FactLog) -> GameFacts | None:
        return fact_log.latest_facts() if fact_log.saw_balls or fact_log.linescore() else None

    async def derive(self, games: Sequence[KnownGame], snapshot: Snapshot) -> list[GameContacts]:
        state = None if snapshot == self.bundled else await self._states.of(snapshot)
        walls = current_walls(self._home) if self._home else bundled_walls()
        return [self._contacts(game, snapshot, state, walls) for game in games]

    def _contacts(
        self, game: KnownGame, snapshot: Snapshot, state: SeasonState | None, walls: Walls
    ) -> GameContacts:
        fact_log, facts = game
        scene = facts.official_date, facts.park, facts.conditions
        setting = facts.game_id, scene, facts.home.team_id, facts.away.team_id, snapshot, walls
        if (known := self._games.get(setting)) is None:
            scorer = GameScorer(self._release, *scene, state, walls)
            known = self._games[setting] = _Remembered(scorer)

        balls, rows, day = fact_log.balls(), known.rows, facts.official_date.isoformat()
        new = [ball for ball in balls if rows.get(ball.at_bat_number, (None,))[0] is not ball]
        is_number = facts.game_id.isdigit() and len(facts.game_id) < 16
        game_pk = int(facts.game_id) if is_number else None
        about = {"game_pk": game_pk, "date": day, "venue_id": facts.park.venue_id}
        for ball, score in zip(new, known.scorer(new), strict=True):
            team_id = getattr(facts, ball.side).team_id
            row = {**about, **ball.model_dump(), "team_id": team_id, **score}
            rows[ball.at_bat_number] = (ball, cast(Contact, row))

        contacts = [rows[ball.at_bat_number][1].copy() for ball in balls]
        return {
            "game_id": facts.game_id,
            "date": day,
            "simulated": facts.simulated,
            "score": fact_log.score(),
            "park": known.park,
            "contacts": contacts,
            "totals": totals(contacts),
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
