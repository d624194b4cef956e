"""Where the fitted figures that ship with Longball are kept."""

from pathlib import Path
from typing import Final

FOLDER: Final = Path(__file__).parents[1] / "bundled" / "flight"
WALLS: Final = FOLDER / "walls.csv"
STILL_AIR: Final = FOLDER / "still_air.json"
CLIMATES: Final = FOLDER / "climates.json"
CARRY: Final = FOLDER / "carry.json.gz"
FLY_BALLS: Final = FOLDER / "fly_balls.npz"
