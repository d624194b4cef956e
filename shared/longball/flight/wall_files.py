"""Reading walls: the bundled ones, and those that an operator keeps in the home."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from longball.errors import LongballError
from longball.flight import figures
from longball.flight.walls import FOUL_LINE_DEG, Stretch, Walls

WALLS_FILE: Final = "walls.csv"
_REQUIRED: Final = {
    "venue_id": (-1e9, 1e9),
    "spray_deg": (-FOUL_LINE_DEG, FOUL_LINE_DEG),
    "distance_ft": (200, 550),
    "height_ft": (0, 100),
}
_SEASONS: Final = {"from_season": (1871, 2200), "to_season": (1871, 2200)}

Row = Mapping[str, str | None]


@cache
def bundled_walls() -> Walls:
    with figures.WALLS.open(encoding="utf-8") as lines:
        return Walls(_stretches(enumerate(csv.DictReader(lines), 2), figures.WALLS))


def load_walls(home: Path | None) -> Walls:
    """The bundled walls, and over them any in the home's `walls.csv`, read when it changes."""
    if home is None:
        return bundled_walls()
    try:
        status = (home / WALLS_FILE).stat()
    except FileNotFoundError:
        return bundled_walls()
    return _with_own(home / WALLS_FILE, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _with_own(path: Path, version: tuple[int, int]) -> Walls:
    with path.open(encoding="utf-8-sig") as lines:
        own = _stretches(enumerate(csv.DictReader(lines), 2), path)
    return Walls([*bundled_walls().stretches, *own])


def _stretches(rows: Iterable[tuple[int, Row]], path: Path) -> list[Stretch]:
    """Rows with the same park and seasons make one stretch."""
    points: dict[tuple[int, int, int], dict[float, tuple[float, float]]] = defaultdict(dict)
    for number, row in rows:
        where = f"{path}, row {number}"
        venue_id, spray_deg, distance_ft, height_ft = (
            _number(row, column, where) for column in _REQUIRED
        )
        first, last = (_number(row, name, where) if row.get(name) else 0 for name in _SEASONS)
        if 0 < last < first:
            raise LongballError(f"{where}: to_season is before from_season.")
        stretch = points[int(venue_id), int(first), int(last)]
        if stretch.setdefault(spray_deg, (distance_ft, height_ft)) != (distance_ft, height_ft):
            raise LongballError(f"{where}: this wall already has a point at {spray_deg:g}°.")
    stretches = []
    for (venue_id, first, last), stretch in points.items():
        if len(stretch) < 2:
            raise LongballError(f"{path}: the wall at venue {venue_id} needs at least two points.")
        angles = sorted(stretch)
        distances, heights = zip(*map(stretch.__getitem__, angles), strict=True)
        stretches.append(Stretch(venue_id, first or None, last or None, angles, distances, heights))
    return stretches


def _number(row: Row, column: str, where: str) -> float:
    low, high = (_REQUIRED | _SEASONS)[column]
    text = row.get(column) or ""
    try:
        if low <= (number := float(text)) <= high:
            return number
    except ValueError:
        raise LongballError(f"{where}: {column} should be a number, not {text!r}.") from None
    raise LongballError(f"{where}: {column} should be from {low:g} to {high:g}, not {text}.")
