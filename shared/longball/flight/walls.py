"""Outfield walls: how far away and how high, at each degree and in each season."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from longball import parks
from longball.parks import Park, Signs
from longball.stats.arrays import Floats, bounded

FOUL_LINE_DEG: Final = 45
DEGREES: Final = np.arange(-FOUL_LINE_DEG, FOUL_LINE_DEG + 1)
"""From the left-field line, through center field at 0, to the right-field line."""

# Spray angles come from where a ball was marked on a diagram, which spreads them a little.
_FIELD_DEG_PER_SPRAY_DEG: Final = 0.97
_FIELD_DEG_AT_NO_SPRAY: Final = -0.5
WIDEST_FAIR_SPRAY_DEG: Final = 52
_CORNER_DEG: Final = 2

# The middle of the thirty parks of 2025, at every ninth degree.
_TYPICAL_FT: Final = np.interp(
    DEGREES, DEGREES[::9], (330, 352, 363, 381, 394, 400, 395, 378, 363, 344, 327)
)
_TYPICAL_HEIGHT_FT: Final = 8.0

WallSource = Literal["measured", "signs", "typical"]


@dataclass(frozen=True, eq=False)
class Wall:
    """One value for each of `DEGREES`."""

    distance_ft: Floats
    height_ft: Floats
    source: WallSource


class Stretch(NamedTuple):
    """A run of wall, given by points from left to right. A season that is None has no limit."""

    venue_id: int
    from_season: int | None
    to_season: int | None
    spray_deg: Sequence[float]
    distance_ft: Sequence[float]
    height_ft: Sequence[float]

    def stood_in(self, season: int) -> bool:
        return (self.from_season or season) <= season <= (self.to_season or season)


class Walls:
    """Every park's wall. Where two stretches cover the same angle, the later in the list stands."""

    def __init__(
        self, stretches: Sequence[Stretch], described: Mapping[int, Park] | None = None
    ) -> None:
        """`described` has what schedules have said of venues that Longball lacks."""
        self.stretches, self.described = tuple(stretches), dict(described or {})
        self._built: dict[tuple[int, Signs | None, int], Wall] = {}

    @property
    def fingerprint(self) -> str:
        """The same for two sets of walls exactly when they are."""
        return hashlib.sha256(repr((self.stretches, self.described)).encode()).hexdigest()

    def park(self, venue_id: int) -> Park:
        return self.described.get(venue_id) or parks.park(venue_id)

    def of(self, park: Park, season: int) -> Wall:
        """What no stretch covers follows the park's posted distances, or else a typical wall."""
        key = park.venue_id, park.signs, season
        if key not in self._built:
            self._built[key] = self._build(park, season)
        return self._built[key]

    def _build(self, park: Park, season: int) -> Wall:
        source: WallSource = "signs" if any(park.signs or ()) else "typical"
        distance_ft = _through_signs(park.signs or Signs())
        height_ft = np.full(len(DEGREES), _TYPICAL_HEIGHT_FT)
        for stretch in self.stretches:
            if stretch.venue_id == park.venue_id and stretch.stood_in(season):
                points = stretch.spray_deg
                covered = bounded(DEGREES, points[0], points[-1]) == DEGREES
                distance_ft[covered] = np.interp(DEGREES[covered], points, stretch.distance_ft)
                height_ft[covered] = np.interp(DEGREES[covered], points, stretch.height_ft)
                source = "measured"
        return Wall(distance_ft, height_ft, source)


def wall_place(spray_deg: Floats) -> NDArray[np.intp]:
    """The position in `DEGREES` at which each ball would meet the wall."""
    field_deg = _FIELD_DEG_PER_SPRAY_DEG * spray_deg + _FIELD_DEG_AT_NO_SPRAY
    fair_deg = bounded(np.rint(field_deg), -FOUL_LINE_DEG, FOUL_LINE_DEG)
    return (fair_deg + FOUL_LINE_DEG).astype(np.intp)


def judged_place(spray_deg: Floats) -> NDArray[np.intp]:
    """Where one ball is tried against a wall: its `wall_place`, but never in the very corner.

    A wall can come in by 13 feet a degree there, and spray is only good to a degree or two.
    """
    first, last = _CORNER_DEG, len(DEGREES) - 1 - _CORNER_DEG
    return np.minimum(np.maximum(wall_place(spray_deg), first), last)


def descent_deg(launch_angle_deg: Floats) -> Floats:
    """Drag brings a ball down more steeply than it went up."""
    return bounded(1.3 * launch_angle_deg + 8, 10, 85)


def needed_ft(wall_ft: Floats, height_ft: Floats, launch_angle_deg: Floats) -> Floats:
    """How far a ball must be headed to pass over a wall of this distance and height."""
    steepness: Any = np.tan(np.radians(descent_deg(launch_angle_deg)))
    return np.asarray(wall_ft + height_ft / steepness)


def _through_signs(signs: Signs) -> Floats:
    """The typical wall, moved in or out to pass through each posted distance.

    MLB does not say where a sign hangs. These angles fit the surveyed parks best: a park that
    posts seven distances has its alley signs nearer to center field than one that posts five.
    """
    left_alley_deg, right_alley_deg = (12 if ft else 18 for ft in (signs.left_ft, signs.right_ft))
    angles = -FOUL_LINE_DEG, -24, -left_alley_deg, 0, right_alley_deg, 24, FOUL_LINE_DEG
    moved_ft = {
        angle: posted_ft - _TYPICAL_FT[angle + FOUL_LINE_DEG]
        for angle, posted_ft in zip(angles, signs, strict=True)
        if posted_ft
    } or {0: 0.0}
    return np.asarray(_TYPICAL_FT + np.interp(DEGREES, list(moved_ft), list(moved_ft.values())))
