"""All that a day's board is made from, wherever it came from: each game's events and ratings."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from longball.day_board import day_board
from longball.documents.boards import DayBoard, GameBoard
from longball.events.log import FactLog
from longball.events.models import Event
from longball.pregame.board import game_board
from longball.pregame.ratings import Ratings


@dataclass(frozen=True, eq=False)
class KnownGame:
    """One game's events, among which is its `game.scheduled`."""

    events: Sequence[Event]
    ratings: Ratings

    @cached_property
    def log(self) -> FactLog:
        return FactLog(self.events)

    @cached_property
    def board(self) -> GameBoard:
        facts = self.log.facts()
        assert facts is not None
        return game_board(facts, self.ratings)


@dataclass(frozen=True)
class KnownDay:
    date: datetime.date
    games: Sequence[KnownGame]

    @classmethod
    def of(cls, day: datetime.date, events: Iterable[Event], ratings: Ratings) -> "KnownDay":
        """The games that these events put on that day."""
        by_game: dict[str, list[Event]] = {}
        for event in events:
            by_game.setdefault(event.game_id, []).append(event)
        games = [KnownGame(each, ratings) for each in by_game.values()]
        return cls(
            day,
            [game for game in games if (facts := game.log.facts()) and facts.official_date == day],
        )

    def board(self) -> DayBoard:
        return day_board(self.date, [game.board for game in self.games])


def in_the_morning(events: Iterable[Event]) -> list[Event]:
    """What is known before any lineup or weather: the schedule and the starting pitchers."""
    return [event for event in events if event.type == "game.scheduled"]
