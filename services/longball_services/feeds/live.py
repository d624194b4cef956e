"""The live feed: MLB, the forecast and the operator's tables, polled until cancelled."""

import asyncio
from typing import Final

from longball.day_board import baseball_day
from longball_services.feeds.condition_pollers import TABLES_SOURCE, poll_forecasts, poll_tables
from longball_services.feeds.health import retire
from longball_services.feeds.http import Client
from longball_services.feeds.mlb.poller import MlbPoller
from longball_services.feeds.mlb.schedule import read_schedule, schedule_request
from longball_services.feeds.mlb.terms import CALLED_OFF
from longball_services.feeds.operator_tables import OperatorTables
from longball_services.feeds.outbox import Outbox
from longball_services.runtime.clock import Clock
from longball_services.runtime.context import Context
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.connection import epochs

_QUICK_TRY_S: Final = 3
_OLDEST_COPY_S: Final = 1800  # while its origin is down, MLB's cache serves a copy for a day


async def has_games_today(settings: Settings, clock: Clock) -> bool:
    """One quick try. Raises LongballError, naming the cause, if MLB cannot be reached."""
    today = baseball_day(clock.now())
    url, query = schedule_request(settings.mlb_url, today, today)
    async with Client(attempts=1, timeout_s=_QUICK_TRY_S) as client:
        slate = await client.get(url, read_schedule, query)
    return any(listing.status not in CALLED_OFF for listing in slate.listings)


async def run_live(context: Context) -> None:
    """Whenever Redis may have lost its data, every source is read afresh."""
    mysql_url = context.settings.mysql_url
    tables = OperatorTables(mysql_url.get_secret_value()) if mysql_url else None
    if tables is None:
        await retire(context, TABLES_SOURCE)
    # The pollers do their own backing off, between polls.
    mlb, weather = (
        Client(
            attempts=1,
            timeout_s=context.settings.feed_timeout_s,
            max_age_s=_OLDEST_COPY_S,
            sleep=context.clock.sleep,
        )
        for _ in range(2)
    )
    async with mlb, weather, asyncio.TaskGroup() as tasks:
        polling: list[asyncio.Task[None]] = []
        async for epoch in epochs(context.redis):
            for task in polling:
                task.cancel()
            outbox = Outbox(context, epoch)
            games = MlbPoller(context, mlb, outbox)
            pollers = [games.run(), poll_forecasts(context, weather, outbox, games.upcoming)]
            if tables:
                pollers.append(poll_tables(context, tables, outbox, games.upcoming))
            polling = [tasks.create_task(poller) for poller in pollers]
            context.ready.set()
