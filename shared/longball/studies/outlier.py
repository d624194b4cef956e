"""A hitter's aging curve, fitted so that freak seasons count for less."""

from typing import Any, Final

import numpy as np
import polars as pl

from longball.history.store import History
from longball.results import StudyResult
from longball.studies.aging import chosen_careers, convergence, convergence_notes
from longball.studies.careers import career_notes, career_totals, season_lines
from longball.studies.charts import outlier as charts
from longball.studies.models.poisson_outlier import sample_outlier_model
from longball.studies.request import Request

MIN_AT_BATS: Final = 100

_LEADERS: Final = 12


def fit_career(career: pl.DataFrame, seed: int) -> tuple[pl.DataFrame, dict[str, Any]]:
    """One hitter's `season_lines` with fitted rates and weights, and his peak and career."""
    draws = sample_outlier_model(career["age"], career["home_runs"], career["at_bats"], seed)
    low, high = np.quantile(draws.rates, [0.05, 0.95], axis=(0, 1))
    seasons = career.select(
        "name", "season", "age", "at_bats", "home_runs",
        rate=pl.col("home_runs") / pl.col("at_bats"),
        fitted_rate=draws.rates.mean(axis=(0, 1)),
        low=low,
        high=high,
        weight=draws.weights.mean(axis=(0, 1)),
    )  # fmt: skip
    measures = seasons.select(
        pl.col("name").first(),
        id=pl.lit(career["id"][0]),
        peak_observed=pl.col("rate").max(),
        peak_fitted=pl.col("fitted_rate").max(),
        career_observed=pl.col("home_runs").sum(),
        career_fitted=pl.col("fitted_rate").dot("at_bats"),
    )
    return seasons, measures.row(0, named=True) | convergence(draws.rates)


def leaderboard(lines: pl.DataFrame, size: int = _LEADERS) -> pl.DataFrame:
    """The career leaders, and how they rank among themselves by home runs per at-bat."""
    rate = pl.col("home_runs") / pl.col("at_bats")
    return (
        career_totals(lines)
        .head(size)
        .with_columns(rate=rate, rank_by_rate=rate.rank("min", descending=True))
    )


def run(history: History, request: Request) -> StudyResult:
    lines = season_lines(history, request.seasons)
    full_seasons = lines.filter(pl.col("at_bats") >= MIN_AT_BATS)
    careers = chosen_careers(
        full_seasons, request.players, "schmimi01", f"of {MIN_AT_BATS} at-bats"
    )
    seasons, measures = zip(*(fit_career(career, request.seed) for career in careers), strict=True)
    tables = {
        "hitters": pl.DataFrame(measures),
        "seasons": pl.concat(seasons),
        "leaders": leaderboard(lines),
    }
    notes = career_notes(history, request.seasons) + convergence_notes(tables["hitters"])
    figures = [
        charts.aging_curves(
            "Home-run rate by age; seasons with smaller points count for less", seasons
        )
    ]
    return StudyResult(measures[0] | {"seed": request.seed}, tables, figures, notes)
