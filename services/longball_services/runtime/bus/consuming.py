"""From records to a handler: decode, handle game by game, wait out outages, refuse the rest."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Sequence
from datetime import UTC, datetime
from typing import Final

import structlog

from longball.events.codec import InvalidEventError, decode
from longball.events.models import Event, Topic
from longball_services.runtime.bus.base import Record
from longball_services.runtime.bus.dead_letters import DeadLetter
from longball_services.runtime.clock import iso
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.process import metrics
from longball_services.runtime.store import keys

Handler = Callable[[Sequence[Event]], Awaitable[None]]
"""Takes some of one game's events. It may see any of them again, and in any order."""

_LAG_SAMPLE_S: Final = 2
log = structlog.get_logger()


async def consume(
    context: Context, handler: Handler, owns: Sequence[Topic], also_reads: Sequence[Topic] = ()
) -> None:
    """Feed `handler` until cancelled, and mark the service ready once it is listening.

    A topic has one owner, which dead-letters its malformed records; other readers pass them over.
    """
    topics = [*owns, *also_reads]
    delivery = _Delivery(context, handler, owns)

    async def sample_lag() -> None:
        lag = await context.bus.lag(context.service, topics)
        metrics.CONSUMER_LAG.labels(context.service).set(lag)
        if lag == 0 or delivery.made_progress:
            delivery.made_progress = False
            await context.redis.hset(keys.KEPT_UP, context.service, iso(context.clock.now()))

    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(context.bus.consume(context.service, topics, delivery, context.ready.set))
        await context.ready.wait()
        while True:
            await through_outages(sample_lag)
            await asyncio.sleep(_LAG_SAMPLE_S)


class _Delivery:
    def __init__(self, context: Context, handler: Handler, owns: Sequence[Topic]) -> None:
        self._context = context
        self._handler = handler
        self._owns = owns
        self.made_progress = False
        self._handling_time = metrics.HANDLING_TIME.labels(context.service)
        self._dead_letters = metrics.DEAD_LETTERS.labels(context.service)

    async def __call__(self, records: Sequence[Record]) -> None:
        began = time.perf_counter()
        games: defaultdict[str, list[tuple[Record, Event]]] = defaultdict(list)
        for record in records:
            try:
                event = _read(record)
            except InvalidEventError as error:
                if record.topic in self._owns:
                    await self._refuse(record, str(error))
            else:
                games[event.game_id].append((record, event))
        for batch in games.values():
            await self._handle(batch)
        self.made_progress = True
        self._handling_time.observe(time.perf_counter() - began)

    async def _handle(self, batch: Sequence[tuple[Record, Event]]) -> None:
        events = [event for _, event in batch]
        try:
            await through_outages(lambda: self._handler(events))
        except Exception as error:
            if len(batch) > 1:  # halve it, so that only the event at fault is refused
                await self._handle(batch[: len(batch) // 2])
                await self._handle(batch[len(batch) // 2 :])
            elif isinstance(error, InvalidEventError):
                await self._refuse(batch[0][0], str(error))
            else:
                log.exception("a handler failed", game_id=events[0].game_id)
                await self._refuse(batch[0][0], f"the handler failed: {error!r}")
        else:
            for kind, count in Counter(event.type for event in events).items():
                metrics.EVENTS.labels(self._context.service, kind).inc(count)

    async def _refuse(self, record: Record, reason: str) -> None:
        if record.for_rebuild:
            return  # the group's own reading refuses it, once
        context = self._context
        letter = DeadLetter.holding(
            record.payload, record.topic, context.service, context.clock.now(), reason
        )
        await through_outages(lambda: context.bus.send([letter.outgoing()]))
        self._dead_letters.inc()
        log.warning("refused an event", topic=record.topic, position=record.position, reason=reason)


def _read(record: Record) -> Event:
    # Judged by when it was sent, so that every reader and every rebuild gives the same verdict.
    now_s = time.time()
    sent_at_s = record.sent_at_ms / 1000
    event = decode(
        record.payload, datetime.fromtimestamp(sent_at_s if 0 < sent_at_s < now_s else now_s, UTC)
    )
    if event.topic != record.topic:
        raise InvalidEventError(f"a {event.type} event belongs on {event.topic}")
    return event
