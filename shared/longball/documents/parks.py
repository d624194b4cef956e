"""A season's parks."""

from typing import Literal

from longball.documents.base import Document
from longball.vocabulary import RoofType


class ParkFactors(Document):
    """One team's home park."""

    venue_id: int
    name: str
    team: str
    factor: float
    """The board's park multiplier for an average hitter, in the park's usual weather."""
    factor_left: float
    """The same for a left-handed batter."""
    factor_right: float
    per_10_f_warmer: float
    """The share of home runs that 10°F adds, with a roof closed as often as it usually is."""
    per_10_mph_out: float
    """The same for a wind that is reported as 10 mph out."""
    carry_ft: float
    """What its air adds to a 350-foot fly ball, over the mean park at the same temperature."""
    flight_left: float
    """The factor that its wall and air alone would give the league's left-handed fly balls."""
    flight_right: float
    roof_type: RoofType
    elevation_ft: float | None
    left_ft: int
    """The distance to the wall, down the left-field line."""
    left_center_ft: int
    center_ft: int
    right_center_ft: int
    right_ft: int
    highest_wall_ft: int
    wall_source: Literal["measured", "signs", "typical"]
    """`signs` is a wall drawn through the park's posted distances, and `typical` a stand-in."""


class ParkWall(Document):
    """A wall, at each degree from the left-field line to the right."""

    venue_id: int
    distance_ft: list[int]
    height_ft: list[float]


class Parks(Document):
    """The park that yields the most home runs comes first."""

    season: int
    seasons: list[int]
    """All that this home can give."""
    ratings_through: str
    parks: list[ParkFactors]
    walls: list[ParkWall]
    notes: list[str]
