"""How good a hitter was at his best, and at what age, with each season shrunk toward a curve."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final

import numpy as np
import polars as pl

from longball.history.store import History
from longball.results import StudyResult
from longball.stats.arrays import Floats
from longball.studies.aging import chosen_careers, convergence, convergence_notes, enough_to_fit
from longball.studies.careers import career_notes, season_lines
from longball.studies.charts import peak as charts
from longball.studies.models.cauchy_multilevel import PeakDraws, sample_peak_model
from longball.studies.request import Request

CLUB_HOME_RUNS: Final = 400


@dataclass(frozen=True)
class Peak:
    measures: dict[str, Any]
    seasons: pl.DataFrame  # with the `chance_of_peak` that each was his best
    peak_rates: Floats  # the posterior's draws


def in_play_lines(history: History, seasons: Sequence[int] = ()) -> pl.DataFrame:
    """`season_lines` that have `balls_in_play`: at-bats less strikeouts."""
    lines = season_lines(history, seasons).with_columns(
        balls_in_play=pl.col("at_bats") - pl.col("strikeouts")
    )
    return lines.filter(pl.col("balls_in_play") >= pl.max_horizontal("home_runs", 1))


def fit_peaks(careers: Sequence[pl.DataFrame], seed: int) -> list[Peak]:
    """Fit each hitter's `in_play_lines`. His peak is the best of his seasons' true rates."""
    counts = [(career["age"], career["home_runs"], career["balls_in_play"]) for career in careers]
    return list(map(_summarise, careers, sample_peak_model(counts, seed)))


def run(history: History, request: Request) -> StudyResult:
    lines = in_play_lines(history, request.seasons)
    careers = chosen_careers(lines, request.players, "mantlmi01", "with strikeouts on record")
    peaks = fit_peaks(careers, request.seed)
    tables = {
        "hitters": pl.DataFrame([peak.measures for peak in peaks]),
        "seasons": pl.concat(peak.seasons for peak in peaks),
    }
    seasons = [peak.seasons for peak in peaks]
    figures = [
        charts.shrunken_rates("Home-run rate by age, observed and estimated", seasons),
        charts.posteriors(
            "How high his peak was, and when it came", seasons, [peak.peak_rates for peak in peaks]
        ),
    ]
    summary = peaks[0].measures | {"seed": request.seed}
    notes = career_notes(history, request.seasons) + convergence_notes(tables["hitters"])
    members = lines.drop_nulls("age").filter(
        enough_to_fit(), pl.col("home_runs").sum().over("id") >= CLUB_HOME_RUNS
    )
    if members.height and not request.players:
        club = pl.DataFrame(
            [peak.measures for peak in fit_peaks(members.partition_by("id"), request.seed)]
        )
        tables["club"] = club = club.sort("peak_rate", descending=True)
        summary |= {"club_members": club.height, "club_r_hat": club["r_hat"].max()}
        notes += convergence_notes(club)
        figures += [
            charts.club_ages(f"When the {CLUB_HOME_RUNS} club peaked", club),
            charts.club_peaks(f"How high the {CLUB_HOME_RUNS} club peaked", club),
        ]
    return StudyResult(summary, tables, figures, notes)


def _summarise(career: pl.DataFrame, draws: PeakDraws) -> Peak:
    peak_rates, best = draws.rates.max(axis=2), draws.rates.argmax(axis=2)
    seasons = career.select(
        "name", "season", "age", "balls_in_play", "home_runs",
        rate=pl.col("home_runs") / pl.col("balls_in_play"),
        fitted_rate=draws.rates.mean(axis=(0, 1)),
        curve_rate=draws.curve_rates.mean(axis=(0, 1)),
        chance_of_peak=np.bincount(best.ravel(), minlength=career.height) / best.size,
    )  # fmt: skip
    low, high = np.quantile(peak_rates, [0.05, 0.95]).tolist()
    measures = {
        "name": career["name"][0],
        "id": career["id"][0],
        "home_runs": career["home_runs"].sum(),
        "mid_career": (career["season"][0] + career["season"][-1]) / 2,
        "peak_rate": float(peak_rates.mean()),
        "peak_rate_low": low,
        "peak_rate_high": high,
        "peak_age": seasons["chance_of_peak"].dot(seasons["age"].cast(pl.Float64)),
    }
    return Peak(
        measures | convergence(np.dstack([draws.rates, peak_rates])), seasons, peak_rates.ravel()
    )
