"""What a park's walls and altitude would do to the league's fly balls."""

from functools import lru_cache
from typing import Final

from longball.flight.park_effect import ParkEffect, park_effect
from longball.flight.walls import Walls
from longball.parks import Park

_FIRST_SEASON: Final = 1980  # of which the league's parks are on file


@lru_cache(maxsize=1024)
def wall_effect(park: Park, season: int, walls: Walls) -> ParkEffect:
    """A park of which nothing at all is known is neutral."""
    if park.elevation_ft is None and walls.of(park, season).source == "typical":
        return ParkEffect(1.0, 1.0)
    return park_effect(park, max(season, _FIRST_SEASON), walls)
