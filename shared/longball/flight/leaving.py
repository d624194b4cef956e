"""Which parks a ball leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np

from longball.flight.carry import Carry
from longball.flight.walls import WIDEST_FAIR_SPRAY_DEG, Walls, needed_ft, wall_place
from longball.parks import Park
from longball.stats.arrays import Floats


@dataclass(frozen=True, eq=False)
class Outfields:
    """Some parks' walls, as degrees by parks, so that a ball is tried in all of them at once."""

    parks: Sequence[Park]
    distance_ft: Floats
    height_ft: Floats

    @classmethod
    def of(cls, parks: Sequence[Park], season: int, walls: Walls) -> Self:
        standing = [walls.of(park, season) for park in parks]
        distance_ft = np.column_stack([wall.distance_ft for wall in standing])
        return cls(parks, distance_ft, np.column_stack([wall.height_ft for wall in standing]))

    def air_ft(self, carry: Carry, day: date) -> Floats:
        """Each park's lasting lift."""
        return np.array([carry.air_on(park, day).air_ft for park in self.parks])

    def spare_ft(self, flown_ft: Floats, angle_deg: Floats, spray_deg: Floats) -> Floats:
        """Balls by parks: how much farther each flies there than it must to clear the wall.

        `flown_ft` is balls by parks too. A foul ball clears nothing.
        """
        place = wall_place(spray_deg)
        needed = needed_ft(self.distance_ft[place], self.height_ft[place], angle_deg[:, None])
        fair = np.abs(spray_deg) <= WIDEST_FAIR_SPRAY_DEG
        return np.where(fair[:, None], flown_ft - needed, -np.inf)


def flown_in_each(
    distance_ft: Floats, exposure: Floats, own_air_ft: Floats, air_ft: Floats
) -> Floats:
    """Balls by parks: how far each would fly in the same weather, but in that park's air."""
    return distance_ft[:, None] + exposure[:, None] * (air_ft - own_air_ft[:, None])
