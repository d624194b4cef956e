"""Each model's scores over the graded rows that have its figures.

A result can be corrected by whoever can send one. So that this gains them nothing, a model is
scored on the corrected outcomes only if none of its main scores is the better for it.
"""

from collections.abc import Sequence
from typing import Final, NamedTuple, cast

import numpy as np
import polars as pl

from longball.documents.record import CalibrationBin, ExpectedHomeRuns, ModelScores
from longball.record.tables import model_columns
from longball.stats import scores
from longball.stats.arrays import Floats

_FEWEST_DAYS_FOR_INTERVALS: Final = 10  # resampling fewer gives intervals that are far too narrow


class Scored(NamedTuple):
    counted: dict[str, ModelScores]
    withheld: dict[str, ModelScores]
    """With the corrections, for the models that are counted without them."""


def score_chances(rows: pl.DataFrame, figure: str, outcome: str, edges: Sequence[float]) -> Scored:
    scored = Scored({}, {})
    for model, column in _columns(rows, figure).items():
        own = rows.drop_nulls(column)
        corrected = _scores(own, column, outcome, edges)
        first = corrected
        if not own[outcome].equals(own[f"first_{outcome}"]):
            first = _scores(own, column, f"first_{outcome}", edges)
        if first and corrected and _is_better_in_any(corrected, first):
            scored.counted[model], scored.withheld[model] = first, corrected
        elif counted := corrected or first:
            scored.counted[model] = counted
    return scored


def score_expected_home_runs(rows: pl.DataFrame) -> dict[str, ExpectedHomeRuns]:
    scored = {}
    for model, column in _columns(rows, "expected_home_runs_if_starts").items():
        corrected, first = (_totals(rows, column, hit) for hit in ("home_runs", "first_home_runs"))
        flatters = (
            first
            and corrected
            and (
                corrected["squared_error"] < first["squared_error"]
                or _miss(corrected) < _miss(first)
            )
        )
        if counted := first if flatters else corrected or first:
            scored[model] = counted
    return scored


def _columns(rows: pl.DataFrame, figure: str) -> dict[str, str]:
    """For the models that give this figure."""
    return {model: column for model, column in model_columns(figure).items() if column in rows}


def _is_better_in_any(one: ModelScores, other: ModelScores) -> bool:
    """A score that could not be worked out is not a better one."""
    smaller_first = (
        (one["log_loss"], other["log_loss"]),
        (one["brier"], other["brier"]),
        (other["skill"], one["skill"]),
        (other["auc"], one["auc"]),
    )
    return any(low is not None and high is not None and low < high for low, high in smaller_first)


def _scores(
    rows: pl.DataFrame, column: str, outcome: str, edges: Sequence[float]
) -> ModelScores | None:
    if (rows := rows.drop_nulls(outcome)).is_empty():
        return None
    dates = scores.Dates(rows["date"].rank("dense").to_numpy())
    chances, happened = rows[column].to_numpy(), rows[outcome].cast(pl.Float64).to_numpy()
    # The best constant, chosen in hindsight, so that skill is never flattered.
    base = np.full(len(happened), happened.mean())
    with np.errstate(divide="ignore", invalid="ignore"):  # until both outcomes have happened
        figures = scores.score(dates, chances, happened, base)
    if dates.count < _FEWEST_DAYS_FOR_INTERVALS:
        figures |= {name: None for name in figures if name.endswith(("_low", "_high"))}
    return cast(ModelScores, {**figures, "calibration": _calibration(chances, happened, edges)})


def _calibration(chances: Floats, happened: Floats, edges: Sequence[float]) -> list[CalibrationBin]:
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


def _totals(rows: pl.DataFrame, column: str, outcome: str) -> ExpectedHomeRuns | None:
    if (rows := rows.drop_nulls([column, outcome])).is_empty():
        return None
    expected, hit = rows[column].to_numpy(), rows[outcome].to_numpy()
    return {
        "graded": rows.height,
        "expected": float(expected.sum()),
        "hit": int(hit.sum()),
        "squared_error": float(np.mean((expected - hit) ** 2)),
    }


def _miss(totals: ExpectedHomeRuns) -> float:
    return abs(totals["expected"] - totals["hit"])
