"""A game's events in order of observation, filed so that the one that counts is quick to find."""

from bisect import bisect_left, bisect_right, insort
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from operator import itemgetter
from typing import Any, Final, Generic, NamedTuple, TypeVar

from longball.events import models
from longball.vocabulary import SIDES, Side, Source, Status

EARLIEST: Final = datetime.min.replace(tzinfo=UTC)
LATEST: Final = datetime.max.replace(tzinfo=UTC)

_STANDING: Final[dict[Source, int]] = {"operator": 0, "official": 1, "forecast": 2}
# A flood of events that cannot be true must not make every reading slow.
_MOST_PASSED_OVER: Final = 100
_observed_at: Final = itemgetter(0)
_E = TypeVar("_E", bound=models.Statement)


class Window(NamedTuple):
    after: datetime = EARLIEST
    until: datetime = LATEST


ALWAYS: Final = Window()


class Timeline(list[tuple[datetime, bytes, _E]]):
    """Sorted by time and then by content, so that the order of arrival leaves no trace."""

    def insert_in_order(self, entry: tuple[datetime, bytes, _E]) -> None:
        if not self or self[-1][0] < entry[0]:
            self.append(entry)
        else:
            insort(self, entry)

    def withdraw(self, observed_at: datetime, content: bytes) -> None:
        del self[bisect_left(self, (observed_at, content), key=itemgetter(0, 1))]

    def latest(self, window: Window = ALWAYS) -> _E | None:
        after, until = window
        count = len(self)
        if count and self[-1][0] > until:
            count = bisect_right(self, until, key=_observed_at)
        return self[count - 1][2] if count and self[count - 1][0] > after else None

    def earliest(self, after: datetime) -> _E | None:
        count = bisect_right(self, after, key=_observed_at)
        return self[count][2] if count < len(self) else None

    def newest_first(self, window: Window = ALWAYS) -> Iterator[_E]:
        count = bisect_right(self, window.until, key=_observed_at)
        for observed_at, _, event in reversed(self[max(0, count - _MOST_PASSED_OVER) : count]):
            if observed_at > window.after:
                yield event


class Sources(Generic[_E]):
    """A timeline for each source of one kind of fact."""

    def __init__(self) -> None:
        self.best_first: list[Timeline[_E]] = []
        self._by_rank: dict[tuple[bool, int, bool], Timeline[_E]] = {}

    def of(self, source: Source, reconstructed: bool, projected: bool = False) -> Timeline[_E]:
        """A reconstructed fact ranks just under its own kind seen in time."""
        rank = (projected, _STANDING[source], reconstructed)
        if rank not in self._by_rank:
            self._by_rank[rank] = Timeline()
            self.best_first = [self._by_rank[each] for each in sorted(self._by_rank)]
        return self._by_rank[rank]

    def latest(self, window: Window = ALWAYS) -> list[_E]:
        """The latest event from each source that has one, the highest source first."""
        return [event for line in self.best_first if (event := line.latest(window)) is not None]


class Timelines:
    """Every event of one game that has not been taken back."""

    def __init__(self) -> None:
        self.schedules: Sources[models.GameScheduled] = Sources()
        self.statuses: dict[Status, Timeline[models.GameStatusChanged]] = defaultdict(Timeline)
        self.results: Timeline[models.GameCompleted] = Timeline()
        self.lineups: dict[Side, Sources[models.LineupPosted]] = {side: Sources() for side in SIDES}
        self.rosters: dict[Side, Sources[models.RosterPosted]] = {side: Sources() for side in SIDES}
        self.weather: Sources[models.WeatherObserved] = Sources()
        self.roofs: Sources[models.RoofChanged] = Sources()
        self.park_factors: Sources[models.ParkRated] = Sources()
        self.balls: Timeline[models.BallsBatted] = Timeline()
        self.at_bats: dict[int, Timeline[models.BallsBatted]] = defaultdict(Timeline)
        self.listings: dict[Side, dict[int, Timeline[models.LineupPosted]]] = {
            side: defaultdict(Timeline) for side in SIDES
        }
        """For each hitter, the lineups that he is in."""
        self.linescores: Timeline[models.BallsBatted | models.GameStatusChanged] = Timeline()

    def places_of(self, event: models.Statement) -> list[Timeline[Any]]:
        """The timeline of the event's kind and source, and then any others that list it."""
        places: list[Timeline[Any]]
        match event.type:
            case "weather.observed":
                return [self.weather.of(event.source, event.reconstructed)]
            case "balls.batted":
                numbers = {ball.at_bat_number for ball in event.balls}
                places = [self.balls, *[self.at_bats[number] for number in numbers]]
                return [*places, self.linescores] if event.linescore else places
            case "lineup.posted":
                projected = event.status == "projected"
                line = self.lineups[event.side].of(event.source, event.reconstructed, projected)
                listed = () if event.reconstructed else event.batter_ids
                return [line, *map(self.listings[event.side].__getitem__, listed)]
            case "roof.changed":
                return [self.roofs.of(event.source, event.reconstructed)]
            case "roster.posted":
                return [self.rosters[event.side].of(event.source, event.reconstructed)]
            case "game.scheduled":
                return [self.schedules.of(event.source, event.reconstructed)]
            case "game.status_changed":
                places = [self.statuses[event.status]]
                return [*places, self.linescores] if event.linescore else places
            case "park.rated":
                return [self.park_factors.of("operator", event.reconstructed)]
            case "game.completed":
                return [self.results]
