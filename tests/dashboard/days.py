"""A day of games for each test, in a stack that they all share."""

import asyncio
import itertools
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

from longball.events.models import GameScheduled
from longball.pregame.ratings import bundled_ratings
from longball.simulation.day import simulated_day
from longball_services.runtime.context import open_context
from tests.events import made
from tests.stack.servers import wait_for

_DATES = (date(2026, 4, 1) + timedelta(days) for days in itertools.count())


class Day:
    """Each is later than the last, and so becomes the day being played once it has a game."""

    def __init__(self, up, settings):
        self.up, self._settings = up, settings
        self.date = next(_DATES)
        self.game_id = f"{self.date:%m%d}"

    def next(self):
        return Day(self.up, self._settings)

    def address(self, view="board", query="", url=None):
        return f"{url or self.up.url}/#/{view}?date={self.date}{query}"

    def act(self, action):
        """Await `action(context)`, on another thread because Playwright has this one's loop."""

        async def connected():
            async with open_context("test", self._settings) as context:
                await action(context)

        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, connected()).result()

    def publish(self, *events, game_id=None):
        own = [event.model_copy(update={"game_id": game_id or self.game_id}) for event in events]
        self.act(lambda context: context.bus.publish(own))

    def board(self, ready=lambda board: board["hitters"]):
        return self.up.board(ready, date=str(self.date))

    def revise(self, *events, game_id=None):
        """Publish, and wait for the game's board to change."""

        def revision():
            return self.up.get(f"/api/v1/games/{game_id or self.game_id}").json().get("revision", 0)

        had = revision()
        self.publish(*events, game_id=game_id)
        wait_for(lambda: revision() > had, "a new revision")

    def scheduled(self, **fields):
        return made.scheduled(**{"official_date": self.date} | fields)

    def with_one_game(self, *events):
        """St. Louis at Chicago, whose lineup is confirmed."""
        self.publish(self.scheduled(), *events, made.lineup(-200))
        return self.board(
            lambda board: any(row["lineup_status"] == "confirmed" for row in board["hitters"])
        )

    def with_every_team(self):
        events = simulated_day(bundled_ratings(), self.date)
        games = [event for event in events if isinstance(event, GameScheduled)]
        self.act(lambda context: context.bus.publish(games))
        return self.board(lambda board: len(board["games"]) == len(games))
