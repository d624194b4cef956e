"""Following the stream of updates, and putting what is news in the outbox."""

from collections.abc import Sequence
from typing import cast

import orjson

from longball.day_board import baseball_day
from longball.documents.updates import Update
from longball_services.alerts.alert import Alert
from longball_services.alerts.news import GameMemory, Reporter, is_catching_up
from longball_services.alerts.outbox import Outbox
from longball_services.alerts.sending import Sender
from longball_services.alerts.wishes import Wishes
from longball_services.runtime.context import Context
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import stored_game_ids
from longball_services.runtime.store.updates import BEGINNING, latest_position, order, read_after


class Reader:
    def __init__(
        self,
        context: Context,
        outbox: Outbox,
        wishes: Wishes,
        senders: Sequence[Sender],
        replay: bool,
    ) -> None:
        self._context, self._outbox, self._wishes = context, outbox, wishes
        self._senders, self._replay = senders, replay

    async def find_place(self) -> None:
        """Where the stream cannot say what has happened since the last run, the boards can."""
        if (position := self._outbox.position()) is None:
            await self._read_boards(tell=False)  # on the first start, nothing so far is news
            return
        for oldest in await read_after(self._context.redis, BEGINNING, wait_ms=None, limit=1):
            has_been_trimmed = orjson.loads(oldest.payload)["revision"] > 1
            if has_been_trimmed and order(oldest.position) > order(position):
                await self._read_boards(tell=True)

    async def read_more(self) -> None:
        redis, position = self._context.redis, self._outbox.position() or BEGINNING
        if entries := await read_after(redis, position):
            self._digest(entries[-1].position, [orjson.loads(each.payload) for each in entries])
        elif order(latest := await latest_position(redis)) < order(position):
            # Redis has lost updates, or is another one, whose clock may be behind the last one's.
            self._digest(latest, [])

    async def _read_boards(self, tell: bool) -> None:
        redis = self._context.redis
        together = redis.pipeline(transaction=True).xrevrange(keys.UPDATES, count=1)
        for game_id in await stored_game_ids(redis):
            together.get(keys.game(game_id)).get(keys.contacts(game_id))
        newest, *stored = await together.execute()
        updates = [_as_update(orjson.loads(document)) for document in stored if document]
        self._digest(newest[0][0].decode() if newest else BEGINNING, updates, tell)

    def _digest(self, position: str, updates: Sequence[Update], tell: bool = True) -> None:
        memories: dict[str, GameMemory] = {}
        alerts: list[Alert] = []
        for update in updates:
            if (game_id := update["game_id"]) not in memories:
                memories[game_id] = self._outbox.memory(game_id)
            memory = memories[game_id]
            memory.heard_of_on = memory.heard_of_on or baseball_day(self._context.clock.now())
            found = Reporter(update, memory, self._wishes).alerts()
            if self._replay or not is_catching_up(update, memory):
                alerts += found
        alerts = [each.model_copy(update={"replay": self._replay}) for each in alerts if tell]
        digests = [sender.address.digest for sender in self._senders]
        self._outbox.advance(position, memories, alerts, digests, self._context.clock.now())
        for sender in self._senders if alerts else ():
            sender.woken.set()


def _as_update(document: dict[str, object]) -> Update:
    """A whole board, or a game's balls, as the update that would have made it from nothing."""
    kind = "board" if "hitters" in document else "contacts"
    return cast(Update, document | {"type": kind, "game": document, "removed": [], "causes": []})
