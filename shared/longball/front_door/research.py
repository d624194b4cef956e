"""Scoring contact, running studies, and asking how good the forecasts are.

Each function imports what only it needs, since each job's imports take a noticeable time.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

import polars as pl

from longball.arguments import DateLike, PathLike, SeasonsLike, as_date, as_path, as_seasons, expect
from longball.documents import record
from longball.front_door.history import open_history
from longball.history.spelled_dates import DateOrder
from longball.home import cache_dir, home_dir, ledger_dir, models_dir
from longball.studies.catalog import DEFAULT_SEED, run_study

if TYPE_CHECKING:
    import pandas as pd

    from longball.pregame.backtest.comparison import Comparison
    from longball.pregame.backtest.summary import Summary
    from longball.results import StudyResult


@overload
def score_xwoba(
    file_or_frame: PathLike | pl.DataFrame,
    *,
    home: PathLike | None = None,
    date_order: DateOrder | None = None,
    model: str | None = None,
) -> pl.DataFrame: ...
@overload
def score_xwoba(
    file_or_frame: "pd.DataFrame",
    *,
    home: PathLike | None = None,
    date_order: DateOrder | None = None,
    model: str | None = None,
) -> "pd.DataFrame": ...
def score_xwoba(
    file_or_frame: Any,
    *,
    home: PathLike | None = None,
    date_order: DateOrder | None = None,
    model: str | None = None,
) -> Any:
    """Five outcome probabilities, xwOBA and the parks left, for each ball of a Savant export.

    It takes a CSV or Parquet file, or a frame with Savant's column names. A pandas frame gives
    a pandas frame back. `date_order` says how to read dates such as 6/5/2024.
    `model="fair"` scores with FAIR as its paper specifies it.
    """
    from longball.flight.wall_files import load_walls
    from longball.xwoba.frames import score_file, score_frame
    from longball.xwoba.release import load_release

    folder = home_dir(home)
    using: dict[str, Any] = {
        "history": open_history(folder),
        "release": load_release(models_dir(folder), model),
        "walls": load_walls(folder),
        "date_order": date_order,
    }
    if isinstance(file_or_frame, str | os.PathLike):
        return score_file(as_path(file_or_frame), cache_dir=cache_dir(folder) / "xwoba", **using)
    return score_frame(file_or_frame, **using)


@dataclass(frozen=True)
class Backtest:
    models: pl.DataFrame
    """Each model's scores over all the seasons."""
    seasons: pl.DataFrame
    """The fitted model's scores in each season."""
    predictions: pl.DataFrame
    """Each starting hitter's forecast at first pitch, and whether he `homered`."""
    summary: "Summary"
    """Every table of `longball backtest`, with calibration and notes."""
    comparison: "Comparison | None" = None
    """The scores of the file given as `compare`, beside ours."""


def backtest(
    seasons: SeasonsLike | None = None,
    *,
    compare: PathLike | None = None,
    home: PathLike | None = None,
    date_order: DateOrder | None = None,
) -> Backtest:
    """Forecast past seasons a day at a time, and score the models. By default, the last three.

    `compare` is a file of anyone's probabilities, whose seasons are then the default.
    """
    from longball.flight.wall_files import load_walls
    from longball.pregame.backtest import comparison, rivals
    from longball.pregame.backtest.summary import summarize
    from longball.pregame.backtest.walk import walk_forward

    folder = home_dir(home)
    history = open_history(folder)
    rival = None if compare is None else rivals.read_rival(compare, date_order)
    years = rivals.default_seasons(history, rival) if seasons is None else as_seasons(seasons)
    forecasts = walk_forward(history, years, models_dir(folder), walls=load_walls(folder))
    summary = summarize(forecasts)
    compared = None if rival is None else comparison.compare(forecasts, rival)
    return Backtest(summary.models, summary.seasons, forecasts.starters, summary, compared)


def study(
    name: str,
    seasons: SeasonsLike | None = None,
    players: Iterable[str | int] | str | int | None = None,
    *,
    seed: int = DEFAULT_SEED,
    through: DateLike | None = None,
    home: PathLike | None = None,
) -> "StudyResult":
    """One of the home-run studies: its `summary`, `tables`, `figures` and `notes`."""
    return run_study(
        expect(name, str, "name").lower(),
        open_history(home),
        None if seasons is None else as_seasons(seasons),
        players,
        seed,
        None if through is None else as_date(through),
    )


@dataclass(frozen=True)
class TrackRecord:
    summary: record.TrackRecord
    """The counts and scores, as `longball track-record --format json` prints them."""
    forecasts: pl.DataFrame
    """Every forecast of record, and whether he `homered`."""


def track_record(
    since: DateLike | None = None, until: DateLike | None = None, *, home: PathLike | None = None
) -> TrackRecord:
    """How the boards that this home published before first pitch turned out."""
    from longball.record import report
    from longball.record.tables import Grades

    folder = ledger_dir(home_dir(home))
    first, last = (None if day is None else as_date(day) for day in (since, until))
    summary = report.track_record(folder, first, last)
    return TrackRecord(summary, Grades.read(folder, first, last).forecasts)
