"""From records to a handler: refuse what is invalid, wait out outages, and halt on a bug.

A valid event on which the handler fails is never refused. It stays unacknowledged, is tried again
every few seconds, and the board says so. Other events go on, until so many have failed that the
fault cannot be theirs.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from typing import Final

import structlog
from cachetools import TTLCache

from longball.events.codec import InvalidEventError
from longball.events.models import Event, Topic
from longball.times import iso
from longball_services.runtime.bus.base import REDELIVER_AFTER_S, Record
from longball_services.runtime.bus.dead_letters import DeadLetter
from longball_services.runtime.bus.decoding import Arrival, decode_records
from longball_services.runtime.context import Context
from longball_services.runtime.halting import HALTED_FOR_S, Faults
from longball_services.runtime.outages import through_outages
from longball_services.runtime.process import metrics
from longball_services.runtime.store import keys

Handler = Callable[[Sequence[Event]], Awaitable[None]]
"""Takes events of any games. It may see any of them again, and in any order."""

MAX_HELD_EVENTS: Final = 100
_LAG_SAMPLE_S: Final = 2
# Subscribers wait for a topic's owner, so other readers let it have the processor and disk first.
_OWNERS_HEAD_START_S: Final = 0.004
log = structlog.get_logger()


class RefusedEventsError(InvalidEventError):
    """A handler has finished all its events but these, each of which it refuses for a reason."""

    def __init__(self, refusals: Sequence[tuple[Event, str]]) -> None:
        super().__init__(refusals[0][1])
        self.refusals = refusals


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
        self._held: TTLCache[Record, None] = TTLCache(MAX_HELD_EVENTS, HALTED_FOR_S)
        self._faults = Faults(context)
        self._handling_time = metrics.HANDLING_TIME.labels(context.service)
        self._dead_letters = metrics.DEAD_LETTERS.labels(context.service)

    async def __call__(self, records: Sequence[Record]) -> list[Record]:
        if not any(record.topic in self._owns for record in records):
            await asyncio.sleep(_OWNERS_HEAD_START_S)
        began = time.perf_counter()
        arrivals, malformed = await decode_records(self._context.redis, records)
        await self._refuse([each for each in malformed if each[0].topic in self._owns])
        while (failed := await self._handle(arrivals)) and self._is_halted_by(failed):
            await asyncio.sleep(REDELIVER_AFTER_S)
            arrivals = list(failed)
        if len(failed) < len(records):
            self.made_progress = True
            self._handling_time.observe(time.perf_counter() - began)
        return [arrival.record for arrival in failed]

    def _is_halted_by(self, failed: Sequence[Arrival]) -> bool:
        self._held.update(dict.fromkeys(arrival.record for arrival in failed))
        return len(self._held) >= MAX_HELD_EVENTS

    async def _handle(
        self, arrivals: Sequence[Arrival], patience: int = MAX_HELD_EVENTS
    ) -> Sequence[Arrival]:
        """Returns those that are not finished. After `patience` failures it tries no more."""
        if not arrivals or patience <= 0:
            return arrivals
        events = [arrival.event for arrival in arrivals]
        try:
            await through_outages(lambda: self._handler(events))
        except RefusedEventsError as error:
            reasons = {id(event): reason for event, reason in error.refusals}
            await self._refuse(
                [(record, reasons[id(event)]) for record, event in arrivals if id(event) in reasons]
            )
            events = [event for event in events if id(event) not in reasons]
        except Exception as error:
            if len(arrivals) > 1:  # halve them, to find the events at fault
                by_game = sorted(arrivals, key=lambda arrival: arrival.event.game_id)
                middle = len(by_game) // 2
                failed = await self._handle(by_game[:middle], patience)
                return [*failed, *await self._handle(by_game[middle:], patience - len(failed))]
            if not isinstance(error, InvalidEventError):
                await self._faults.report(error, _described(events[0]))
                return arrivals
            await self._refuse([(arrivals[0].record, str(error))])
            return ()
        for kind, count in Counter(event.type for event in events).items():
            metrics.EVENTS.labels(self._context.service, kind).inc(count)
        return ()

    async def _refuse(self, refusals: Sequence[tuple[Record, str]]) -> None:
        # What comes for a rebuild is refused by the group's own reading, once.
        if not (refusals := [each for each in refusals if not each[0].for_rebuild]):
            return
        context, now = self._context, self._context.clock.now()
        letters = [
            DeadLetter.holding(record.payload, record.topic, context.service, now, why).outgoing()
            for record, why in refusals
        ]
        await through_outages(lambda: context.bus.send(letters))
        self._dead_letters.inc(len(letters))
        for record, why in refusals:
            log.warning(
                "refused an event", topic=record.topic, position=record.position, reason=why
            )


def _described(event: Event) -> str:
    observed_at = iso(event.observed_at, "auto")
    return f"the {event.type} event for game {event.game_id} observed at {observed_at}"
