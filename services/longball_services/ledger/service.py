"""The ledger service: the only one that writes to disk."""

import asyncio
from collections.abc import Sequence

from longball.events.models import Event, GameCompleted
from longball.record.store import Ledger
from longball_services.ledger.archive import archive_updates
from longball_services.ledger.nightly import CatchUp, Nightly
from longball_services.runtime.bus.consuming import consume
from longball_services.runtime.context import Context
from longball_services.runtime.store.connection import epochs


async def run(context: Context, catch_up: CatchUp | None = None) -> None:
    """Without `catch_up`, nothing is downloaded."""
    ledger = await asyncio.to_thread(Ledger, context.settings.ledger_dir)
    nightly = Nightly(context, ledger, catch_up)

    async def keep_results(events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, GameCompleted) and not event.simulated:
                await asyncio.to_thread(ledger.add_result, event)

    async def restore_ratings() -> None:
        async for _ in epochs(context.redis):
            await nightly.publish_saved()

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(restore_ratings())
        tasks.create_task(archive_updates(context, ledger))
        tasks.create_task(nightly.run())
        await consume(context, keep_results, owns=[], also_reads=["longball.games"])
