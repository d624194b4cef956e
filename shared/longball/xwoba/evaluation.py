"""How the rolling predictions fared: against Statcast, stage by stage, and with less to go on."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import polars as pl

from longball.arguments import expect
from longball.results import StudyResult
from longball.xwoba.panel import Panel
from longball.xwoba.study import charts, home_runs
from longball.xwoba.study.metrics import METRICS, measure
from longball.xwoba.study.rolling import (
    DEFAULT,
    DEFAULT_WITHHELD,
    FAIR,
    STAGES,
    STATCAST,
    WITHHELD,
    shares_column,
)

_MIN_MATCHED_BALLS: Final = 1000
_ROW: Final = pl.Schema(
    {"season": pl.String(), "model": pl.String(), "balls": pl.Int64()}
    | dict.fromkeys(METRICS, pl.Float64())
)
# The paper's equal-season means over 2019-2024, in the order of METRICS.
PAPER: Final = {
    FAIR: (0.3892, 0.5053, 0.2920, 0.0059, 0.0099),
    STATCAST: (0.4376, 0.7140, 0.3846, 0.0139, 0.0151),
}


def matched_balls(predictions: pl.DataFrame) -> pl.DataFrame:
    """The balls that Savant has a value for too, in seasons with enough of them to compare."""
    return predictions.drop_nulls(STATCAST).filter(pl.len().over("season") >= _MIN_MATCHED_BALLS)


def evaluate(panel: Panel) -> StudyResult:
    expect(panel, Panel, "panel")
    predictions, matched = panel.predictions, matched_balls(panel.predictions)
    comparison, stages = _comparison(matched), _by_season(predictions, (*STAGES, DEFAULT))
    folds = predictions.select("season", "rounds", "temperature", "season_map_from").unique()
    latest = stages.filter(model=DEFAULT).row(-1, named=True)
    summary = {"season": int(latest["season"]), "balls": latest["balls"]}
    summary |= {metric: latest[metric] for metric in METRICS}
    if rmse := comparison.filter(season=latest["season"])["rmse"].to_list():
        summary["rmse_over_statcast"] = rmse[0] / rmse[-1]
        summary["fair_rmse_over_statcast"] = rmse[1] / rmse[-1]
    summary["fair_log_loss"] = stages.filter(model=FAIR)["log_loss"][-1]
    tables = home_runs.tables(predictions, (DEFAULT, DEFAULT_WITHHELD[-1], FAIR))
    summary |= home_runs.headlines(tables)
    return StudyResult(
        summary | {"predictions_sha256": panel.sha256},
        {
            "comparison": comparison,
            "stages": stages,
            "withheld": _by_season(predictions, (DEFAULT, *DEFAULT_WITHHELD, FAIR, *WITHHELD)),
            **tables,
            "folds": folds.sort("season"),
        },
        [charts.calibration("Calibration by tenth of xwOBA", matched)] if matched.height else [],
        [
            "Statcast's log loss and Brier score are those of an adapter fitted to its values in "
            "the season before, not of MLB's own probabilities."
        ],
    )


def _comparison(matched: pl.DataFrame) -> pl.DataFrame:
    """By season, then summed up. Each summary of a metric covers the seasons where all have it."""
    models = (DEFAULT, FAIR, STATCAST)
    seasons = _by_season(matched, models)
    paper = [("paper, 2019-2024", model, None, *PAPER[model]) for model in PAPER]
    if matched.is_empty():
        return pl.DataFrame(paper, _ROW, orient="row")
    both_have = seasons.with_columns(
        pl.when(pl.col(name).count().over("season") == len(models)).then(name) for name in METRICS
    )
    equal = both_have.group_by("model", maintain_order=True).agg(
        pl.col("balls").sum(), pl.col(METRICS).mean(), season=pl.lit("equal-season")
    )
    adapted = matched.filter(pl.col(shares_column(STATCAST)).arr.first().is_not_nan())
    pooled = _measured("pooled", matched, models)
    if adapted.height:
        by_shares = _measured("pooled", adapted, models).select("log_loss", "brier")
    else:
        by_shares = equal.select("log_loss", "brier")
    summaries = equal.select(_ROW.names()), pooled.with_columns(by_shares)
    return pl.concat([seasons, *summaries, pl.DataFrame(paper, _ROW, orient="row")])


def _by_season(predictions: pl.DataFrame, models: Sequence[str]) -> pl.DataFrame:
    seasons = predictions.group_by("season", maintain_order=True)
    tables = [_measured(str(season), balls, models) for (season,), balls in seasons]
    return pl.concat([pl.DataFrame(schema=_ROW), *tables])


def _measured(label: str, balls: pl.DataFrame, models: Sequence[str]) -> pl.DataFrame:
    rows = []
    for model in models:
        shares = balls[shares_column(model)].to_numpy().astype(np.float64)
        known = None if np.isnan(shares).any() else shares
        figures = measure(known, balls[model].to_numpy(), balls["outcome_class"].to_numpy())
        rows.append({"season": label, "model": model, "balls": balls.height, **figures})
    return pl.DataFrame(rows, _ROW)
