"""Copying every published revision from Redis to the ledger."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Final

import orjson

from longball.documents.updates import Update
from longball.record.losses import note_loss
from longball.record.store import Bookmark, Ledger
from longball_services.ledger.keeper import Keeper
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import stored_game_ids
from longball_services.runtime.store.connection import current_epoch
from longball_services.runtime.store.updates import BEGINNING, mark_archived, read_after

# Nobody waits on the archive, so it takes updates in batches and leaves the cores to those who do.
_GATHER_S: Final = 0.1
_BATCH: Final = 200


async def archive_updates(context: Context, keeper: Keeper) -> None:
    """Carries on from where it last stopped, until cancelled."""
    while True:
        if await through_outages(partial(_archive_batch, context, keeper)) < _BATCH:
            await asyncio.sleep(_GATHER_S)


async def _archive_batch(context: Context, keeper: Keeper) -> int:
    redis = context.redis
    epoch = await current_epoch(redis)
    last = await keeper.call(Ledger.bookmark)  # read each time, since a restored file is behind
    position = last.position if last and last.epoch == epoch else BEGINNING
    if await redis.get(keys.ARCHIVED) != position.encode():
        await mark_archived(redis, position)
    if not (entries := await read_after(redis, position, limit=_BATCH)):
        return 0
    trimmed = position != BEGINNING and not await redis.xrange(keys.UPDATES, position, position)
    if trimmed:
        what = (
            f"Updates from before {entries[0].position} on Redis's stream were dropped before the "
            "ledger could read them, so boards and whole games may be missing from the record."
        )
        await keeper.call(lambda ledger: note_loss(ledger.dir, what))

    updates: list[Update] = [orjson.loads(entry.payload) for entry in entries]
    boards = [update for update in updates if update["type"] == "board"]
    contacts = [update for update in updates if update["type"] == "contacts"]

    def keep(ledger: Ledger) -> set[str]:
        if ledger.bookmark() != last:  # it was restored meanwhile, and has earlier ones to read
            return set()
        return ledger.add_updates(boards, Bookmark(epoch, entries[-1].position), contacts)

    # An update holds only the rows that changed, so a gap is bridged with the whole board.
    await _keep_current_boards(context, keeper, await keeper.call(keep))
    if trimmed:
        await _keep_current_boards(context, keeper, await stored_game_ids(redis))
    return len(entries)


async def _keep_current_boards(context: Context, keeper: Keeper, game_ids: Iterable[str]) -> None:
    for game_id in game_ids:
        if stored := await context.redis.get(keys.game(game_id)):
            await keeper.call(Ledger.add_board, orjson.loads(stored))
