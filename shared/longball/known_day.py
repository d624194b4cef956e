"""All that a day's board is made from, wherever it came from: each game's events and ratings."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from longball.day_board import day_board
from longball.documents.boards import DayBoard, GameBoard
from longball.events.facts import GameFacts
from longball.events.log import FactLog
from longball.events.models import Event
from longball.pregame.board import game_board, game_boards
from longball.pregame.ratings import Ratings


@dataclass(frozen=True, eq=False)
class KnownGame:
    """One game's events, among which is its `game.scheduled`."""

    events: Sequence[Event]
    ratings: Ratings

    @cached_property
    def log(self) -> FactLog:
        return FactLog(self.events)

    @property
    def facts(self) -> GameFacts:
        facts = self.log.facts()
        assert facts is not None
        return facts

    @cached_property
    def board(self) -> GameBoard:
        return game_board(self.facts, self.ratings)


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
        boards = []
        for ratings in {game.ratings for game in self.games}:
            facts = [game.facts for game in self.games if game.ratings is ratings]
            boards += game_boards(facts, ratings)
        return day_board(self.date, boards)


def in_the_morning(events: Iterable[Event]) -> list[Event]:
    """What is known before any lineup or weather: the schedule and the starting pitchers."""
    return [event for event in events if event.type == "game.scheduled"]
