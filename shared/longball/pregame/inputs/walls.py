"""What a park's walls and altitude would do to the league's fly balls."""

from functools import lru_cache
from typing import Final

import numpy as np

from longball.flight.park_effect import ParkEffect, park_effect
from longball.flight.walls import Walls
from longball.parks import Park, park
from longball.stats.arrays import Columns
from longball.stats.keys import groups_of

_FIRST_SEASON: Final = 1980  # of which the league's parks are on file
_WALLS_FROM: Final = 2015  # the walls on file are those of recent seasons


@lru_cache(maxsize=1024)
def wall_effect(park: Park, season: int, walls: Walls) -> ParkEffect:
    """A park of which nothing at all is known is neutral."""
    if park.elevation_ft is None and walls.of(park, season).source == "typical":
        return ParkEffect(1.0, 1.0)
    return park_effect(park, max(season, _FIRST_SEASON), walls)


def with_wall_effect(plays: Columns, season: int, walls: Walls) -> Columns:
    """What the park should do to each batter's home runs, or NaN where its walls are not known."""
    venue_ids, place = groups_of(plays["venue_id"])
    effects = [
        wall_effect(each, season, walls) if each.known and season >= _WALLS_FROM else (np.nan,) * 2
        for each in map(park, venue_ids.tolist())
    ]
    left, right = np.reshape(effects, (-1, 2)).T
    return {**plays, "wall_effect": np.where(plays["bats_left"], left[place], right[place])}
