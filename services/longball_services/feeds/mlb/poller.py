"""Finding games on the schedule, and keeping a follower on each."""

import asyncio
from datetime import date, timedelta
from typing import Final

from longball.day_board import baseball_day
from longball.errors import LongballError
from longball_services.feeds.health import Health
from longball_services.feeds.http import Client, FetchError, backoff_s
from longball_services.feeds.mlb.follower import SOURCE, Follower, recall
from longball_services.feeds.mlb.reading import Reading
from longball_services.feeds.mlb.schedule import Listing, read_schedule, schedule_request
from longball_services.feeds.mlb.terms import PREGAME
from longball_services.feeds.outbox import Outbox
from longball_services.runtime.context import Context

_POLL_S: Final = 60
_CACHE_S: Final = 20  # MLB's max-age for the schedule
_STALE_AFTER_S: Final = 120
_DAY: Final = timedelta(days=1)
_LOOK_BACK: Final = timedelta(days=14)


class MlbPoller:
    def __init__(self, context: Context, client: Client, outbox: Outbox) -> None:
        self._context = context
        self._client = client
        self._outbox = outbox
        self._health = Health(context, SOURCE, _STALE_AFTER_S)
        self._following: dict[str, tuple[Follower, asyncio.Task[None]]] = {}
        self._last_read_on: date | None = None

    def upcoming(self) -> list[Reading]:
        """The games from yesterday to tomorrow that have yet to begin."""
        tomorrow = baseball_day(self._context.clock.now()) + _DAY
        readings = (follower.reading for follower, _ in self._following.values())
        return [
            reading
            for reading in readings
            if reading and reading.status in PREGAME and reading.game.official_date <= tomorrow
        ]

    async def run(self) -> None:
        failures = 0
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._health.keep_reporting())
            while True:
                try:
                    await self._poll(tasks)
                except FetchError as error:
                    failures += 1
                    await self._health.failed("schedule", error)
                else:
                    failures = 0
                wait_s = backoff_s(failures, _CACHE_S) if failures else _POLL_S
                await self._context.clock.sleep(wait_s)

    async def _poll(self, tasks: asyncio.TaskGroup) -> None:
        today = baseball_day(self._context.clock.now())
        # After a stop or an outage, older games may have been left unfinished.
        first = max((self._last_read_on or today - _LOOK_BACK) - _DAY, today - _LOOK_BACK)
        url, query = schedule_request(self._context.settings.mlb_url, first, today + _DAY)
        slate = await self._client.get(url, read_schedule, query)
        self._last_read_on = today

        for listing in slate.listings:
            if listing.game_id in self._following:
                self._following[listing.game_id][0].listing = listing
            elif await self._wanted(listing, today):
                follower = Follower(
                    self._context, self._client, self._outbox, self._health, listing
                )
                self._following[listing.game_id] = follower, tasks.create_task(follower.run())
        for game_id, (follower, task) in list(self._following.items()):
            if not await self._wanted(follower.listing, today):
                task.cancel()
                del self._following[game_id]

        if slate.problems:
            problem = LongballError(f"a row cannot be read, for {slate.problems[0]}")
            await self._health.failed("schedule", problem)
        else:
            await self._health.succeeded("schedule")

    async def _wanted(self, listing: Listing, today: date) -> bool:
        played_on = max(listing.day, baseball_day(listing.starts_at))  # later if it resumes
        if played_on > today and listing.row.if_necessary == "Y":
            return False  # a series that ends tonight takes it off the schedule without a word
        if played_on >= today - _DAY:
            return True
        last = await recall(self._outbox, listing.game_id)
        if last is None or played_on < today - _LOOK_BACK:
            return False
        return last.day <= played_on and last.status in (*PREGAME, "started", "suspended")
