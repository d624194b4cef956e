"""A day's forecasts."""

import warnings
from typing import TYPE_CHECKING

from longball.arguments import DateLike, PathLike, expect
from longball.day_board import hitter_table, narrowed
from longball.home import home_dir
from longball_services.days import Days, day_named

if TYPE_CHECKING:
    import polars as pl


def predict(
    date: DateLike | None = None,
    *,
    team: str | int | None = None,
    game: str | int | None = None,
    limit: int | None = None,
    morning: bool = False,
    home: PathLike | None = None,
) -> "pl.DataFrame":
    """Each hitter's chance of a home run on a day, likeliest first. It needs no servers.

    A past day comes from the history, as it stood at first pitch. For today, which is the
    default, or for a later day, MLB and the forecast are asked once. With `morning`, only the
    schedule and the starting pitchers are known.
    """
    known = _days(home).predicted(day_named(date), expect(morning, bool, "morning"))
    return hitter_table(narrowed(known.board(), team, game, limit))


def _days(home: PathLike | None) -> Days:
    return Days(home_dir(home), warnings.warn)
