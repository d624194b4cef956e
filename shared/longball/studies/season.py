"""One season's home runs by day and temperature, the waits between them, and who gained."""

from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.history.store import History
from longball.results import StudyResult
from longball.studies.charts import season as charts
from longball.studies.models.loess import loess
from longball.studies.plays import (
    BATTED,
    HOMERED,
    PLAYS,
    choose_seasons,
    regular_plays,
    seasons_with,
)
from longball.studies.request import Request

MIN_PLATE_APPEARANCES: Final = 200

_COUNTS: Final = {
    "plate_appearances": pl.len(),
    "home_runs": HOMERED.sum(),
    "home_run_rate": HOMERED.mean(),
}
_BAND_F: Final = 5
_RATES: Final = ("home_run_rate", "in_play_rate")


def daily_rates(plays: pl.DataFrame) -> pl.DataFrame:
    days = plays.group_by("date").agg(**_COUNTS).sort("date")
    return days.with_columns(smoothed_rate=loess(days["date"].to_physical(), days["home_run_rate"]))


def rates_by_temperature(plays: pl.DataFrame, games: pl.DataFrame) -> pl.DataFrame:
    """Open-air games in bands of 5 °F, each named by its lowest temperature."""
    outdoors = games.filter(pl.col("roof").ne_missing("closed")).drop_nulls("temperature_f")
    return (
        plays.join(outdoors.select("game_id", "temperature_f"), on="game_id")
        .group_by(from_f=(pl.col("temperature_f") // _BAND_F * _BAND_F).cast(pl.Int16))
        .agg(**_COUNTS, mean_f=pl.col("temperature_f").mean())
        .sort("from_f")
    )


def spacings(plays: pl.DataFrame) -> pl.Series:
    """The plate appearances between each home run and the next; back to back is 0."""
    return plays.select(wait=HOMERED.arg_true().cast(pl.Int64).diff().drop_nulls() - 1).to_series()


def against_geometric(waits: pl.Series, width: int = 5) -> pl.DataFrame:
    """Waits in bins of `width`, beside what a coin with the same mean wait would give."""
    seen = np.bincount(waits.to_numpy() // width)
    edges = np.arange(len(seen) + 1) * width
    still_waiting = (1 - 1 / (1 + waits.to_numpy().mean())) ** edges
    return pl.DataFrame(
        {
            "shortest": edges[:-1],
            "longest": edges[1:] - 1,
            "waits": seen,
            "geometric": -np.diff(still_waiting) * len(waits),
        }
    )


def regulars_rates(plays: pl.LazyFrame) -> pl.DataFrame:
    """Each regular's season. The in-play rate leaves out his walks and strikeouts."""
    in_play = ~pl.col("outcome").is_in(["walk", "intentional_walk", "strikeout"])
    return (
        plays.group_by("season", "batter_id")
        .agg(**_COUNTS, in_play_rate=HOMERED.sum() / in_play.sum())
        .filter(pl.col("plate_appearances") >= MIN_PLATE_APPEARANCES)
        .collect()
    )


def quantile_gains(earlier: pl.DataFrame, later: pl.DataFrame) -> pl.DataFrame:
    """The later season's quantiles of both rates, less the earlier one's."""
    shares = np.arange(1, 20) / 20
    gains = {
        f"{rate}_gain": np.quantile(later[rate], shares) - np.quantile(earlier[rate], shares)
        for rate in _RATES
    }
    return pl.DataFrame({"quantile": shares} | gains)


def run(history: History, request: Request) -> StudyResult:
    seasons, notes = choose_seasons(history, request.seasons, PLAYS, latest=2)
    focus = seasons[-1]
    if len(seasons) == 1:
        seasons = seasons_with(history, PLAYS, [focus - 1, focus])
    everything = regular_plays(history, seasons)
    regulars = regulars_rates(everything)
    medians = regulars.group_by("season").agg(
        pl.col(_RATES).median().name.prefix("median_"), regulars=pl.len()
    )
    table = (
        everything.group_by("season")
        .agg(**_COUNTS)
        .collect()
        .join(medians, on="season", how="left")
        .sort("season")
    )
    plays = regular_plays(history, [focus]).select("game_id", "date", "outcome").collect()
    waits = spacings(plays)
    if waits.is_empty():
        raise LongballError(
            f"The history has under two home runs of {focus}. Run `longball data sync`."
        )
    tables = {
        "seasons": table,
        "days": daily_rates(plays),
        "temperatures": rates_by_temperature(plays, history.games([focus]).collect()),
        "waits": against_geometric(waits),
    }
    summary = table.row(-1, named=True) | {
        "median_wait_pa": waits.median(),
        "median_wait_at_in_play_rate": _geometric_median(plays.filter(BATTED)),
        "mean_wait_pa": waits.mean(),
    }
    figures = [
        charts.daily_rate(f"Home runs by day, {focus}", tables["days"]),
        charts.waits(f"The wait for the next home run, {focus}", tables["waits"]),
    ]
    if tables["temperatures"].height:
        title = f"Home runs by temperature outdoors, {focus}"
        figures.insert(1, charts.by_temperature(title, tables["temperatures"]))
    else:
        notes.append(f"No game of {focus} has a temperature. `longball data sync` gets them.")
    earlier, later = regulars.filter(season=seasons[0]), regulars.filter(season=focus)
    if len(seasons) > 1 and earlier.height and later.height:
        tables["quantiles"] = quantile_gains(earlier, later)
        summary |= {f"earlier_{key}": value for key, value in table.row(0, named=True).items()}
        title = f"Which regulars gained from {seasons[0]} to {focus}"
        figures.append(charts.quantile_gains(title, tables["quantiles"]))
    else:
        notes.append("Comparing regulars needs two full seasons.")
    return StudyResult(summary, tables, figures, notes)


def _geometric_median(plays: pl.DataFrame) -> float:
    """The median wait if every play had these plays' chance of a home run."""
    return float(plays.select(pl.lit(0.5).log() // (-HOMERED.mean()).log1p()).item())
