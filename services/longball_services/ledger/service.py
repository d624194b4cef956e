"""The ledger service: the only one that writes to disk."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Final

from longball.events.models import Event
from longball_services.ledger.archive import archive_updates
from longball_services.ledger.attempts import attempt
from longball_services.ledger.keeper import Keeper
from longball_services.ledger.nightly import CatchUp, Nightly
from longball_services.ledger.ratings import RatingsPublisher
from longball_services.ledger.results import keep_results, replay_if_restored
from longball_services.ledger.venues import keep_venues
from longball_services.runtime.bus.consuming import consume
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.connection import epochs

_UPKEEP_S: Final = 2


async def run(context: Context, catch_up: CatchUp | None = None) -> None:
    """Without `catch_up`, nothing is downloaded."""
    keeper = Keeper(context)
    ratings = RatingsPublisher(context, keeper)

    async def handle(events: Sequence[Event]) -> None:
        await keep_results(keeper, events, context.clock.now())
        await keep_venues(context.settings.home, events)

    async def restore_ratings() -> None:
        async for _ in epochs(context.redis):
            await through_outages(ratings.publish_saved)

    async def look_after_the_file() -> None:
        while True:
            await through_outages(partial(replay_if_restored, context, keeper))
            await through_outages(keeper.report_losses)
            if not await attempt("back the ledger up", keeper.back_up_if_due()):
                await asyncio.sleep(30 * _UPKEEP_S)
            await asyncio.sleep(_UPKEEP_S)

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(restore_ratings())
        tasks.create_task(look_after_the_file())
        tasks.create_task(archive_updates(context, keeper))
        tasks.create_task(Nightly(context, keeper, ratings, catch_up).run())
        await consume(context, handle, owns=[], also_reads=["longball.games"])
