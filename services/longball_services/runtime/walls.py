"""The walls as a running service sees them, which a slip in the operator's file must not stop."""

from pathlib import Path

import structlog

from longball.errors import LongballError
from longball.flight.wall_files import bundled_walls, load_walls
from longball.flight.walls import Walls

log = structlog.get_logger()
_last_good: dict[Path, Walls] = {}
_complaints: dict[Path, str] = {}


def current_walls(home: Path) -> Walls:
    """While the file cannot be read, the walls stay as they were, and the log says why once."""
    try:
        _last_good[home] = load_walls(home)
        _complaints.pop(home, None)
    except LongballError as error:
        if _complaints.get(home) != str(error):
            _complaints[home] = str(error)
            log.error("kept the walls as they were", reason=str(error))
    return _last_good.get(home) or bundled_walls()
