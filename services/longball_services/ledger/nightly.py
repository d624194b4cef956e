"""Extending the history with finished games, and publishing the ratings that follow from it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Final

import structlog

from longball.day_board import baseball_day
from longball.errors import LongballError
from longball.history.importing import add_completed_games, await_games
from longball.history.overview import gaps
from longball.history.store import History
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.pregame.snapshots import ratings_before
from longball.record import saved_ratings
from longball.record.missed_results import results_in
from longball.record.saved_ratings import SavedRatings
from longball.record.store import Ledger
from longball.xwoba.release import load_release
from longball.xwoba.scoring import fit_season_map
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.snapshots import Snapshot, publish_snapshot

CatchUp = Callable[[date, date], Awaitable[object]]
"""Downloads what the history lacks from the first date to the last, inclusive."""

_DAY: Final = timedelta(days=1)
_GLANCE_S: Final = 5
_AGAIN_AFTER: Final = timedelta(minutes=30)
_RESULTS_AT_ONCE: Final = 100
log = structlog.get_logger()


class Nightly:
    def __init__(self, context: Context, ledger: Ledger, catch_up: CatchUp | None) -> None:
        self._context = context
        self._ledger = ledger
        self._catch_up = catch_up
        self._history = History(context.settings.history_dir)
        self._gaps: list[str] = []

    async def run(self) -> None:
        """Refresh at the start, as the day turns, and half-hourly for late games and imports."""
        clock = self._context.clock
        refreshed_at: datetime | None = None
        while True:
            now = clock.now()
            today = baseball_day(now)
            await _attempt(
                "add finished games to the history", asyncio.to_thread(self._add_results)
            )
            if (
                not refreshed_at
                or baseball_day(refreshed_at) < today
                or now - refreshed_at > _AGAIN_AFTER
            ):
                refreshed_at = now
                await _attempt("bring the ratings up to date", self._refresh(today))
                await _attempt("grade missed games", asyncio.to_thread(self._grade_missed, today))
            await clock.sleep(_GLANCE_S)

    async def publish_saved(self) -> None:
        """Newest first, under their first times, so that each game chooses as it did before."""
        saved = None
        while saved := await asyncio.to_thread(
            saved_ratings.newest_before, self._ledger.dir, saved
        ):
            await self._publish(saved)

    def _add_results(self) -> None:
        while results := self._ledger.results_to_add(_RESULTS_AT_ONCE):
            add_completed_games(self._history, results)
            self._ledger.mark_added(results)

    def _grade_missed(self, today: date) -> None:
        if game_ids := [board["game_id"] for board in self._ledger.pending(today - _DAY)]:
            for result in results_in(self._history, game_ids):
                self._ledger.add_result(result, in_history=True)

    def _await_results(self, today: date) -> None:
        """A suspended game may not end for weeks, so its date does not wait."""
        due = (board for board in self._ledger.pending(today) if board["status"] != "suspended")
        await_games(
            self._history, {each["game_id"]: date.fromisoformat(each["date"]) for each in due}
        )

    async def _refresh(self, today: date) -> None:
        await asyncio.to_thread(self._await_results, today)
        await self._publish_new(today)  # first, as downloads may take long or fail
        # Not from the ratings' own last day: they can be past a season or a game that is owed.
        owed = bundled_ratings().through + _DAY, today - _DAY
        if self._catch_up:
            before = self._history.version()
            await _attempt("download what the history lacks", self._catch_up(*owed))
            if self._history.version() != before:
                await self._publish_new(today)
        known, self._gaps = self._gaps, await asyncio.to_thread(gaps, self._history, *owed)
        for gap in self._gaps:
            if gap not in known:
                log.warning("the history has a gap", gap=gap)

    async def _publish_new(self, today: date) -> None:
        through, xwoba_map, ratings = await asyncio.to_thread(self._compute, today)
        new = SavedRatings(self._context.clock.now(), through, xwoba_map, ratings)
        keep = timedelta(days=self._context.settings.retention_days)
        if await asyncio.to_thread(saved_ratings.save, self._ledger.dir, new, keep):
            await self._publish(new)
            log.info("published ratings", through=str(through), xwoba_map=bool(xwoba_map))

    def _compute(self, today: date) -> tuple[date, bytes, bytes]:
        settings, history = self._context.settings, self._history.snapshot()
        ratings = ratings_before(today, history, models_dir=settings.models_dir)
        season_map = fit_season_map(load_release(settings.models_dir), history, ratings.through)
        xwoba_map = season_map.to_json().encode() if season_map else b""
        last = saved_ratings.newest_before(self._ledger.dir)
        return ratings.through, xwoba_map, _stored(ratings, last)

    async def _publish(self, saved: SavedRatings) -> None:
        snapshot = Snapshot(saved.through, saved.published_at)
        await through_outages(
            lambda: publish_snapshot(self._context, snapshot, saved.ratings, saved.xwoba_map)
        )


def _stored(ratings: Ratings, last: SavedRatings | None) -> bytes:
    """The last ones stand if only new faces differ: today's games must not move today's boards."""
    content = ratings.to_bytes()
    if last is None or last.through != ratings.through or last.ratings == content:
        return content
    same_faces = replace(ratings, players=Ratings.from_bytes(last.ratings).players)
    return last.ratings if same_faces.to_bytes() == last.ratings else content


async def _attempt(job: str, work: Awaitable[object]) -> None:
    """The record must go on being kept whatever happens here, and the job will come round again."""
    try:
        await work
    except (LongballError, OSError) as error:
        log.warning(f"could not {job}", reason=str(error))
    except Exception:
        log.exception(f"could not {job}")
