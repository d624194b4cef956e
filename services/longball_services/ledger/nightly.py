"""Extending the history with finished games, and publishing the ratings that follow from it."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import date, datetime, timedelta
from typing import Final

import structlog

from longball.day_board import baseball_day
from longball.history.importing import await_games
from longball.history.overview import gaps
from longball.history.store import History
from longball.pregame.ratings import bundled_ratings
from longball.record.missed_results import results_in
from longball.record.store import Ledger
from longball.record.to_history import owe_missing_games, update_history
from longball_services.ledger.attempts import attempt
from longball_services.ledger.keeper import Keeper
from longball_services.ledger.ratings import RatingsPublisher
from longball_services.runtime.context import Context

CatchUp = Callable[[date, date], Awaitable[object]]
"""Downloads what the history lacks from the first date to the last, inclusive."""

_DAY: Final = timedelta(days=1)
_GLANCE_S: Final = 5
_CHECK_RATINGS_AFTER: Final = timedelta(minutes=1)
_REFRESH_AFTER: Final = timedelta(minutes=30)
log = structlog.get_logger()


class Nightly:
    def __init__(
        self, context: Context, keeper: Keeper, ratings: RatingsPublisher, catch_up: CatchUp | None
    ) -> None:
        self._context = context
        self._keeper = keeper
        self._ratings = ratings
        self._catch_up = catch_up
        self._history = History(context.settings.history_dir)
        self._gaps: list[str] = []

    async def run(self) -> None:
        """Refresh at the start, as the day turns, and half-hourly for late games and imports."""
        clock = self._context.clock
        refreshed_at: datetime | None = None
        checked_at = clock.now()
        while True:
            now = clock.now()
            today = baseball_day(now)
            await attempt("add finished games to the history", self._add_results(today))
            # The clock may also have been set back.
            if (
                not refreshed_at
                or baseball_day(refreshed_at) != today
                or abs(now - refreshed_at) > _REFRESH_AFTER
            ):
                refreshed_at = now
                await attempt("bring the ratings up to date", self._refresh(today))
                await attempt("grade missed games", self._grade_missed(today))
            if abs(now - checked_at) > _CHECK_RATINGS_AFTER:
                checked_at = now
                await attempt("check the published ratings", self._ratings.publish_saved())
            await clock.sleep(_GLANCE_S)

    async def _add_results(self, today: date) -> None:
        if await self._keeper.call(self._update_history):
            await self._ratings.publish_new(today, corrected=True)

    def _update_history(self, ledger: Ledger) -> bool:
        return update_history(ledger.dir, self._history)

    async def _grade_missed(self, today: date) -> None:
        if boards := await self._keeper.call(Ledger.without_results, today - _DAY):
            found = results_in(self._history, [board["game_id"] for board in boards])
            for result in await asyncio.to_thread(list, found):
                await self._keeper.call(Ledger.add_result, result, in_history=True)

    async def _await_results(self, today: date) -> None:
        """A suspended game may not end for weeks, so its date does not wait."""
        awaited = {
            board["game_id"]: date.fromisoformat(board["date"])
            for board in await self._keeper.call(Ledger.without_results, today)
            if board["status"] not in ("suspended", "postponed", "cancelled")
        }
        await asyncio.to_thread(await_games, self._history, awaited)

    async def _refresh(self, today: date) -> None:
        await self._keeper.call(lambda ledger: owe_missing_games(ledger.dir, self._history))
        await self._add_results(today)
        await self._await_results(today)
        await self._ratings.publish_new(today)  # first, as downloads may take long or fail
        # Not from the ratings' own last day: they can be past a season or a game that is owed.
        owed = bundled_ratings().through + _DAY, today - _DAY
        if self._catch_up:
            before = self._history.version()
            await attempt("download what the history lacks", self._catch_up(*owed))
            if self._history.version() != before:
                await self._ratings.publish_new(today)
        known, self._gaps = self._gaps, await asyncio.to_thread(gaps, self._history, *owed)
        for gap in self._gaps:
            if gap not in known:
                log.warning("the history has a gap", gap=gap)
