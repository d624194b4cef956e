"""Following one game's feed."""

from datetime import datetime, timedelta
from typing import Final

from longball.errors import LongballError
from longball.events.codec import MAX_CLOCK_LEAD
from longball_services.feeds.health import Health
from longball_services.feeds.http import Client, FetchError, backoff_s
from longball_services.feeds.mlb.changes import Published, is_stale, news
from longball_services.feeds.mlb.game_feed import feed_url, read_game_feed
from longball_services.feeds.mlb.reading import Reading
from longball_services.feeds.mlb.schedule import Listing, read_listing
from longball_services.feeds.mlb.terms import CALLED_OFF, PREGAME
from longball_services.feeds.outbox import Outbox
from longball_services.runtime.context import Context

SOURCE: Final = "mlb"
_SHORTEST_WAIT_S: Final = 12  # what MLB's guide asks for
_LONGEST_WAIT_S: Final = 1800
_LONGEST_LULL: Final = timedelta(minutes=15)


class Follower:
    """Keep `listing` current. `reading` is the newest that has been published."""

    def __init__(
        self, context: Context, client: Client, outbox: Outbox, health: Health, listing: Listing
    ) -> None:
        self._context = context
        self._client = client
        self._outbox = outbox
        self._health = health
        self._part = f"game {listing.game_id}"
        self.listing = listing
        self.reading: Reading | None = None

    async def run(self) -> None:
        """Poll until cancelled. Nothing that goes wrong with this game reaches another."""
        clock, failures = self._context.clock, 0
        try:
            while True:
                listing, polled_at = self.listing, clock.now()
                try:
                    await self._poll(listing)
                except Exception as error:
                    failures += 1
                    await self._health.failed(self._part, error)
                    await clock.sleep(max(self._floor_s(), backoff_s(failures, _SHORTEST_WAIT_S)))
                else:
                    failures = 0
                    await self._health.succeeded(self._part)
                    await self._rest(listing, polled_at)
        finally:
            self._health.forget(self._part)

    async def _rest(self, listing: Listing, polled_at: datetime) -> None:
        """Until the next poll is due, or the schedule shows that something has changed."""
        clock = self._context.clock
        while True:
            await clock.sleep(self._floor_s())
            now = clock.now()
            due = (now - polled_at).total_seconds() >= self._interval_s(now)
            if due or self.listing != listing:
                return

    def _floor_s(self) -> float:
        asked_s = self.reading.wait_s if self.reading else 0
        return min(max(asked_s, _SHORTEST_WAIT_S), _LONGEST_WAIT_S)

    def _interval_s(self, now: datetime) -> float:
        match self.reading:
            case Reading(status="started"):
                return 0
            case Reading(status="scheduled" | "delayed", game=game):
                hours_to_go = (game.starts_at - now) / timedelta(hours=1)
                return 0 if hours_to_go < 5 else 60 if hours_to_go < 18 else 600
            case Reading(status="final", as_of=ended_at):  # scorers make corrections
                return 120 if now - ended_at < timedelta(hours=1) else _LONGEST_WAIT_S
            case _:
                return 300

    async def _poll(self, listing: Listing) -> None:
        before = await recall(self._outbox, listing.game_id)
        try:
            url = feed_url(self._context.settings.mlb_url, listing.game_id)
            reading = await self._client.get(url, read_game_feed)
        except FetchError:
            if listing.status in CALLED_OFF or (before is None and listing.status in PREGAME):
                await self._publish_listing(listing, before)
            if listing.status in CALLED_OFF:
                return
            raise
        if reading is None or reading.game.game_id != listing.game_id:
            raise LongballError("MLB sent the feed of another game")
        if reading.as_of > self._context.clock.now() + MAX_CLOCK_LEAD:  # it would outrank all
            raise LongballError("its feed is dated in the future; is this machine's clock right?")
        called_off = listing.status in CALLED_OFF and reading.game.official_date == listing.day
        if called_off and reading.status in PREGAME:
            await self._publish_listing(listing, before)
        elif is_stale(reading, before):
            raise LongballError("MLB sent an older state than it had before")
        elif reading.status in PREGAME and reading.game.official_date < listing.day:
            await self._publish_listing(listing, before)  # a make-up that the feed has yet to show
        else:
            await self._publish(reading, before)
            self._check_pace(reading, listing)

    async def _publish_listing(self, listing: Listing, before: Published | None) -> None:
        """Where the feed is no help: that the game exists, is off, or has moved."""
        if before is None or (before.status in PREGAME and before.day <= listing.day):
            now = self._context.clock.now()
            as_of = before.as_of if before else read_listing(listing, now).as_of
            await self._publish(read_listing(listing, now, saved_at=as_of), before)

    async def _publish(self, reading: Reading, before: Published | None) -> None:
        events, after = news(reading, before)
        if after != before:
            await self._outbox.publish(
                SOURCE, self.listing.game_id, events, after.model_dump_json()
            )
        self.reading = reading

    def _check_pace(self, reading: Reading, listing: Listing) -> None:
        """A cache that is stuck serves the same state for ever, which looks like no news."""
        if reading.status in PREGAME and listing.status in ("started", "final"):
            raise LongballError("its feed is behind the schedule, which has it under way")
        if reading.in_play and self._context.clock.now() - reading.as_of > _LONGEST_LULL:
            raise LongballError("its feed has stopped moving in mid-game")


async def recall(outbox: Outbox, game_id: str) -> Published | None:
    stored = await outbox.recall(SOURCE, game_id)
    return Published.model_validate_json(stored) if stored else None
