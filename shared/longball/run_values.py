"""What base-out states and plays are worth in runs, and the wOBA weights that follow."""

from typing import Final

import polars as pl

from longball.arguments import shown
from longball.errors import LongballError
from longball.history.store import History
from longball.vocabulary import Outcome

ON_BASE: Final[tuple[Outcome, ...]] = (
    "walk",
    "hit_by_pitch",
    "single",
    "double",
    "triple",
    "home_run",
)
NOT_IN_WOBA: Final[tuple[Outcome, ...]] = ("intentional_walk", "sac_bunt", "interference")


def run_expectancy(plays: pl.LazyFrame) -> pl.LazyFrame:
    """Mean runs to the end of the inning, by `season`, `outs` and `bases`.

    Innings that ended short of three outs are left out, as their runs were cut off.
    """
    if not isinstance(plays, pl.LazyFrame | pl.DataFrame):
        raise LongballError(f"`plays` must be a frame of plate appearances, not {shown(plays)}.")
    return (
        plays.filter("inning_finished")
        .group_by("season", outs="outs_before", bases="bases_before")
        .agg(expected_runs=pl.col("runs_rest_of_inning").mean())
        .sort("season", "outs", "bases")
    )


def with_run_values(plays: pl.LazyFrame, expectancy: pl.LazyFrame) -> pl.LazyFrame:
    """Add `run_value`: runs scored plus the change in expectancy. Null without base-out states."""
    for moment in ("before", "after"):
        plays = plays.join(
            expectancy.rename({"expected_runs": moment}),
            left_on=["season", f"outs_{moment}", f"bases_{moment}"],
            right_on=["season", "outs", "bases"],
            how="left",
            maintain_order="left",
        )
    after = pl.when(pl.col("outs_after") >= 3).then(0.0).otherwise("after")
    return plays.with_columns(run_value=pl.col("runs") + after - pl.col("before")).drop(
        "before", "after"
    )


def woba_weights(plays: pl.LazyFrame) -> pl.DataFrame:
    """A row per season: its `woba_scale`, and the weight of each outcome in ON_BASE.

    A weight is the outcome's mean run value above an out's, times the scale that makes the
    league's wOBA equal its on-base percentage. Seasons without base-out states have no row.
    """
    outcome, value = pl.col("outcome"), pl.col("run_value")
    counted = with_run_values(plays, run_expectancy(plays)).filter(
        value.is_not_null() & ~outcome.is_in(NOT_IN_WOBA)
    )
    on_base = outcome.is_in(ON_BASE)
    out_value = value.filter(~on_base).mean()
    scale = 1 / (value.filter(on_base).mean() - out_value)
    weights = {name: (value.filter(outcome == name).mean() - out_value) * scale for name in ON_BASE}
    return counted.group_by("season").agg(woba_scale=scale, **weights).sort("season").collect()


def woba_scale(history: History, season: int) -> float:
    """wOBA points per run in that season, or in the nearest one that has base-out states."""
    for nearest in sorted(history.seasons(), key=lambda other: abs(other - season)):
        weights = woba_weights(history.plate_appearances([nearest]))
        if weights.height:
            return float(weights["woba_scale"][0])
    raise LongballError("The wOBA scale needs Retrosheet's plays. Run `longball data sync`.")
