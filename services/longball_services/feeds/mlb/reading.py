"""What one reply from MLB says about one game."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from longball.events.models import Event, GameScheduled, GameStatusChanged, PlateAppearance
from longball.vocabulary import Status
from longball_services.feeds.mlb import wire


@dataclass(frozen=True, slots=True)
class Reading:
    game: GameScheduled
    status: Status
    as_of: datetime
    """The source's own time for the reply."""
    events: tuple[Event, ...]
    """Everything that the reply says, `game` included, in the order that it happened."""
    appearances: tuple[PlateAppearance, ...] = ()
    place: wire.Coordinates | None = None
    wait_s: float = 0
    """How long MLB asks us to wait before the next request."""


def status_event(game_id: str, status: Status, at: datetime) -> GameStatusChanged:
    return GameStatusChanged(game_id=game_id, observed_at=at, status=status)


def baseball_day(moment: datetime) -> date:
    """The day turns at 10:00 UTC, after the last out in the west and before Tokyo's first pitch."""
    return (moment - timedelta(hours=10)).date()
