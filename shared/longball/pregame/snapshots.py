"""The ratings as they stood on any morning."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Final

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame.model import model_for
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.pregame.seasons import Archive, season_of

_SEASONS: Final = range(1871, 2201)


def ratings_before(day: date, history: History, *, models_dir: Path | None = None) -> Ratings:
    """The newest ratings from before `day`, or the bundled ones if there are no earlier."""
    if type(day) is not date:
        raise LongballError(f"The day must be a datetime.date, not {day!r}.")
    if day.year not in _SEASONS:
        raise LongballError(f"{day} is outside the seasons {_SEASONS[0]} to {_SEASONS[-1]}.")
    known = season_of(Archive(history), day.year).before(day)
    if known.is_blank:
        bundled = bundled_ratings().knowledge
        known = replace(bundled, people=known.people.filled_from(bundled.people))
    return Ratings(known, model_for(day.year, models_dir))
