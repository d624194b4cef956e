"""Reading walls: the bundled ones, and those that an operator keeps in the home."""

import csv
import os
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple

from longball.errors import LongballError
from longball.flight import figures
from longball.flight.venues import described_venues, venues_file
from longball.flight.walls import FOUL_LINE_DEG, Stretch, Walls

WALLS_FILE: Final = "walls.csv"
MAX_POINTS: Final = 100_000
_RANGES: Final = {
    "spray_deg": (-FOUL_LINE_DEG, FOUL_LINE_DEG),
    "distance_ft": (200, 550),
    "height_ft": (0, 100),
}


class Point(NamedTuple):
    """A row of a walls file."""

    venue_id: int
    from_season: int | None
    to_season: int | None
    spray_deg: float
    distance_ft: float
    height_ft: float


@cache
def bundled_walls() -> Walls:
    _, *rows = csv.reader(figures.WALLS.read_text(encoding="utf-8").splitlines())
    points = (
        Point(int(venue_id), int(first or 0) or None, int(last or 0) or None, *map(float, place))
        for venue_id, first, last, *place in rows
    )
    return Walls(_stretches(points, figures.WALLS))


def load_walls(home: Path | None) -> Walls:
    """The bundled walls, and over them any in the home's `walls.csv`, read when it changes."""
    if home is None:
        return bundled_walls()
    versions = list(map(_version, _own_files(home)))
    walls = _with_own(home, *versions) if any(versions) else bundled_walls()
    if isinstance(walls, str):
        raise LongballError(walls)
    return walls


@lru_cache(maxsize=4)
def _own_files(home: Path) -> tuple[Path, Path]:
    """Each live ball looks at them, and joining paths would cost more than looking."""
    return home / WALLS_FILE, venues_file(home)


def _version(path: Path) -> tuple[int, ...]:
    """Empty where there is no such file."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's own is several times slower)
        return ()
    status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


@lru_cache(maxsize=4)
def _with_own(home: Path, of_walls: tuple[int, ...], of_venues: tuple[int, ...]) -> Walls | str:
    """Or what is wrong with the file, so that a service does not read it again for every ball."""
    path = home / WALLS_FILE
    try:
        own = _stretches(_own_points(path), path) if of_walls else []
    except LongballError as error:
        return str(error)
    return Walls([*bundled_walls().stretches, *own], described_venues(venues_file(home)))


def _own_points(path: Path) -> list[Point]:
    import polars as pl  # a service whose home has no walls does without it

    from longball.history.cells import Cells
    from longball.history.sheets import open_sheet

    sheet = open_sheet(path, lambda headings: "venue_id" in headings)
    if sheet is None:
        raise LongballError(f"{path} has no column named venue_id.")
    if sheet.height > MAX_POINTS:
        raise LongballError(f"{path} has more than {MAX_POINTS:,} rows.")
    sheet.require(_RANGES)
    cells = Cells(sheet, Point._fields)
    for heading in ("venue_id", *_RANGES):
        cells.need(heading)
    first, last = (cells.integer(name, 1871, 2200) for name in ("from_season", "to_season"))
    cells.refuse("to_season", last < first, "is before from_season")
    columns = [cells.integer("venue_id", low=-(2**31)), first, last]
    for heading, (low, high) in _RANGES.items():
        columns.append(cells.number(heading, low, high))
        cells.refuse(heading, columns[-1].is_null(), f"is not from {low} to {high}")
    return [Point(*row) for row in pl.DataFrame(columns).iter_rows()]


def _stretches(points: Iterable[Point], path: Path) -> list[Stretch]:
    """Points with the same park and seasons make one stretch."""
    grouped: dict[tuple[int, int | None, int | None], set[tuple[float, ...]]] = defaultdict(set)
    for point in points:
        grouped[point[:3]].add(point[3:])
    stretches = []
    for standing, places in grouped.items():
        angles, distances, heights = zip(*sorted(places), strict=True)
        wall = f"{path}: the wall at venue {standing[0]}"
        if twice := [left for left, right in pairwise(angles) if left == right]:
            raise LongballError(f"{wall} has two different points at {twice[0]:g}°.")
        if len(angles) < 2:
            raise LongballError(f"{wall} needs at least two points.")
        stretches.append(Stretch(*standing, angles, distances, heights))
    return stretches
