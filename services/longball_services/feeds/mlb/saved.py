"""A saved reply of either kind, as events."""

from datetime import datetime

from longball.events.models import Event
from longball_services.feeds.mlb import wire
from longball_services.feeds.mlb.game_feed import read_game_feed
from longball_services.feeds.mlb.schedule import Unreadable, read_listing, read_schedule
from longball_services.feeds.replies import BadReplyError, parse


class _Outline(wire.Wire):
    dates: list[wire.Wire] | None = None
    game_data: wire.Wire | None = None


def read_saved(
    body: bytes, now: datetime, saved_at: datetime | None = None
) -> tuple[list[Event], tuple[Unreadable, ...]]:
    """The events in a schedule or a game feed, and why any of its games was passed over."""
    outline = parse(_Outline, body)
    if outline.game_data is not None:
        reading = read_game_feed(body)
        return list(reading.events) if reading else [], ()
    if outline.dates is None:
        raise BadReplyError("it has neither `dates` nor `gameData`")
    slate = read_schedule(body)
    readings = [read_listing(listing, now, saved_at) for listing in slate.listings]
    return [event for reading in readings for event in reading.events], slate.problems
