"""Rebuilds the coefficients and opening ratings that come with Longball, from the history alone."""

from dataclasses import replace
from pathlib import Path
from typing import Final

import numpy as np

from longball.errors import LongballError
from longball.files import write_whole
from longball.history.store import History
from longball.pregame.coefficients import save_model
from longball.pregame.inputs.archive import Archive
from longball.pregame.ratings import Ratings
from longball.pregame.ratings.seasons import seasons_in_turn
from longball.pregame.training import TRAINING_SEASONS, fit_model, season_samples
from longball.progress import Report

FIRST_SEASON: Final = 2023
_FIRST_TRAINED: Final = FIRST_SEASON - TRAINING_SEASONS
_FIRST_FOLDED: Final = 2003  # batted-ball types are complete from here


def build_bundle(history: History, folder: Path, report: Report | None = None) -> list[Path]:
    """Write an opening and a model for each season from 2023 to after the last whole one."""
    archive = Archive(history)
    whole = archive.whole_seasons()
    last = max([FIRST_SEASON - 1, *whole])
    years = range(_FIRST_FOLDED, last + 1)
    if broken := [year for year in years if year not in whole]:
        raise LongballError(
            f"The bundle needs every season from {_FIRST_FOLDED} whole, and {broken[0]} is not."
        )
    samples, written = {}, []
    for season in seasons_in_turn(archive, _FIRST_FOLDED, last, openings={}):
        if season.year >= _FIRST_TRAINED:
            samples[season.year] = season_samples(season)
        if (coming := season.year + 1) >= FIRST_SEASON:
            written.append(folder / f"opening-{coming}.zip")
            opening = _compact(season.closed(windows=True))
            write_whole(written[-1], opening.to_bytes(with_model=False))
            written.append(save_model(fit_model(samples, coming), folder))
        if report:
            report("Rating past seasons", season.year - _FIRST_FOLDED + 1, len(years))
    return written


def _compact(ratings: Ratings) -> Ratings:
    """Seven digits are plenty for a sum, and take half the room."""
    sums = {
        name: replace(each, values=each.values.astype(np.float32).astype(np.float64))
        for name, each in ratings.sums.items()
    }
    return replace(ratings, sums=sums)
