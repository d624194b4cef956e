"""Strikeouts against home runs, and how well the two rates alone pick out good hitters."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.gam.reml import UNPENALISED, fit_logistic
from longball.gam.smooths import Floats
from longball.history.store import History
from longball.run_values import ON_BASE, woba_weights
from longball.studies.careers import season_lines
from longball.studies.charts import strikeouts as charts
from longball.studies.plays import missing_notes, regular_plays
from longball.studies.result import Request, StudyResult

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


def run(history: History, request: Request) -> StudyResult:
    lines = season_lines(history).filter(
        pl.col("plate_appearances") >= MIN_PLATE_APPEARANCES, pl.col("strikeouts").is_not_null()
    )
    lines = lines.filter(pl.len().over("season") >= _FEWEST_HITTERS)
    seasons, notes = _choose(request.seasons, sorted(lines["season"].unique()))
    own = (
        woba_weights(regular_plays(history, seasons))
        .drop_nulls()
        .rows_by_key("season", named=True, unique=True)
    )
    fits = {
        season: split_by_woba(
            hitter_rates(lines.filter(season=season), own.get(season, USUAL_WOBA_WEIGHTS))
        )
        for season in seasons
    }
    table = pl.DataFrame([_describe(*fit) for fit in fits.values()])
    focus = max(set(request.seasons) & set(seasons), default=seasons[-1])
    other = seasons[0] if seasons[0] != focus else seasons[-1]
    hitters, coefficients = fits[focus]
    both = pl.concat(fits[season][0] for season in sorted({other, focus}))
    for player in request.players:
        if player.id not in both["id"]:
            raise LongballError(
                f"{player.name} had under {MIN_PLATE_APPEARANCES} PA in {other} and {focus}."
            )
    logit, strikeouts, power = map(pl.col, ("high_woba_logit", "strikeout_rate", "home_run_rate"))
    extreme = pl.any_horizontal(
        logit == logit.max(),
        power == power.max(),
        logit == logit.min(),
        strikeouts.rank(descending=True) <= 2,
    )
    named = both.filter(
        extreme.over("season") | pl.col("id").is_in([p.id for p in request.players])
    )
    figures = [
        charts.two_seasons(
            f"Strikeouts and home runs, hitters with {MIN_PLATE_APPEARANCES}+ plate appearances",
            both,
            named,
        ),
        charts.woba_split(
            f"Telling good hitters by two rates, {focus}",
            hitters,
            named.filter(season=focus),
            coefficients,
        ),
    ]
    summary = table.filter(season=focus).row(0, named=True) | {"compared_with": other}
    ranked = hitters.sort("high_woba_logit", descending=True)
    return StudyResult(
        summary, {"seasons": table, "notable_hitters": named, "hitters": ranked}, figures, notes
    )


def _choose(asked: Sequence[int], held: list[int]) -> tuple[list[int], list[str]]:
    """A lone season is set beside 1972, and 1972 beside the latest."""
    seasons = [season for season in asked if season in held] if asked else held[-1:]
    notes = missing_notes(
        f"strikeout rates over {MIN_PLATE_APPEARANCES} plate appearances", asked, seasons
    )
    if len(seasons) == 1:
        seasons.append(held[-1] if seasons == [_KINGMANS_SEASON] else _KINGMANS_SEASON)
    return sorted(seasons), notes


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
