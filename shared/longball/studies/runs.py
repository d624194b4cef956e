"""How much of all scoring comes on home runs."""

from collections.abc import Sequence

import polars as pl

from longball.history.store import History
from longball.results import StudyResult
from longball.studies.charts import runs as charts
from longball.studies.plays import (
    BASE_OUT_STATES,
    HOMERED,
    choose_seasons,
    regular_plays,
    spell_seasons,
)
from longball.studies.request import Request


def runs_by_season(history: History, seasons: Sequence[int]) -> pl.DataFrame:
    """All `runs`, and those that scored on home runs, in the games that have Retrosheet's plays."""
    # Totals come from the scores: runs on wild pitches and steals belong to no plate appearance.
    games = history.games(seasons).filter(
        pl.col("retrosheet_id").is_not_null(), game_type="regular"
    )
    totals = games.group_by("season").agg(runs=(pl.col("away_score") + pl.col("home_score")).sum())
    home_runs = (
        regular_plays(history, seasons)
        .filter(HOMERED, BASE_OUT_STATES.rows)
        .group_by("season")
        .agg(home_runs=pl.len(), runs_on_home_runs=pl.col("runs").sum())
    )
    return _with_ratios(totals.join(home_runs, on="season").sort("season").collect())


def run(history: History, request: Request) -> StudyResult:
    seasons, notes = choose_seasons(history, request.seasons, BASE_OUT_STATES)
    table = runs_by_season(history, seasons)
    ranked = table.sort("home_run_share", "season").rows(named=True)
    summary = {"seasons": spell_seasons(seasons)}
    summary |= _with_ratios(table.drop("season").sum()).row(0, named=True)
    for end, row in (("lowest", ranked[0]), ("highest", ranked[-1])):
        summary |= {f"{end}_season": row["season"], f"{end}_share": row["home_run_share"]}
    figures = [
        charts.share_of_runs("Runs that scored on home runs", table),
        charts.runs_per_home_run("Runs brought in by each home run", table),
    ]
    return StudyResult(summary, {"seasons": table}, figures, notes)


def _with_ratios(totals: pl.DataFrame) -> pl.DataFrame:
    scored = pl.col("runs_on_home_runs")
    return totals.with_columns(
        home_run_share=scored / pl.col("runs"), runs_per_home_run=scored / pl.col("home_runs")
    )
