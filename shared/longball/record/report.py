"""Calibration and skill to date, for every model."""

from collections.abc import Hashable
from copy import deepcopy
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Final

import polars as pl

from longball.arguments import DateLike, PathLike, as_date, as_path
from longball.documents.record import DayRecord, GameCounts, TrackRecord, TwoOrMoreRecord
from longball.record.scoring import score_chances, score_expected_home_runs
from longball.record.tables import Grades, edition, model_columns

_NOTHING_YET: Final = (
    "No game has been graded yet. A game is graded once it is final, "
    "if its board was published before first pitch."
)
_HOME_RUN_EDGES: Final = (0.0, 0.06, 0.09, 0.12, 0.15, 0.18, 0.21, 0.25, 0.3, 1.0)
_TWO_OR_MORE_EDGES: Final = (0.0, 0.0025, 0.005, 0.01, 0.02, 0.04, 1.0)
_START_EDGES: Final = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


def track_record(
    ledger_dir: PathLike, since: DateLike | None = None, until: DateLike | None = None
) -> TrackRecord:
    """JSON-ready; docs/track-record.md describes it. With nothing graded, `empty` is true."""
    folder = as_path(ledger_dir)
    first, last = (None if day is None else as_date(day) for day in (since, until))
    return deepcopy(_track_record(folder, first, last, edition(folder)))


@lru_cache(maxsize=8)
def _track_record(
    ledger_dir: Path, since: date | None, until: date | None, _edition: Hashable
) -> TrackRecord:
    grades = Grades.read(ledger_dir, since, until)
    forecasts, starts = grades.forecasts, grades.start_chances
    graded = forecasts.drop_nulls("homered")
    scored = score_chances(forecasts, "probability_if_starts", "homered", _HOME_RUN_EDGES)
    days = _days(graded)
    return {
        "empty": not days,
        "message": None if days else _NOTHING_YET,
        "first_date": days[0]["date"] if days else None,
        "last_date": days[-1]["date"] if days else None,
        "games": _game_counts(grades.games),
        "hitters": {
            "graded": graded.height,
            "homered": int(graded["homered"].sum()),
            "void": forecasts.height - graded.height,
        },
        "models": scored.counted,
        "expected_home_runs": score_expected_home_runs(forecasts),
        "two_or_more": _two_or_more(forecasts),
        "starting": {
            "graded": starts.height,
            "started": int(starts["started"].sum()),
            "models": score_chances(starts, "chance", "started", _START_EDGES).counted,
        },
        "corrections": {"games": int(grades.games["corrected"].sum()), "models": scored.withheld},
        "losses": grades.losses,
        "days": days,
    }


def _game_counts(games: pl.DataFrame) -> GameCounts:
    void = games.drop_nulls("void_because").group_by("void_because").len().sort("void_because")
    return {
        "graded": games.filter(state="graded").height,
        "pending": games.filter(state="pending").height,
        "void": games.filter(state="void").height,
        "void_because": dict(void.iter_rows()),
    }


def _two_or_more(forecasts: pl.DataFrame) -> TwoOrMoreRecord:
    figure = "probability_two_or_more_if_starts"
    rows = forecasts.drop_nulls(figure).with_columns(
        twice=pl.col("home_runs") >= 2, first_twice=pl.col("first_home_runs") >= 2
    )
    return {
        "graded": rows["twice"].count(),
        "happened": int(rows["twice"].sum()),
        "models": score_chances(rows, figure, "twice", _TWO_OR_MORE_EDGES).counted,
    }


def _days(graded: pl.DataFrame) -> list[DayRecord]:
    columns = model_columns("probability_if_starts")
    sums = graded.group_by("date", maintain_order=True).agg(
        pl.len(),
        pl.col("homered").sum(),
        pl.struct(pl.col(column).sum().alias(model) for model, column in columns.items()),
    )
    return [
        {
            "date": day,
            "graded": count,
            "homered": homered,
            "fitted": expected["fitted"],
            "formula": expected["formula"],
            "expected": expected,
        }
        for day, count, homered, expected in sums.iter_rows()
    ]
