"""Taking results and take-backs from the bus."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime

from longball.events.codec import InvalidEventError, decode
from longball.events.models import Event, GameCompleted
from longball.record import losses
from longball.record.store import Ledger
from longball_services.ledger.keeper import Keeper
from longball_services.runtime.context import Context


async def keep_results(keeper: Keeper, events: Iterable[Event], received_at: datetime) -> None:
    for event in events:
        if event.type == "event.taken_back":
            await keeper.call(Ledger.add_take_back, event)
        elif isinstance(event, GameCompleted) and not event.simulated:
            await keeper.call(Ledger.add_result, event, received_at)


async def replay_if_restored(context: Context, keeper: Keeper) -> None:
    """A restored ledger lacks what was acknowledged after its backup, but the bus still has it."""
    if not await keeper.call(lambda ledger: losses.is_replay_owed(ledger.dir)):
        return
    async for records in context.bus.read_all([GameCompleted.topic]):
        for record in records:
            sent_at = datetime.fromtimestamp(record.sent_at_ms / 1000, UTC)
            with suppress(InvalidEventError):
                await keep_results(keeper, [decode(record.payload, sent_at)], sent_at)
    await keeper.call(lambda ledger: losses.mark_replayed(ledger.dir))
