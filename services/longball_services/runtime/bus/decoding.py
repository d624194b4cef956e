"""Telling the records that are events from those that are not."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from longball.events.codec import InvalidEventError, decode
from longball.events.models import Event
from longball_services.runtime.bus.base import Record
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.connection import Redis
from longball_services.runtime.store.steady_clock import time_before_setback


class Arrival(NamedTuple):
    record: Record
    event: Event


class Decoded(NamedTuple):
    arrivals: list[Arrival]
    malformed: list[tuple[Record, str]]
    """Each with its reason."""


async def decode_records(redis: Redis, records: Sequence[Record]) -> Decoded:
    decoded = _decode(records)
    # Under a clock that has jumped back, every event would seem to come from the future.
    if decoded.malformed and (now := await through_outages(lambda: time_before_setback(redis))):
        return _decode(records, now)
    return decoded


def _decode(records: Sequence[Record], now: datetime | None = None) -> Decoded:
    decoded = Decoded([], [])
    for record in records:
        try:
            decoded.arrivals.append(Arrival(record, _read(record, now or _sent_at(record))))
        except InvalidEventError as error:
            decoded.malformed.append((record, str(error)))
    return decoded


def _sent_at(record: Record) -> datetime:
    """An event is judged as of then, so that every reader and every rebuild gives one verdict."""
    now_s, sent_at_s = time.time(), record.sent_at_ms / 1000
    return datetime.fromtimestamp(sent_at_s if 0 < sent_at_s < now_s else now_s, UTC)


def _read(record: Record, now: datetime) -> Event:
    event = decode(record.payload, now)
    if event.topic != record.topic:
        raise InvalidEventError(f"a {event.type} event belongs on {event.topic}")
    return event
