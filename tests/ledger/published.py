"""Made-up boards, published as the services publish them."""

from datetime import UTC, date, datetime, timedelta

from longball.events.log import FactLog
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball.times import iso
from longball_services.feeds.mlb.changes import news
from longball_services.feeds.mlb.game_feed import read_game_feed
from longball_services.runtime.projection.board_view import BoardView
from tests.feeds.made_game import MadeGame

START = datetime(2026, 4, 10, 23, tzinfo=UTC)


def at(minutes):
    return START + timedelta(minutes=minutes)


class PublishedGame(MadeGame):
    def __init__(self, game_pk=1, day=date(2026, 4, 10)):
        super().__init__(game_pk, day, START, at(-600))
        self.boards, self.updates, self.result = [], [], None
        self._facts, self._memory = FactLog(), None

    def publish(self, moment, *other_events, **overrides):
        """Read the feed as it now stands, and publish the board that follows."""
        events, self._memory = news(read_game_feed(self.body), self._memory)
        for event in [*events, *other_events]:
            self._facts.add(event)
            self.result = event if event.type == "game.completed" else self.result
        board = game_board(self._facts.facts(), bundled_ratings()) | overrides
        last = self.boards[-1] if self.boards else None
        if update := BoardView(redis=None).update(last, board, iso(moment), []):
            self.boards.append(board)
            self.updates.append(update)
        return board

    def run_its_course(self, home_runs=(), **overrides):
        self.publish(at(-600), **overrides)
        self.post_lineups(at(-180))
        self.publish(at(-180), **overrides)
        self.play(at(1), home_runs)
        self.change(at(170), "F")
        self.publish(at(170), **overrides)
        return self
