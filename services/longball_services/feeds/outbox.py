"""Publishing events, and remembering what they said so that only changes follow.

The memory is kept in Redis beside the facts. It outlives a restart of the feed, and is lost
when the facts are, so that everything is then published again.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Final

from longball.events.models import Event, EventTakenBack, GameScheduled
from longball.events.take_backs import event_id
from longball_services.feeds.digests import digest
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys

# If Redis was emptied meanwhile, the events went with it and must not be remembered as sent.
_REMEMBER: Final = """
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[2], ARGV[2], 'PX', ARGV[3]) end
"""


class Outbox:
    """Good for one epoch of Redis."""

    def __init__(self, context: Context, epoch: str) -> None:
        self._context = context
        self._epoch = epoch

    async def recall(self, source: str, game_id: str) -> bytes | None:
        key = keys.published(source, game_id)
        memory: bytes | None = await through_outages(lambda: self._context.redis.get(key))
        return memory

    async def publish(
        self, source: str, game_id: str, events: Sequence[Event], memory: str
    ) -> None:
        context = self._context
        if events:
            await through_outages(lambda: context.bus.publish(events))
        names = keys.EPOCH, keys.published(source, game_id)
        values = self._epoch, memory, context.settings.retention_ms
        await through_outages(lambda: context.redis.eval(_REMEMBER, 2, *names, *values))

    async def publish_if_changed(
        self, source: str, game: GameScheduled, event: Event, *, revocable: bool = False
    ) -> None:
        """A new start time counts as a change, as a postponement voids what came before it."""
        source, memory = f"{source}-{event.type}", f"{game.starts_at} {digest(event)}"
        if await self.recall(source, game.game_id) != memory.encode():
            if revocable:  # noted first, so that a crash leaves no event that cannot be found
                ids = [*await self._sent_ids(source, game.game_id), event_id(event)]
                await self.publish(f"{source}-ids", game.game_id, [], " ".join(ids))
            await self.publish(source, game.game_id, [event], memory)

    async def take_back(self, source: str, game_id: str, event_type: str, now: datetime) -> None:
        """Every revocable event of this type, or an earlier one would count again."""
        source = f"{source}-{event_type}"
        if ids := await self._sent_ids(source, game_id):
            events = [EventTakenBack(game_id=game_id, observed_at=now, event_id=id_) for id_ in ids]
            await self.publish(source, game_id, events, "")
            await self.publish(f"{source}-ids", game_id, [], "")

    async def _sent_ids(self, source: str, game_id: str) -> list[str]:
        return (await self.recall(f"{source}-ids", game_id) or b"").decode().split()
