"""One game's events, which give the same facts whatever order they came in."""

from collections.abc import Iterable
from typing import Final, TypeVar

from longball.documents.results import Score
from longball.events.balls import Balls
from longball.events.codec import InvalidEventError, encode
from longball.events.facts import GameFacts
from longball.events.models import BattedBall, Event, GameScheduled, Linescore, Statement
from longball.events.reading import Reading, events_in_use, read_game, with_conditions, with_lineups
from longball.events.take_backs import TakeBacks, event_id, target_id
from longball.events.timelines import Timeline, Timelines
from longball.vocabulary import Side

MAX_EVENTS_PER_GAME: Final = 50_000
RESERVE_PER_KIND: Final = 1_000
"""A full game still takes this many events of each type, side and source."""

_E = TypeVar("_E", bound=Statement)


class FactLog:
    """Keeps every event, since a late first pitch or a take-back can make an older one count.

    Reading the facts costs the same however many events there are. Facts that have not changed
    are the same object as before.
    """

    def __init__(self, events: Iterable[Event] = ()) -> None:
        self._events: dict[bytes, Event] = {}
        self._lines = Timelines()
        self._balls = Balls(self._lines.at_bats)
        self._take_backs = TakeBacks()
        # Ids are only worked out once a game has a take-back, which few ever have.
        self._by_id: dict[str, tuple[bytes, Statement]] = {}
        self._withdrawn_schedules: Timeline[GameScheduled] = Timeline()
        # Each step of the reading, by whether first pitch freezes it.
        self._games: dict[bool, Reading | None] = {}
        self._with_lineups: dict[bool, Reading | None] = {}
        self._facts: dict[bool, GameFacts | None] = {}
        self.saw_balls = False
        """Some event had balls, even if it has since been taken back."""
        for event in events:
            self.add(event)

    def __len__(self) -> int:
        return len(self._events)

    def add(self, event: Event, *, stored: bool = False) -> bytes | None:
        """Returns the event's canonical bytes, or None if the log already had it.

        An event past the limit is refused with nothing changed, unless it is already `stored`.
        """
        if (content := encode(event)) in self._events:
            return None
        if len(self._events) >= MAX_EVENTS_PER_GAME and not stored:
            self._check_reserve(event)
        self._events[content] = event
        if event.type == "event.taken_back":
            self._take_back(event_id(event), target_id(event))
            return content
        if event.type in ("balls.batted", "game.completed"):
            self.saw_balls = True
        self._file(content, event)
        if self._take_backs:
            self._by_id[own_id := event_id(event)] = (content, event)
            if own_id in self._take_backs:
                self._withdraw(content, event)
        return content

    def facts(self) -> GameFacts | None:
        """What was known at first pitch, or by now if there has been none. None if unscheduled."""
        return self._read(freeze=True)

    def latest_facts(self) -> GameFacts | None:
        """The same without the freeze, for what happens during the game."""
        return self._read(freeze=False)

    def balls(self) -> list[BattedBall]:
        """Each at-bat's latest ball in play, in order."""
        reading = self._reading(freeze=False)
        return self._balls.in_order(reading.result if reading else None)

    def linescore(self) -> Linescore | None:
        """The latest score and inning that any event gave."""
        event = self._lines.linescores.latest()
        return event.linescore if event else None

    def score(self) -> Score | None:
        """The result's, if there is one that gives it, and otherwise the latest line score."""
        reading = self._reading(freeze=False)
        result = reading.result if reading else None
        if result and None not in (result.away.score, result.home.score):
            last = max(result.plate_appearances, key=lambda turn: turn.at_bat_number)
            return Score(
                away=result.away.score, home=result.home.score, inning=last.inning, half=None
            )
        if (line := self.linescore()) is None:
            return None
        return Score(away=line.away_score, home=line.home_score, inning=line.inning, half=line.half)

    def standing(self, kind: type[_E], side: Side | None = None) -> list[_E]:
        """The pregame events of this kind that `facts` draws on, the highest source first."""
        reading = self._reading(freeze=True)
        return [
            event
            for event in (events_in_use(self._lines, reading) if reading else ())
            if isinstance(event, kind) and getattr(event, "side", None) == side
        ]

    def events(self) -> list[Event]:
        """Every event, taken back or not, in order of observation."""
        in_order = sorted(self._events.items(), key=lambda item: (item[1].observed_at, item[0]))
        return [event for _, event in in_order]

    def is_taken_back(self, some_id: str) -> bool:
        return some_id in self._take_backs

    def _check_reserve(self, event: Event) -> None:
        if event.type == "event.taken_back":
            of_its_kind = len(self._take_backs)
        else:
            of_its_kind = len(self._lines.places_of(event)[0])
        if of_its_kind >= RESERVE_PER_KIND:
            raise InvalidEventError(
                f"the game is past the limit of {MAX_EVENTS_PER_GAME:,} events, and has "
                f"{of_its_kind:,} of this type, side and source"
            )

    def _take_back(self, own_id: str, target: str) -> None:
        if not self._take_backs:
            self._by_id = {
                event_id(event): (content, event)
                for content, event in self._events.items()
                if event.type != "event.taken_back"
            }
        if (changed := self._take_backs.add(own_id, target)) and changed in self._by_id:
            content, event = self._by_id[changed]
            if changed in self._take_backs:
                self._withdraw(content, event)
            else:
                self._file(content, event)

    def _file(self, content: bytes, event: Statement) -> None:
        entry = (event.observed_at, content, event)
        for line in self._lines.places_of(event):
            line.insert_in_order(entry)
        self._forget_readings(event)

    def _withdraw(self, content: bytes, event: Statement) -> None:
        for line in self._lines.places_of(event):
            line.withdraw(event.observed_at, content)
        if event.type == "game.scheduled":
            self._withdrawn_schedules.insert_in_order((event.observed_at, content, event))
        self._forget_readings(event)

    def _forget_readings(self, event: Statement) -> None:
        if event.type == "balls.batted":
            self._balls.changed.update([ball.at_bat_number for ball in event.balls])
            # A ball changes the facts only by bearing out a start that a `scheduled` disputes.
            statuses = self._lines.statuses
            starts, undoings = statuses["started"], statuses["scheduled"]
            if not (starts and undoings and undoings[-1][0] > starts[0][0]):
                return
        self._facts.clear()
        if event.type in ("weather.observed", "roof.changed"):
            return
        self._with_lineups.clear()
        games = self._games.values()
        if event.type != "lineup.posted" or not all(
            each and each.outlasts_lineups for each in games
        ):
            self._games.clear()

    def _reading(self, freeze: bool) -> Reading | None:
        if freeze not in self._with_lineups:
            if freeze not in self._games:
                self._games[freeze] = read_game(self._lines, self._withdrawn_schedules, freeze)
            game = self._games[freeze]
            self._with_lineups[freeze] = with_lineups(self._lines, game) if game else None
        return self._with_lineups[freeze]

    def _read(self, freeze: bool) -> GameFacts | None:
        if freeze not in self._facts:
            reading = self._reading(freeze)
            self._facts[freeze] = with_conditions(self._lines, reading) if reading else None
        return self._facts[freeze]
