"""What a home run is worth, and when they are hit, season by season."""

from collections.abc import Sequence
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history.store import History
from longball.results import StudyResult
from longball.run_values import run_expectancy, with_run_values
from longball.studies.charts import situations as charts
from longball.studies.players import ids_among
from longball.studies.plays import (
    BASE_OUT_STATES,
    COUNT,
    FIRST_SEASON_WITH_COUNTS,
    HOMERED,
    choose_seasons,
    regular_plays,
    spell_seasons,
)
from longball.studies.request import Request

BATTERS_COUNTS: Final = ("1-0", "2-0", "3-0", "3-1")
PITCHERS_COUNTS: Final = ("0-1", "0-2", "1-2", "2-2")


def valued_home_runs(history: History, seasons: Sequence[int]) -> pl.DataFrame:
    """A row per home run, with its situation and its `run_value`."""
    plays = regular_plays(history, seasons).filter(BASE_OUT_STATES.rows)
    return (
        with_run_values(plays.filter(HOMERED), run_expectancy(plays).collect().lazy())
        .select(
            "season",
            "batter_id",
            "side",
            "bases_before",
            "outs_before",
            "run_value",
            count=COUNT,
        )
        .collect()
    )


def situation_shares(home_runs: pl.DataFrame, *by: str) -> pl.DataFrame:
    """A row for each group, or one for all. Count shares are of home runs with a known count."""
    shares = {
        "home_runs": pl.len(),
        "mean_run_value": pl.col("run_value").mean(),
        "solo_share": (pl.col("bases_before") == 0).mean(),
        "grand_slam_share": (pl.col("bases_before") == 7).mean(),
        "home_share": (pl.col("side") == "home").mean(),
        "batters_count_share": pl.col("count").is_in(BATTERS_COUNTS).mean(),
        "pitchers_count_share": pl.col("count").is_in(PITCHERS_COUNTS).mean(),
    }
    return home_runs.group_by(by).agg(**shares).sort(by) if by else home_runs.select(**shares)


def run(history: History, request: Request) -> StudyResult:
    seasons, notes = choose_seasons(history, request.seasons, BASE_OUT_STATES)
    home_runs = valued_home_runs(history, seasons)
    span = spell_seasons(seasons)
    if ids := ids_among(request.players, home_runs["batter_id"], "home run by", span):
        home_runs = home_runs.filter(pl.col("batter_id").is_in(ids))
    whose = ", ".join(player.name for player in request.players) or "the league"
    if home_runs.is_empty():
        raise LongballError(f"The history has no home run in {span}.")
    by_season = situation_shares(home_runs, "season")
    span = spell_seasons(by_season["season"].to_list())
    by_state = (
        situation_shares(home_runs, "bases_before", "outs_before")
        .select(
            "home_runs",
            "mean_run_value",
            bases=pl.col("bases_before").replace_strict(
                dict(enumerate(["---", "1--", "-2-", "12-", "--3", "1-3", "-23", "123"]))
            ),
            outs="outs_before",
        )
        .select("bases", "outs", "home_runs", "mean_run_value")
    )
    figures = [
        charts.run_value(f"Mean run value of a home run: {whose}", by_season),
        charts.run_value_spread(f"What each home run was worth, {span}", home_runs),
        charts.solo_shots(f"Solo home runs: {whose}", by_season),
        charts.grand_slams(f"Grand slams: {whose}", by_season),
        charts.at_home(f"Home runs hit at home: {whose}", by_season),
    ]
    if home_runs["count"].count():
        figures.append(
            charts.counts(
                f"Home runs by who was ahead: {whose}", by_season, BATTERS_COUNTS, PITCHERS_COUNTS
            )
        )
    if seasons[0] < FIRST_SEASON_WITH_COUNTS:
        notes.append(f"Counts start in {FIRST_SEASON_WITH_COUNTS}: few earlier plays record them.")
    summary = {"seasons": span, "hitters": whose} | situation_shares(home_runs).row(0, named=True)
    return StudyResult(summary, {"seasons": by_season, "base_out_states": by_state}, figures, notes)
