"""The ratings as they stood on any morning."""

from dataclasses import replace
from typing import Final

from longball.arguments import DateLike, PathLike, as_date
from longball.errors import LongballError
from longball.flight.walls import Walls
from longball.history.store import History
from longball.pregame.coefficients import model_for
from longball.pregame.inputs.archive import Archive
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.pregame.ratings.seasons import season_of

_SEASONS: Final = range(1871, 2201)


def ratings_before(
    day: DateLike,
    history: History,
    *,
    models_dir: PathLike | None = None,
    walls: Walls | None = None,
) -> Ratings:
    """The newest ratings from before `day`, or the bundled ones if there are no earlier.

    `walls` is from `flight.wall_files.load_walls`, and is the bundled ones by default.
    """
    day = as_date(day)
    if day.year not in _SEASONS:
        raise LongballError(f"{day} is outside the seasons {_SEASONS[0]} to {_SEASONS[-1]}.")
    ratings = season_of(Archive(history, walls), day.year).before(day)
    if ratings.is_blank:
        bundled = bundled_ratings()
        ratings = replace(
            bundled,
            players=ratings.players.filled_from(bundled.players),
            own_walls=ratings.own_walls,
            projections=ratings.projections,
        )
    return replace(ratings, model=model_for(day.year, models_dir))
