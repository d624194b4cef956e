"""Copying every published revision from Redis to the ledger."""

import asyncio
from functools import partial
from typing import Final

import orjson

from longball.record.store import Bookmark, Ledger
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import current_epoch
from longball_services.runtime.store.updates import BEGINNING, read_after

# Nobody waits on the archive, so it takes updates in batches and leaves the cores to those who do.
_GATHER_S: Final = 0.1


async def archive_updates(context: Context, ledger: Ledger) -> None:
    """Carries on from where it last stopped, until cancelled."""
    bookmark = await asyncio.to_thread(ledger.bookmark)
    while True:
        bookmark = await through_outages(partial(_archive_batch, context, ledger, bookmark))
        await asyncio.sleep(_GATHER_S)


async def _archive_batch(context: Context, ledger: Ledger, last: Bookmark | None) -> Bookmark:
    epoch = await current_epoch(context.redis)
    position = last.position if last and last.epoch == epoch else BEGINNING
    entries = await read_after(context.redis, position)
    if not entries:
        return Bookmark(epoch, position)
    bookmark = Bookmark(epoch, entries[-1].position)
    updates = (orjson.loads(entry.payload) for entry in entries)
    if boards := [update for update in updates if update["type"] == "board"]:
        # An update holds only the rows that changed, so a gap is bridged with the whole board.
        for game_id in await asyncio.to_thread(ledger.add_updates, boards, bookmark):
            if stored := await context.redis.get(keys.game(game_id)):
                await asyncio.to_thread(ledger.add_board, orjson.loads(stored))
    return bookmark
