"""A park's wall, and how one ball would have fared against each."""

from typing import Literal

from longball.documents.base import Document


class ContactPark(Document):
    """Where a game's balls were hit."""

    venue_id: int
    name: str
    wall_source: Literal["measured", "signs", "typical"]
    """`signs` is a wall drawn through the park's posted distances, and `typical` a stand-in."""
    wall_ft: list[int]
    """From home plate, at each degree from the left-field line to the right."""
    air_ft: float
    """What the park's air adds to a 350-foot fly ball, over sea level."""
    league_air_ft: dict[str, float]
    """The same for each of the season's thirty parks, by its id."""


class ParkTrial(Document):
    """One ball in one park, in the weather that it was hit in."""

    venue_id: int
    name: str
    wall_ft: float
    """How far away the wall is in the ball's direction."""
    wall_height_ft: float
    needed_ft: float
    """How far a ball at this angle must be headed to pass over it."""
    flown_ft: float
    """How far the ball would go in this park's air."""
    leaves: bool
    """In the ball's own park, this is what happened."""


class BallInParks(Document):
    """One ball in each of the season's thirty parks."""

    descent_deg: float
    """How steeply it is taken to come down."""
    trials: list[ParkTrial]
    """Those that it leaves come first, by how much it has to spare."""
