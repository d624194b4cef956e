"""Which pitches become home runs: where they cross the plate, and in which count."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view

from longball.errors import LongballError
from longball.gam import ThinPlate, fit_gam
from longball.history.store import History
from longball.results import StudyResult
from longball.studies.charts import zone as charts
from longball.studies.players import ids_among
from longball.studies.plays import (
    BATTED,
    COUNT,
    FIRST_SEASON_WITH_COUNTS,
    FIRST_STATCAST_SEASON,
    HOMERED,
    Need,
    choose_seasons,
    default_seasons,
    how_to_get,
    regular_plays,
    rows_by_season,
    spell_seasons,
    substantial,
)
from longball.studies.request import Request

# Farther out than this, a pitch that was put in play is a tracking error.
LOCATED: Final = (pl.col("plate_x_ft").abs() < 4) & pl.col("plate_z_ft").is_between(-2, 7)

_LOCATIONS: Final = Need("pitch locations", BATTED & LOCATED, FIRST_STATCAST_SEASON)
_COUNTS: Final = Need("pitch counts", BATTED & COUNT.is_not_null(), FIRST_SEASON_WITH_COUNTS)
_FEWEST_HOME_RUNS: Final = 15  # for one surface
_FEWEST_NEARBY: Final = 8  # balls within about three inches of a point
# From this season Savant places a pitch at the middle of the plate, and before it at the front.
_MID_PLATE_FROM: Final = 2026
# Between the two, a pitch that is put in play drops this far, and drifts to the glove side.
_DROP_FT, _DRIFT_FT = 0.082, 0.022
_UP_FT, _ACROSS_FT = np.arange(10, 41) / 10, np.arange(-14, 15) / 10
_GRID: Final = pl.DataFrame({"plate_z_ft": _UP_FT}).join(
    pl.DataFrame({"plate_x_ft": _ACROSS_FT}), how="cross", maintain_order="left_right"
)


def balls_in_play(history: History, seasons: Sequence[int]) -> pl.DataFrame:
    """Every season's locations are at the front of the plate, so that they can be pooled."""
    mid_plate = pl.col("season") >= _MID_PLATE_FROM
    drift_ft = pl.when(throws="R").then(_DRIFT_FT).when(throws="L").then(-_DRIFT_FT).otherwise(0)
    return (
        regular_plays(history, seasons)
        .filter(BATTED)
        .select(
            *("season", "batter_id", "bats", "throws"),
            pl.col("plate_x_ft") - mid_plate * drift_ft,
            pl.col("plate_z_ft") + mid_plate * _DROP_FT,
            count=COUNT,
            homered=HOMERED,
        )
        .collect()
    )


def count_odds_ratios(balls: pl.DataFrame) -> pl.DataFrame:
    """The odds of each count among home runs, over its odds among other balls in play."""
    home_runs = pl.col("home_runs")
    others = pl.col("balls_in_play") - home_runs
    cells = [home_runs, home_runs.sum() - home_runs, others, others.sum() - others]
    ratio = (cells[0] / cells[1]) / (cells[2] / cells[3])
    ratio = pl.when(ratio.is_finite()).then(ratio)
    margin = pl.when(ratio > 0).then(
        (1.645 * pl.sum_horizontal(1 / cell for cell in cells).sqrt()).exp()
    )
    return (
        balls.drop_nulls("count")
        .group_by("count")
        .agg(balls_in_play=pl.len(), home_runs=pl.col("homered").sum())
        .with_columns(odds_ratio=ratio, low=ratio / margin, high=ratio * margin)
        .sort("odds_ratio", "count", descending=True, nulls_last=True)
    )


def location_surface(balls: pl.DataFrame) -> pl.DataFrame:
    """The home-run `probability` of a ball in play, on a grid in and around the strike zone.

    It is null where hardly any pitch was hit, since the surface there is a guess.
    """
    located = balls.filter(LOCATED)
    model = fit_gam(located, located["homered"], [ThinPlate("plate_x_ft", "plate_z_ft")])
    # Home runs may be likelier than other balls to have a location; this restores the true odds.
    odds = (pl.col("homered").sum() / (~pl.col("homered")).sum()).log()
    bias = located.select(odds).item() - balls.select(odds).item()
    edges = [np.append(ticks - 0.05, ticks[-1] + 0.05) for ticks in (_UP_FT, _ACROSS_FT)]
    seen = np.histogram2d(located["plate_z_ft"], located["plate_x_ft"], edges)[0]
    nearby = sliding_window_view(np.pad(seen, 2), (5, 5)).sum(axis=(2, 3)).ravel()
    chance = model.probability(_GRID, offset=-bias)
    chance[nearby < min(_FEWEST_NEARBY, nearby.max() / 4)] = np.nan
    return _GRID.with_columns(probability=chance).fill_nan(None)


def run(history: History, request: Request) -> StudyResult:
    asked = request.seasons or substantial(rows_by_season(regular_plays(history), _LOCATIONS))[-1:]
    seasons, notes = choose_seasons(history, asked, _COUNTS, latest=1)
    balls, span = balls_in_play(history, seasons), spell_seasons(seasons)
    if ids := ids_among(request.players, balls["batter_id"], "ball in play by", span):
        balls = balls.filter(pl.col("batter_id").is_in(ids))
    whose = ", ".join(player.name for player in request.players) or "the league"
    if not balls["homered"].any():
        raise LongballError(f"The history has no home run by {whose} in {span}.")
    counts = count_odds_ratios(balls)
    summary: dict[str, Any] = {
        "seasons": span,
        "hitters": whose,
        "balls_in_play": balls.height,
        "home_runs": balls["homered"].sum(),
        "located_balls": balls.filter(LOCATED).height,
        "first_pitch_odds_ratio": dict(counts.select("count", "odds_ratio").rows()).get("0-0"),
        "best_counts": ", ".join(counts["count"][:3]),
    }
    tables = {"counts": counts}
    figures = [charts.count_odds(f"Home runs by count: {whose}, {span}", counts.drop_nulls("low"))]
    located = rows_by_season(regular_plays(history, seasons), _LOCATIONS)
    if unlocated := sorted(set(seasons) - set(substantial(located))):
        notes.append(how_to_get(_LOCATIONS, unlocated))
    result = StudyResult(summary, tables, figures, notes)
    if mapped := default_seasons(located):
        balls = balls.filter(pl.col("season").is_in(mapped)).drop_nulls(["bats", "throws"])
        _add_locations(result, balls, f"{whose}, {spell_seasons(mapped)}")
        if max(mapped) >= _MID_PLATE_FROM:
            result.notes.append(
                f"From {_MID_PLATE_FROM} Savant measures pitches at mid-plate. They have been moved"
                " to the front of the plate, an inch higher, where earlier seasons have them."
            )
    return result


def _add_locations(result: StudyResult, balls: pl.DataFrame, whose: str) -> None:
    home_runs = balls.filter(LOCATED, "homered")
    result.figures.append(charts.locations(f"Pitches hit for home runs: {whose}", home_runs))
    surfaces = [
        location_surface(matchup).select(
            pl.lit(bats).alias("bats"), pl.lit(throws).alias("throws"), pl.all()
        )
        for (bats, throws), matchup in balls.sort("bats", "throws").group_by(
            "bats", "throws", maintain_order=True
        )
        if home_runs.filter(bats=bats, throws=throws).height >= _FEWEST_HOME_RUNS
    ]
    if surfaces:
        result.tables["hot_spots"] = pl.concat(map(_hottest_strike, surfaces))
        result.figures.append(charts.surfaces(f"Home runs per ball in play: {whose}", surfaces))
    if len(surfaces) < 4:
        result.notes.append(f"A surface needs {_FEWEST_HOME_RUNS} home runs in its hand matchup.")


def _hottest_strike(surface: pl.DataFrame) -> pl.DataFrame:
    half_width, bottom, top = charts.STRIKE_ZONE_FT
    strikes = surface.filter(
        pl.col("plate_x_ft").abs() <= half_width, pl.col("plate_z_ft").is_between(bottom, top)
    )
    return strikes.with_columns(
        share_of_zone_over_4_pct=(pl.col("probability") > 0.04).mean()
    ).top_k(1, by="probability")
