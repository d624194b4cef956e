"""Publishing ratings, and keeping the copies in the ledger and in Redis sound."""

import asyncio
from dataclasses import replace
from datetime import date, timedelta

import structlog

from longball.pregame.ratings import Ratings
from longball.record import saved_ratings
from longball.record.saved_ratings import SavedRatings
from longball.record.store import Ledger
from longball_services.ledger.attempts import attempt
from longball_services.ledger.keeper import Keeper
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys
from longball_services.runtime.store.snapshots import Snapshot, publish_snapshot
from longball_services.runtime.store.steady_clock import steady_now

log = structlog.get_logger()


class RatingsPublisher:
    def __init__(self, context: Context, keeper: Keeper) -> None:
        self._context = context
        self._keeper = keeper

    async def publish_saved(self) -> None:
        """Those that Redis lacks or has damaged, under their first times, so that each game
        chooses as it did before."""
        if not await self._saved_are_sound():
            return
        saved = None
        while saved := await self._keeper.call(_newest_before, saved):
            key = keys.ratings(Snapshot(saved.through, saved.published_at).id)
            published = await self._context.redis.hmget(key, ["ratings", "xwoba_map"])
            if published != [saved.ratings, saved.xwoba_map]:
                await self._publish(saved)

    async def publish_new(self, today: date, *, corrected: bool = False) -> None:
        """`corrected` ratings replace the last ones even if they reach less far."""
        context, settings = self._context, self._context.settings
        ratings, xwoba_map = await asyncio.to_thread(saved_ratings.work_out, today, settings.home)
        sound = await self._saved_are_sound()
        last = await self._keeper.call(_newest_before, None) if sound else None
        through = ratings.through
        if corrected and last and through < last.through < today:
            through = last.through
        content = await asyncio.to_thread(_stored, ratings, last)
        new = SavedRatings(context.clock.now(), through, xwoba_map, content)
        steady = min(new.published_at, await through_outages(lambda: steady_now(context.redis)))
        keep_from = steady - timedelta(days=settings.retention_days)
        if await self._keeper.call(lambda ledger: saved_ratings.save(ledger.dir, new, keep_from)):
            await self._publish(new)
            log.info("published ratings", through=str(ratings.through), xwoba_map=bool(xwoba_map))

    async def _saved_are_sound(self) -> bool:
        if await self._keeper.call(lambda ledger: saved_ratings.damaged(ledger.dir)):
            return await attempt("work the damaged ratings out again", self._keeper.repair())
        return True

    async def _publish(self, saved: SavedRatings) -> None:
        snapshot = Snapshot(saved.through, saved.published_at)
        await through_outages(
            lambda: publish_snapshot(self._context, snapshot, saved.ratings, saved.xwoba_map)
        )


def _newest_before(ledger: Ledger, later: SavedRatings | None) -> SavedRatings | None:
    return saved_ratings.newest_before(ledger.dir, later)


def _stored(ratings: Ratings, last: SavedRatings | None) -> bytes:
    """The last ones stand if only new faces differ: today's games must not move today's boards."""
    content = ratings.to_bytes()
    if last is None or last.through != ratings.through or last.ratings == content:
        return content
    same_faces = replace(ratings, players=Ratings.from_bytes(last.ratings).players)
    return last.ratings if same_faces.to_bytes() == last.ratings else content
