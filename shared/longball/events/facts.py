"""What is known about one game, once its events have been weighed against each other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from longball.conditions import Conditions
from longball.documents.notices import Notice
from longball.events.models import RosterPlayer
from longball.parks import Park
from longball.vocabulary import DayNight, GameType, Hand, Status


@dataclass(frozen=True, slots=True)
class Starter:
    """A side's starting pitcher. What is None comes from the ratings."""

    player_id: int | None = None
    name: str | None = None
    throws: Hand | None = None
    expected_batters_faced: float | None = None


@dataclass(frozen=True, slots=True)
class TeamFacts:
    team_id: int
    starter: Starter = Starter()
    lineup: tuple[int, ...] | None = None
    lineup_confirmed: bool = False
    ever_listed: frozenset[int] = frozenset()
    """Everyone in any lineup so far, so that a scratched hitter stays on the board."""
    roster: tuple[RosterPlayer, ...] | None = field(default=None, hash=False)
    listed_names: Mapping[int, str] = field(default_factory=dict, hash=False)
    """What the lineups called their hitters."""


@dataclass(frozen=True, slots=True)
class GameFacts:
    game_id: str
    official_date: date
    starts_at: datetime
    park: Park
    away: TeamFacts
    home: TeamFacts
    conditions: Conditions = field(default_factory=Conditions)
    """Its roof is None only where a roof can move and nobody has said how it stands."""
    day_night: DayNight | None = None
    game_number: int = 1
    game_type: GameType = "regular"
    left_park_factor: float | None = None
    """The operator's own, which replaces the rated one."""
    right_park_factor: float | None = None
    status: Status = "scheduled"
    first_pitch_at: datetime | None = None
    made_late: bool = False
    """Some fact in use was only learned after first pitch."""
    simulated: bool = False
    start_time_tbd: bool = False
    """The start has not been set, and `starts_at` is only a likely hour."""
    notices: tuple[Notice, ...] = field(default=(), hash=False)
    """What was set aside because it cannot be true, or is in use although it looks wrong."""
