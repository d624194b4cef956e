"""Strikeouts against home runs, and how well the two rates alone pick out good hitters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.gam.reml import UNPENALISED, fit_logistic
from longball.history.store import History
from longball.results import StudyResult
from longball.run_values import ON_BASE, woba_weights
from longball.stats.arrays import Floats
from longball.studies.careers import distinct_name, season_lines
from longball.studies.charts import strikeouts as charts
from longball.studies.players import Player
from longball.studies.plays import PLAYS, missing_notes, regular_plays
from longball.studies.request import Request

MIN_PLATE_APPEARANCES: Final = 250

_KINGMANS_SEASON: Final = 1972
_FEWEST_HITTERS: Final = 20
# The mean of `woba_weights` over 1980-2025, for seasons whose plays the history lacks.
USUAL_WOBA_WEIGHTS: Final[dict[str, float]] = dict(
    zip(ON_BASE, (0.70, 0.73, 0.89, 1.27, 1.63, 2.06), strict=True)
)


def hitter_rates(lines: pl.DataFrame, weights: Mapping[str, float]) -> pl.DataFrame:
    """Rates per plate appearance and wOBA, from one season's `season_lines`."""
    times = {name: pl.col(name) for name in ("hit_by_pitch", "double", "triple")} | {
        "walk": pl.col("walks") - pl.col("intentional_walk"),
        "single": pl.col("hits") - pl.sum_horizontal("double", "triple", "home_runs"),
        "home_run": pl.col("home_runs"),
    }
    chances = pl.col("plate_appearances") - pl.col("intentional_walk") - pl.col("sac_bunt")
    woba = pl.sum_horizontal(weights[name] * times[name] for name in ON_BASE) / chances
    return lines.select(
        "season", "name", "id", "plate_appearances",
        strikeout_rate=pl.col("strikeouts") / pl.col("plate_appearances"),
        home_run_rate=pl.col("home_runs") / pl.col("plate_appearances"),
        woba=woba,
        high_woba=woba > woba.median(),
    )  # fmt: skip


def split_by_woba(hitters: pl.DataFrame) -> tuple[pl.DataFrame, Floats]:
    """Add `high_woba_logit`, and give its constant, strikeout and home-run coefficients."""
    matrix = hitters.select(1.0, "strikeout_rate", "home_run_rate").to_numpy()
    high = hitters["high_woba"].to_numpy().astype(float)
    fit = fit_logistic(matrix, np.full(3, UNPENALISED), high, np.ones_like(high))
    return hitters.with_columns(high_woba_logit=matrix @ fit.coefficients), fit.coefficients


def regulars(lines: pl.DataFrame) -> pl.DataFrame:
    """Hitters with 250 plate appearances or, in a short season, half of the leader's."""
    turns = pl.col("plate_appearances")
    enough = (turns.max().over("season") / 2).clip(upper_bound=MIN_PLATE_APPEARANCES)
    lines = lines.filter(turns >= enough, pl.col("strikeouts").is_not_null())
    return lines.filter(pl.len().over("season") >= _FEWEST_HITTERS)


def run(history: History, request: Request) -> StudyResult:
    lines = regulars(season_lines(history))
    held = sorted(lines["season"].unique())
    seasons = [each for each in request.seasons if each in held] if request.seasons else held[-1:]
    notes = missing_notes(replace(PLAYS, what="hitters' strikeouts"), request.seasons, seasons)
    focus = seasons[-1]
    # A lone season is set beside 1972, and 1972 beside the latest.
    other = next(each for each in (seasons[0], _KINGMANS_SEASON, held[-1]) if each != focus)
    seasons = sorted({other, *seasons})
    lines = lines.filter(pl.col("season").is_in(seasons)).with_columns(name=distinct_name("id"))
    own = woba_weights(regular_plays(history, seasons)).drop_nulls()
    weights = {row["season"]: row for row in own.rows(named=True)}
    fits = {
        each: split_by_woba(
            hitter_rates(lines.filter(season=each), weights.get(each, USUAL_WOBA_WEIGHTS))
        )
        for each in seasons
    }
    table = pl.DataFrame([_describe(*fit) for fit in fits.values()])
    hitters, coefficients = fits[focus]
    both = pl.concat(fits[each][0] for each in sorted([other, focus]))
    named = _notable(both, request.players)
    title = f"Telling good hitters by two rates, {focus}"
    figures = [
        charts.two_seasons("Strikeouts and home runs among regulars", both, named),
        charts.woba_split(title, hitters, named.filter(season=focus), coefficients),
    ]
    summary = table.filter(season=focus).row(0, named=True) | {"compared_with": other}
    ranked = hitters.sort("high_woba_logit", "id", descending=True)
    tables = {"seasons": table, "notable_hitters": named, "hitters": ranked}
    return StudyResult(summary, tables, figures, notes)


def _notable(hitters: pl.DataFrame, players: Sequence[Player]) -> pl.DataFrame:
    """The players asked for, and each season's extremes."""
    for player in players:
        if player.id not in hitters["id"]:
            seasons = " or ".join(map(str, hitters["season"].unique(maintain_order=True)))
            raise LongballError(f"{player.name} was not a regular in {seasons}.")
    logit, power = pl.col("high_woba_logit"), pl.col("home_run_rate")
    extreme = (logit == logit.max()) | (logit == logit.min()) | (power == power.max())
    extreme |= pl.col("strikeout_rate").rank(descending=True) <= 2
    return hitters.filter(extreme.over("season") | pl.col("id").is_in([p.id for p in players]))


def _describe(hitters: pl.DataFrame, coefficients: Floats) -> dict[str, float]:
    strikeouts, home_runs = pl.col("strikeout_rate"), pl.col("home_run_rate")
    return hitters.select(
        pl.col("season").first(),
        hitters=pl.len(),
        median_strikeout_rate=strikeouts.median(),
        strikeout_rate_sd=strikeouts.std(),
        over_30_pct_strikeouts=(strikeouts > 0.3).sum(),
        median_home_run_rate=home_runs.median(),
        correlation=pl.corr(strikeouts, home_runs),
        classified_share=((pl.col("high_woba_logit") > 0) == pl.col("high_woba")).mean(),
    ).row(0, named=True) | dict(
        zip(("constant", "strikeout_slope", "home_run_slope"), coefficients.tolist(), strict=True)
    )
