"""Career home runs against age: each hitter's pace, and when he was ahead of it."""

from typing import Any, Final

import polars as pl

from longball.errors import LongballError
from longball.history.store import History
from longball.results import StudyResult
from longball.studies.careers import career_notes, career_totals, distinct_name, season_lines
from longball.studies.charts import paths as charts
from longball.studies.models.loess import loess
from longball.studies.plays import HOMERED, regular_plays
from longball.studies.request import Request

_DEFAULT_LAHMAN_IDS: Final = ("cabremi01", "rodrial01", "schmimi01")
_LEADERS: Final = 30
_SEASON_START_DAY, _SEASON_DAYS = 100, 172  # about 10 April to 30 September


def home_run_log(history: History, lines: pl.DataFrame) -> pl.DataFrame:
    """A row per home run in these `season_lines`, with the hitter's `age` and running `total`.

    Where the history lacks any of a season's home runs, that season's total is spread evenly
    over the summer instead, and `dated` is false.
    """
    lines = lines.filter(pl.col("home_runs") > 0).drop_nulls("birth_date")
    dates = (
        regular_plays(history, lines["season"].unique().to_list())
        .filter(HOMERED, pl.col("batter_id").is_in(lines["player_id"].drop_nulls().to_list()))
        .group_by("season", player_id="batter_id")
        .agg(dates=pl.col("date").sort())
        .collect()
    )
    nth, count = pl.col("nth"), pl.col("home_runs")
    real = pl.col("dates").list.get(nth, null_on_oob=True)
    stand_in = pl.date("season", 1, 1) + pl.duration(
        days=(_SEASON_START_DAY + _SEASON_DAYS * (nth + 0.5) / count).cast(pl.Int32)
    )
    return (
        lines.join(dates, on=["season", "player_id"], how="left", maintain_order="left")
        .with_columns(dated=pl.col("dates").list.len().eq_missing(count), nth=pl.int_ranges(count))
        .explode("nth")
        .with_columns(date=pl.when("dated").then(real).otherwise(stand_in))
        .select(
            "name", "id", "date", "dated",
            age=(pl.col("date") - pl.col("birth_date")).dt.total_days() / 365.25,
            total=pl.int_range(1, pl.len() + 1).over("id"),
        )
    )  # fmt: skip


def fit_paths(log: pl.DataFrame) -> pl.DataFrame:
    """Add each hitter's least-squares line: `slope`, `fitted` and `residual`."""
    age, total = pl.col("age"), pl.col("total")
    slope = pl.cov(age, total) / age.var()
    fitted = total.mean() + slope * (age - age.mean())
    return log.filter(pl.col("date").dt.year().n_unique().over("id") > 1).with_columns(
        slope=slope.over("id"), fitted=fitted.over("id"), residual=(total - fitted).over("id")
    )


def paces(paths: pl.DataFrame) -> pl.DataFrame:
    """A row per hitter. `residual_sd` is small for a steady career."""
    return (
        paths.group_by("name", "id")
        .agg(
            home_runs=pl.len(),
            home_runs_per_year=pl.col("slope").first(),
            residual_sd=pl.col("residual").std(),
            from_season_totals=(~pl.col("dated")).sum(),
        )
        .sort("home_runs", "id", descending=True)
    )


def run(history: History, request: Request) -> StudyResult:
    lines = season_lines(history, request.seasons)
    leaders = career_totals(lines)["id"].head(_LEADERS).to_list()
    usual = lines.filter(
        pl.col("lahman_id").is_in(_DEFAULT_LAHMAN_IDS),
        (pl.col("home_runs") > 0).sum().over("id") > 1,
    )
    chosen = (
        [p.id for p in request.players]
        or usual["id"].unique(maintain_order=True).to_list()
        or leaders[:3]
    )
    drawn = lines.filter(pl.col("id").is_in(leaders + chosen))
    paths = fit_paths(home_run_log(history, drawn.with_columns(name=distinct_name("id"))))
    for player in request.players:
        if player.id not in paths["id"]:
            raise LongballError(
                f"A path needs a birth date and two seasons with home runs: not {player.name}."
            )
    if paths.is_empty():
        raise LongballError("A path needs two seasons with home runs. Choose more seasons.")
    own = [path for each in chosen if (path := paths.filter(id=each)).height]
    own = [path.with_columns(smoothed=loess(path["age"], path["residual"])) for path in own]
    everyone = paces(paths)
    tables = {
        "hitters": pl.concat(map(paces, own)),
        "leaders": everyone.filter(pl.col("id").is_in(leaders)),
    }
    figures = [
        charts.career_paths("Career home runs by age", own),
        charts.residuals("Ahead of his own pace, or behind it", own),
        charts.paces(f"Pace and career total, beside the top {_LEADERS}", everyone, chosen),
    ]
    notes = career_notes(history, request.seasons)
    if everyone["from_season_totals"].sum():
        notes.append(
            "Season totals, spread evenly from April to September, stand in for home runs that "
            "the history does not date, as before 1980. `longball data sync` gets the later ones."
        )
    summary: dict[str, Any] = tables["hitters"].row(0, named=True)
    return StudyResult(summary, tables, figures, notes)
