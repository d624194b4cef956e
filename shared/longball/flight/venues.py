"""What schedules have said of venues that Longball lacks, kept for when their games are history."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import MAXYEAR
from pathlib import Path
from typing import Final

import orjson

from longball.files import write_whole
from longball.flight.walls import Walls
from longball.home import models_dir
from longball.parks import Park, Signs, park

_FORMAT_VERSION: Final = 1


def venues_file(home: Path) -> Path:
    return models_dir(home) / "venues.json"


def described_venues(path: Path) -> dict[int, Park]:
    """A file that cannot be read says nothing. The venue's next schedule writes it again."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        saved = orjson.loads(path.read_bytes())
        if saved["format_version"] == _FORMAT_VERSION:
            return {
                venue_id: _with(venue_id, elevation_ft, signs and Signs(*signs))
                for venue_id, elevation_ft, signs in saved["venues"]
            }
    return {}


def remember_venues(home: Path, parks: Iterable[Park], walls: Walls) -> None:
    """Keep the elevation and posted distances of those for which `walls` or Longball lack them."""
    known = described_venues(venues_file(home))
    updated = dict(known)
    for told in parks:
        before = updated.get(told.venue_id) or park(told.venue_id)
        signs = None if walls.of(told, MAXYEAR).source == "measured" else told.signs
        elevation_ft = before.elevation_ft if told.elevation_ft is None else told.elevation_ft
        if (now := _with(told.venue_id, elevation_ft, signs or before.signs)) != before:
            updated[told.venue_id] = now
    if updated != known:
        venues = [
            (venue_id, each.elevation_ft, each.signs and list(each.signs))
            for venue_id, each in sorted(updated.items())
        ]
        content = orjson.dumps({"format_version": _FORMAT_VERSION, "venues": venues})
        write_whole(venues_file(home), content)


def _with(venue_id: int, elevation_ft: float | None, signs: Signs | None) -> Park:
    return replace(park(venue_id), elevation_ft=elevation_ft, signs=signs)
