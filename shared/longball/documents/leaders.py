"""A season's leaderboard."""

from typing import Literal

from longball.documents.base import Document
from longball.documents.players import Role

Measure = Literal[
    "power",
    "home_runs",
    "xwoba",
    "xwoba_on_contact",
    "over_speed_and_angle",
    "over_direction_and_park",
]


class Leader(Document):
    """One player's regular season. A pitcher's figures are what he allows."""

    rank: int
    player_id: int
    name: str
    team: str | None
    pa: int
    home_runs: int
    power: float | None
    """His talent at the season's end, or now: home runs per 600 PA in a neutral setting."""
    woba: float | None
    xwoba: float | None
    """For each plate appearance, with walks and strikeouts, as Savant gives it."""
    xwoba_on_contact: float | None
    expected_from_speed_and_angle: float | None
    """Home runs by the `expected` study, which knows nothing of direction, park or weather."""
    over_speed_and_angle: float | None
    """The home runs in the same games, less those."""
    expected_with_direction_and_park: float | None
    """Home runs by the xwOBA scorer, which also allows for direction, park and weather."""
    over_direction_and_park: float | None


class Leaders(Document):
    """Hitters come highest first. Pitchers come lowest first, except by `home_runs`."""

    season: int
    seasons: list[int]
    """All that this home can give."""
    role: Role
    by: Measure
    min_pa: int
    """The fewest plate appearances that qualify."""
    leaders: list[Leader]
    notes: list[str]
    """What is missing, and what would add it."""
