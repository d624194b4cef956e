"""The alerts service: it reads the published updates, as any subscriber could."""

import asyncio
from contextlib import closing
from datetime import timedelta
from typing import Final

import structlog

from longball.pregame.ratings import bundled_ratings
from longball_services.alerts.addresses import read_addresses
from longball_services.alerts.outbox import Outbox
from longball_services.alerts.reading import Reader
from longball_services.alerts.sending import Sender
from longball_services.alerts.wishes import Wishes
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.steady_clock import steady_now

_REST_S: Final = 0.05  # so that a stream of updates costs few writes to the disk
_TIDY_EVERY_S: Final = 3600
log = structlog.get_logger()


def check_settings(settings: Settings) -> None:
    """Raises LongballError for a setting that would keep the service from starting."""
    read_addresses(settings)
    Wishes.of(settings)


async def run(context: Context, throwaway: bool = False, replay: bool = False) -> None:
    """A `throwaway` day is announced from its beginning, and nothing of it is kept."""
    settings = context.settings
    addresses, wishes = read_addresses(settings), Wishes.of(settings)
    if wishes.watchlist and (unknown := wishes.strangers(bundled_ratings().names)):
        log.warning("no known player or team matches, unless he is a newcomer", watching=unknown)
    with closing(Outbox(None if throwaway else settings.home / "alerts" / "outbox.db")) as outbox:
        senders = [Sender(address, outbox, context.clock) for address in addresses]
        reader = Reader(context, outbox, wishes, senders, replay)
        if not throwaway:
            await through_outages(reader.find_place)
        context.ready.set()
        async with asyncio.TaskGroup() as tasks:
            for sender in senders:
                tasks.create_task(sender.run())
            tasks.create_task(_keep_tidy(context, outbox))
            while True:
                await through_outages(reader.read_more)
                await asyncio.sleep(_REST_S)


async def _keep_tidy(context: Context, outbox: Outbox) -> None:
    kept = timedelta(days=context.settings.retention_days)
    while True:
        now = await through_outages(lambda: steady_now(context.redis))
        if given_up := outbox.forget_before(min(now, context.clock.now()) - kept):
            log.warning("gave up on alerts that could not be sent in time", alerts=given_up)
        await asyncio.sleep(_TIDY_EVERY_S)
