"""Calibration and skill to date, for both models."""

from collections.abc import Hashable, Sequence
from copy import deepcopy
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import numpy as np
import polars as pl

from longball.arguments import DateLike, PathLike, as_date, as_path
from longball.record.tables import Grades, edition
from longball.stats import scores

_NOTHING_YET: Final = (
    "No game has been graded yet. A game is graded once it is final, "
    "if its board was published before first pitch."
)
_HOME_RUN_EDGES: Final = (0.0, 0.06, 0.09, 0.12, 0.15, 0.18, 0.21, 0.25, 0.3, 1.0)
_START_EDGES: Final = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_HOME_RUN_COLUMNS: Final = {
    "fitted": "probability_if_starts",
    "formula": "formula_probability_if_starts",
}
_START_COLUMNS: Final = {"fitted": "chance", "formula": "formula_chance"}
_FEWEST_DAYS_FOR_INTERVALS: Final = 10  # resampling fewer gives intervals that are far too narrow


def track_record(
    ledger_dir: PathLike, since: DateLike | None = None, until: DateLike | None = None
) -> dict[str, Any]:
    """JSON-ready; docs/track-record.md describes it. With nothing graded, `empty` is true."""
    folder = as_path(ledger_dir)
    first, last = (None if day is None else as_date(day) for day in (since, until))
    return deepcopy(_track_record(folder, first, last, edition(folder)))


@lru_cache(maxsize=8)
def _track_record(
    ledger_dir: Path, since: date | None, until: date | None, _edition: Hashable
) -> dict[str, Any]:
    grades = Grades.read(ledger_dir, since, until)
    games, starts = grades.games, grades.start_chances
    graded = grades.forecasts.drop_nulls("homered")
    days = graded.group_by("date", maintain_order=True).agg(
        graded=pl.len(),
        homered=pl.col("homered").sum(),
        **{model: pl.col(column).sum() for model, column in _HOME_RUN_COLUMNS.items()},
    )
    void = games.drop_nulls("void_because").group_by("void_because").len().sort("void_because")
    return {
        "empty": graded.is_empty(),
        "message": _NOTHING_YET if graded.is_empty() else None,
        "first_date": graded["date"].min(),
        "last_date": graded["date"].max(),
        "games": {
            **{state: games.filter(state=state).height for state in ("graded", "pending", "void")},
            "void_because": dict(void.iter_rows()),
        },
        "hitters": {
            "graded": graded.height,
            "homered": int(graded["homered"].sum()),
            "void": grades.forecasts.height - graded.height,
        },
        "models": _models(graded, _HOME_RUN_COLUMNS, "homered", _HOME_RUN_EDGES),
        "starting": {
            "graded": starts.height,
            "started": int(starts["started"].sum()),
            "models": _models(starts, _START_COLUMNS, "started", _START_EDGES),
        },
        "days": days.to_dicts(),
    }


def _models(
    rows: pl.DataFrame, columns: dict[str, str], outcome: str, edges: Sequence[float]
) -> dict[str, dict[str, Any]]:
    if rows.is_empty():
        return {}
    dates = scores.Dates(rows["date"].rank("dense").to_numpy())
    happened = rows[outcome].cast(pl.Float64).to_numpy()
    # The best constant, chosen in hindsight, so that skill is never flattered.
    base = np.full(len(happened), happened.mean())
    models = {}
    for model, column in columns.items():
        chances = rows[column].to_numpy()
        with np.errstate(divide="ignore", invalid="ignore"):  # until both outcomes have happened
            figures = scores.score(dates, chances, happened, base)
        if dates.count < _FEWEST_DAYS_FOR_INTERVALS:
            figures |= {name: None for name in figures if name.endswith(("_low", "_high"))}
        models[model] = {**figures, "calibration": _calibration(chances, happened, edges)}
    return models


def _calibration(
    chances: np.ndarray, happened: np.ndarray, edges: Sequence[float]
) -> list[dict[str, float]]:
    counts, predicted, observed = (
        np.histogram(chances, edges, weights=weights)[0].tolist()
        for weights in (None, chances, happened)
    )
    return [
        {
            "low": edges[index],
            "high": edges[index + 1],
            "count": count,
            "predicted": predicted[index] / count,
            "observed": observed[index] / count,
        }
        for index, count in enumerate(counts)
        if count
    ]
