"""One game's events, and the rules that turn them into facts whatever order they came in."""

from bisect import bisect_right, insort
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any, Final, TypeVar, get_args

from longball.events import merging
from longball.events.codec import InvalidEventError, encode
from longball.events.facts import GameFacts, TeamFacts
from longball.events.models import (
    BallsBatted,
    BattedBall,
    Event,
    GameScheduled,
    Linescore,
    LineupPosted,
    ParkRated,
    RoofChanged,
    RosterPosted,
    WeatherObserved,
)
from longball.vocabulary import IN_PLAY, Side, Status

MAX_EVENTS_PER_GAME: Final = 50_000

_EARLIEST: Final = datetime.min.replace(tzinfo=UTC)
_LATEST: Final = datetime.max.replace(tzinfo=UTC)
_UNDER_WAY: Final[tuple[Status, ...]] = ("started", "suspended", "final")
_STANDING: Final = {"operator": 0, "official": 1, "confirmed": 1, "forecast": 2, "projected": 2}
# Best first. A reconstructed fact ranks just under its own kind seen in time.
_RANKS: Final = [(standing, late) for standing in range(3) for late in (False, True)]

_E = TypeVar("_E")
_Entry = tuple[datetime, bytes, Any]  # sorted by time, then by content


@dataclass(frozen=True, slots=True)
class _Window:
    after: datetime = _EARLIEST
    until: datetime = _LATEST

    def latest(self, timeline: list[_Entry]) -> Any:
        count = bisect_right(timeline, self.until, key=itemgetter(0))
        return timeline[count - 1][2] if count and timeline[count - 1][0] > self.after else None


class FactLog:
    """Keeps every event, since a late first pitch can make an older one the one that counts.

    Reading the facts costs the same however many events there are.
    """

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._seen: set[bytes] = set()
        self._timelines: defaultdict[object, list[_Entry]] = defaultdict(list)
        self._listings: dict[Side, defaultdict[int, list[_Entry]]] = {
            "away": defaultdict(list),
            "home": defaultdict(list),
        }
        self._balls: dict[int, _Entry] = {}
        # Weather and balls are most of the events, and change none of the other facts.
        self._settled: dict[bool, tuple[GameFacts, _Window] | None] = {}
        for event in events:
            self.add(event)

    def __len__(self) -> int:
        return len(self._seen)

    def add(self, event: Event) -> bytes | None:
        """Returns the event's canonical bytes, or None if the log had no need of it."""
        if event.type == "game.completed" or (content := encode(event)) in self._seen:
            return None
        if len(self._seen) >= MAX_EVENTS_PER_GAME:
            raise InvalidEventError(f"the game is past the limit of {MAX_EVENTS_PER_GAME:,} events")
        self._seen.add(content)
        entry = (event.observed_at, content, event)
        if event.type not in ("weather.observed", "roof.changed", "balls.batted"):
            self._settled.clear()
        if event.type == "balls.batted":
            self._upsert_balls(event, content)
        elif event.type == "game.status_changed":
            insort(self._timelines[event.status], entry)
        else:
            fields = vars(event)
            origin = fields.get("source") or fields.get("status", "official")
            rank = (_STANDING[origin], event.reconstructed)
            insort(self._timelines[type(event), fields.get("side"), rank], entry)
        if getattr(event, "linescore", None):
            insort(self._timelines[Linescore], entry)
        if event.type == "lineup.posted" and not event.reconstructed:
            for batter_id in event.batter_ids:
                insort(self._listings[event.side][batter_id], entry)
        return content

    def facts(self) -> GameFacts | None:
        """What was known at first pitch, or by now if there has been none. None if unscheduled."""
        return self._facts(freeze=True)

    def latest_facts(self) -> GameFacts | None:
        """The same without the freeze, for what happens during the game."""
        return self._facts(freeze=False)

    @property
    def saw_balls(self) -> bool:
        return bool(self._balls)

    def balls(self) -> list[BattedBall]:
        """Each at-bat's latest ball in play, in order."""
        balls = (self._balls[number][2] for number in sorted(self._balls))
        return [ball for ball in balls if ball.outcome is None or ball.outcome in IN_PLAY]

    def linescore(self) -> Linescore | None:
        """The latest score and inning that any event gave."""
        event = _Window().latest(self._timelines[Linescore])
        return event.linescore if event else None

    def _upsert_balls(self, event: BallsBatted, content: bytes) -> None:
        for ball in event.balls:
            known = self._balls.get(ball.at_bat_number)
            if known is None or known[:2] <= (event.observed_at, content):
                self._balls[ball.at_bat_number] = (event.observed_at, content, ball)

    def _facts(self, freeze: bool) -> GameFacts | None:
        if freeze not in self._settled:
            self._settled[freeze] = self._all_but_conditions(freeze)
        if (settled := self._settled[freeze]) is None:
            return None
        facts, window = settled
        merge = merging.Merge()
        conditions = merge.conditions(
            self._best_first(WeatherObserved, window),
            self._best_first(RoofChanged, window),
            facts.park,
        )
        made_late = facts.made_late or merge.used_reconstructed
        return replace(facts, conditions=conditions, made_late=made_late)

    def _all_but_conditions(self, freeze: bool) -> tuple[GameFacts, _Window] | None:
        postponements = self._timelines["postponed"]
        postponed_at = postponements[-1][0] if postponements else _EARLIEST
        first_pitch_at = self._first_pitch(postponed_at)
        window = _Window(postponed_at, first_pitch_at if freeze and first_pitch_at else _LATEST)

        standing = self._best_first(GameScheduled, window)
        schedules = standing or self._best_first(GameScheduled, replace(window, after=_EARLIEST))
        scheduled_late = not schedules
        if scheduled_late:
            standing = schedules = self._best_first(GameScheduled, _Window())
        if not schedules:
            return None

        merge = merging.Merge()
        factors = self._best_first(ParkRated, window)
        facts = GameFacts(
            game_id=schedules[0].game_id,
            official_date=merge.first(schedules, "official_date"),
            starts_at=schedules[0].starts_at,
            start_time_tbd=bool(schedules[0].start_time_tbd),
            park=merge.park(schedules),
            away=self._team("away", schedules[0], standing, window, merge),
            home=self._team("home", schedules[0], standing, window, merge),
            day_night=merge.first(schedules, "day_night"),
            game_number=merge.first(schedules, "game_number") or 1,
            game_type=merge.first(schedules, "game_type") or "regular",
            left_park_factor=merge.first(factors, "left_factor"),
            right_park_factor=merge.first(factors, "right_factor"),
            status=self._status(under_way=first_pitch_at is not None),
            first_pitch_at=first_pitch_at,
            made_late=scheduled_late or merge.used_reconstructed,
            simulated=any(schedule.simulated for schedule in schedules),
        )
        return facts, window

    def _team(
        self,
        side: Side,
        game: GameScheduled,
        schedules: list[GameScheduled],
        window: _Window,
        merge: merging.Merge,
    ) -> TeamFacts:
        lineups = self._best_first(LineupPosted, window, side)
        lineup = merge.first(lineups, "batter_ids")
        listed = {
            batter: card
            for batter, times in self._listings[side].items()
            if (card := window.latest(times))
        }
        cards = (*listed.values(), *lineups[:1])
        return TeamFacts(
            team_id=getattr(game, side).team_id,
            starter=merge.starter(schedules, side),
            lineup=lineup,
            lineup_confirmed=bool(lineups) and lineups[0].status == "confirmed",
            ever_listed=frozenset(listed).union(lineup or ()),
            roster=merge.first(self._best_first(RosterPosted, window, side), "players"),
            listed_names={
                batter: name
                for card in cards
                if card.batter_names
                for batter, name in zip(card.batter_ids, card.batter_names, strict=True)
                if name
            },
        )

    def _best_first(self, kind: type[_E], window: _Window, side: Side | None = None) -> list[_E]:
        """The latest event from each source that has one, the highest source first."""
        timelines = (self._timelines.get((kind, side, rank)) for rank in _RANKS)
        return [event for line in timelines if line and (event := window.latest(line))]

    def _first_pitch(self, postponed_at: datetime) -> datetime | None:
        times = []
        for status in _UNDER_WAY:
            timeline = self._timelines[status]
            index = bisect_right(timeline, postponed_at, key=itemgetter(0))
            times += [entry[0] for entry in timeline[index : index + 1]]
        return min(times, default=None)

    def _status(self, under_way: bool) -> Status:
        """The latest; at the same instant, the one that comes later in a game's life."""
        latest: Status = "scheduled"
        latest_at = _EARLIEST
        for status in get_args(Status):
            timeline = self._timelines[status]
            if (
                timeline
                and timeline[-1][0] >= latest_at
                and not (under_way and status == "scheduled")
            ):
                latest, latest_at = status, timeline[-1][0]
        return latest
