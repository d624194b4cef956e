"""The ratings that come with Longball."""

from functools import cache
from pathlib import Path

from longball.pregame.coefficients import BUNDLE_DIR
from longball.pregame.ratings.state import Ratings


def bundled_openings() -> dict[int, Path]:
    """The files that hold the ratings as each season opened, by season."""
    return {int(path.stem[-4:]): path for path in sorted(BUNDLE_DIR.glob("opening-*.zip"))}


@cache
def bundled_ratings() -> Ratings:
    """The newest ratings that come with Longball."""
    _, path = max(bundled_openings().items())
    return Ratings.from_bytes(path.read_bytes())
