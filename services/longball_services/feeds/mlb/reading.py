"""What one reply from MLB says about one game."""

from dataclasses import dataclass
from datetime import datetime

from longball.events.models import (
    Event,
    GameScheduled,
    GameStatusChanged,
    Linescore,
    PlateAppearance,
)
from longball.vocabulary import Status


@dataclass(frozen=True, slots=True)
class Reading:
    game: GameScheduled
    status: Status
    as_of: datetime
    """The source's own time for the reply."""
    events: tuple[Event, ...]
    """Everything that the reply says, `game` included, in the order that it happened."""
    appearances: tuple[PlateAppearance, ...] = ()
    linescore: Linescore | None = None
    wait_s: float = 0
    """How long MLB asks us to wait before the next request."""
    in_play: bool = False
    """Under way and not in a delay, so that the feed should keep moving."""


def status_event(
    game_id: str, status: Status, at: datetime, linescore: Linescore | None = None
) -> GameStatusChanged:
    return GameStatusChanged(game_id=game_id, observed_at=at, status=status, linescore=linescore)
