"""Which parks a ball leaves."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache
from typing import Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longball.flight.carry import Carry
from longball.flight.walls import WIDEST_FAIR_SPRAY_DEG, Walls, judged_place, needed_ft
from longball.parks import NO_VENUE, Park, league_parks
from longball.stats.arrays import Floats, Ints, Mask

_LOWEST_HOME_RUN_DEG: Final = 10


class Flight(NamedTuple):
    """Balls as they flew where they were hit."""

    angle_deg: Floats
    spray_deg: Floats
    distance_ft: Floats
    """Measured where it was, or else expected."""
    exposure: Floats
    own_air_ft: Floats

    def in_air(self, air_ft: Floats) -> Floats:
        """Balls by parks: how far each would fly in the same weather, but in that park's air."""
        thinner_ft = air_ft - self.own_air_ft[:, None]
        return self.distance_ft[:, None] + self.exposure[:, None] * thinner_ft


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

    @cached_property
    def venue_ids(self) -> Ints:
        return np.array([park.venue_id for park in self.parks])

    @cached_property
    def nearest_ft(self) -> float:
        return float(self.distance_ft.min())

    def air_ft(self, carry: Carry, day: date) -> Floats:
        """Each park's lasting lift."""
        return np.array([carry.air_on(park, day).air_ft for park in self.parks])

    def spare_ft(
        self, flown_ft: Floats, angle_deg: Floats, spray_deg: Floats, place: NDArray[np.intp]
    ) -> Floats:
        """`flown_spare_ft` at `place` on each park's wall. It and `flown_ft` are balls by parks."""
        wall_ft, height_ft = self.distance_ft[place], self.height_ft[place]
        return flown_spare_ft(flown_ft, wall_ft, height_ft, angle_deg[:, None], spray_deg[:, None])

    def picked(self, bits: int, own: Park) -> tuple[int, list[Park]]:
        """How many parks one of `parks_left` stands for, up to all of these, and which."""
        if not bits:
            return 0, []
        places = [*self.parks, own]
        parks = [park for n, park in enumerate(places) if bits >> n & 1]
        count = min(len(parks), len(self.parks))
        return count, [park for park in parks if park.venue_id != NO_VENUE]


@lru_cache(maxsize=16)
def league_outfields(season: int, walls: Walls) -> Outfields:
    return Outfields.of(league_parks(season), season, walls)


def flown_spare_ft(
    flown_ft: Floats, wall_ft: Floats, height_ft: Floats, angle_deg: Floats, spray_deg: Floats
) -> Floats:
    """How much farther a ball flew than it had to. One that is foul or low clears nothing."""
    fair = (np.abs(spray_deg) <= WIDEST_FAIR_SPRAY_DEG) & (angle_deg >= _LOWEST_HOME_RUN_DEG)
    return np.where(fair, flown_ft - needed_ft(wall_ft, height_ft, angle_deg), -np.inf)


def parks_left(
    flight: Flight,
    outfields: Outfields,
    air_ft: Floats,
    venue_ids: Ints,
    homered: Mask,
    stayed_in: Mask,
) -> Ints:
    """For each ball, a bit for each of the outfields that it leaves.

    What happened in its own park outranks the rule. One more bit stands for a home run in a park
    that is none of these. `air_ft` is by park, or balls by parks.
    """
    flown_ft = flight.in_air(air_ft)
    if flown_ft.max(initial=0) < outfields.nearest_ft and not homered.any():
        return np.zeros(len(flown_ft), np.int64)
    place = judged_place(flight.spray_deg)
    clears = outfields.spare_ft(flown_ft, flight.angle_deg, flight.spray_deg, place) > 0
    own = venue_ids[:, None] == outfields.venue_ids
    clears = np.where(own & (homered | stayed_in)[:, None], homered[:, None], clears)
    leaves = np.column_stack([clears, homered & ~own.any(axis=1)])
    return np.asarray(leaves @ (1 << np.arange(leaves.shape[1])))


def park_names(parks: Sequence[Park]) -> str:
    return "; ".join(park.name for park in parks)
