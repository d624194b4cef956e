"""Where a day's games come from: the running stack, the history, or one look at MLB.

The commands and the front door both ask here, so that they give the same answer. Imports wait
until a source is chosen, since each source's take a noticeable time.
"""

import os
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, TypeVar

from longball.arguments import DateLike, as_date
from longball.day_board import baseball_day
from longball.documents.boards import DayBoard
from longball.errors import LongballError
from longball.home import history_dir, models_dir

if TYPE_CHECKING:
    from longball.events.models import Event
    from longball.history.store import History
    from longball.known_day import KnownDay
    from longball_services.runtime.context import Context
    from longball_services.runtime.settings import Settings

_DAYS_AHEAD: Final = {"yesterday": -1, "today": 0, "tomorrow": 1}
_T = TypeVar("_T")


def today() -> date:
    return baseball_day(datetime.now(UTC))


def day_named(given: DateLike | None) -> date | None:
    """A date, or `yesterday`, `today` or `tomorrow`. None stays None: the day being played."""
    if isinstance(given, str) and (ahead := _DAYS_AHEAD.get(given.strip().lower())) is not None:
        return today() + timedelta(ahead)
    return None if given is None else as_date(given)


@dataclass(frozen=True)
class Days:
    """The days that one home can know of. `warn` is told of whatever a day had to do without."""

    home: Path
    warn: Callable[[str], None]

    def board(self, day: date | None) -> DayBoard:
        """The running stack's if it has that day, and otherwise the predicted one."""
        return self._live_board(day) or self.predicted(day).board()

    def known(self, day: date | None) -> "KnownDay":
        """What `board` is made from."""
        if (live := self._live_board(day)) is None:
            return self.predicted(day)
        from longball_services.runtime.store.known_games import KnownGames

        return self._ask_stack(lambda context: KnownGames(context.redis).on(live))

    def predicted(self, day: date | None, morning: bool = False) -> "KnownDay":
        """With no servers: a past day from the history, and today or a later one from MLB."""
        from longball.flight.wall_files import load_walls
        from longball.history.store import History
        from longball.known_day import KnownDay, in_the_morning
        from longball.pregame.snapshots import ratings_before

        day, history = day or today(), History(history_dir(self.home)).snapshot()
        events = self._events(day, history)
        ratings = ratings_before(
            day, history, models_dir=models_dir(self.home), walls=load_walls(self.home)
        )
        return KnownDay.of(day, in_the_morning(events) if morning else events, ratings)

    def _events(self, day: date, history: "History") -> "list[Event]":
        from longball.replay import day_events

        # The history can only hold those of today's games that are over.
        if day < today() or (day > today() and _has_games(history, day)):
            return day_events(history, day, with_balls=False)
        from longball_services.feeds.http import FetchError
        from longball_services.feeds.once import read_day

        try:
            return _run(read_day(self._settings(), day, datetime.now(UTC), self.warn))
        except FetchError as error:
            problem = f"MLB could not be asked for the games of {day}: {error}."
            if not _has_games(history, day):
                raise LongballError(problem) from None
        self.warn(f"{problem} These are the ones in the history.")
        return day_events(history, day, with_balls=False)

    def _live_board(self, day: date | None) -> DayBoard | None:
        if not (os.environ.get("LONGBALL_REDIS_URL") or (self.home / "stack.json").exists()):
            return None
        from longball_services.runtime.process.discovery import with_running_stack
        from longball_services.runtime.store.boards import read_board

        if with_running_stack(self._settings()).redis_url is None:
            return None
        try:
            board = self._ask_stack(lambda stack: read_board(stack.redis, day, stack.clock.now()))
        except LongballError as error:
            self.warn(f"{str(error).rstrip('.')}. Going on without the running stack.")
            return None
        return board if board["games"] else None

    def _ask_stack(self, work: Callable[["Context"], Awaitable[_T]]) -> _T:
        from longball_services.runtime.client import ask
        from longball_services.runtime.process.discovery import with_running_stack

        return _run(ask(with_running_stack(self._settings()), work))

    def _settings(self) -> "Settings":
        from longball_services.runtime.settings import load_settings

        return load_settings().model_copy(update={"home": self.home})


def _has_games(history: "History", day: date) -> bool:
    return not history.games([day.year]).filter(date=day).collect().is_empty()


def _run(work: Coroutine[Any, Any, _T]) -> _T:
    """In a thread of its own, since a notebook's thread already has an event loop."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, work).result()
