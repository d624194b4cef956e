"""What a park's air and walls would make of the league's fly balls, before any is hit there."""

from collections.abc import Sequence
from datetime import date
from functools import cache, lru_cache
from typing import Final, NamedTuple

import numpy as np

from longball.flight import figures
from longball.flight.carry import Carry
from longball.flight.leaving import Outfields
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls, wall_place
from longball.parks import Park, league_parks
from longball.stats.arrays import Floats
from longball.stats.logistic import logistic

# Smooths over the width of the cells that the league's balls are counted in.
_SOFTNESS_FT: Final = 3.0


class ParkEffect(NamedTuple):
    """Home runs by batting side, over those in the mean of the season's home parks."""

    left: float
    right: float


def park_effect(
    park: Park, season: int, walls: Walls | None = None, carry: Carry | None = None
) -> ParkEffect:
    """In the same weather everywhere.

    Without `carry`, every park's air is judged by its elevation, and nothing later than 2022 is
    used but the walls. With it, a park that it has seen has its measured air.
    """
    walls = walls or bundled_walls()
    if carry is None:
        league = _league_by_elevation(season, walls)
    else:
        league = _home_runs(league_parks(season), season, walls, carry).mean(axis=1)
    own = _home_runs([park], season, walls, carry or Carry())[:, 0]
    return ParkEffect(*(own / league).tolist())


@lru_cache(maxsize=16)
def _league_by_elevation(season: int, walls: Walls) -> Floats:
    return np.asarray(_home_runs(league_parks(season), season, walls, Carry()).mean(axis=1))


def _home_runs(parks: Sequence[Park], season: int, walls: Walls, carry: Carry) -> Floats:
    """Batting sides by parks."""
    angle_deg, spray_deg, still_ft, bats_left, exposure, balls = _league_fly_balls()
    outfields = Outfields.of(parks, season, walls)
    air_ft = outfields.air_ft(carry, date(season, 7, 1))
    flown_ft = still_ft[:, None] + exposure[:, None] * air_ft
    spare_ft = outfields.spare_ft(flown_ft, angle_deg, spray_deg, wall_place(spray_deg))
    chances = logistic(spare_ft / _SOFTNESS_FT)
    return np.asarray(np.einsum("sn,np->sp", [balls * bats_left, balls * (1 - bats_left)], chances))


@cache
def _league_fly_balls() -> Floats:
    with np.load(figures.FLY_BALLS, allow_pickle=False) as saved:
        return np.asarray(saved["cells"], np.float64)
