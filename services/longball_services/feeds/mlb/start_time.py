"""When a game starts, given that MLB lists a clock time even where none has been set."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from longball.parks import park
from longball_services.feeds.mlb import wire

_EASTERN: Final = ZoneInfo("America/New_York")
_EARLIEST_START: Final = time(10)
_EVENING: Final = time(19)
_WEEKEND_STARTS: Final = {6: time(16), 7: time(13, 30)}  # by ISO weekday
_FIRST_GAME_AND_BREAK: Final = timedelta(hours=3, minutes=15)


def likely_start(
    placeholder: datetime, day: date | None, game_number: int, venue: wire.Venue
) -> datetime:
    """A stand-in for a start that is yet to be set, on `day` or else the placeholder's date.

    MLB lists such a game at 3:33 a.m., or just after the first game of a straight doubleheader.
    """
    listed_zone = park(venue.id).time_zone
    zone = ZoneInfo(listed_zone) if listed_zone else venue.time_zone.id or _EASTERN
    day = day or placeholder.date()
    local = placeholder.astimezone(zone)
    if game_number > 1 and local.date() == day and local.time() >= _EARLIEST_START:
        return placeholder + _FIRST_GAME_AND_BREAK
    usual = _EVENING if game_number > 1 else _WEEKEND_STARTS.get(day.isoweekday(), _EVENING)
    return datetime.combine(day, usual, zone).astimezone(UTC)
