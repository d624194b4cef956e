"""How a season's ball has carried so far, beside the same part of earlier seasons."""

from datetime import date
from typing import Final

import numpy as np
import polars as pl

# Any leap year, so that every month and day exists in it.
CALENDAR_DAY: Final = pl.date(2000, pl.col("date").dt.month(), pl.col("date").dt.day())

_FLY_BALL: Final = pl.col("launch_angle_deg").is_between(22, 35) & pl.col(
    "launch_speed_mph"
).is_between(95, 110)
_FEWEST_FLY_BALLS: Final = 50


def carry_by_day(balls: pl.DataFrame) -> pl.DataFrame:
    """Each season's running `carry`: its home runs over those that one ball model predicts."""
    return (
        balls.group_by("season", "date")
        .agg(home_runs=pl.col("homered").sum(), predicted=pl.col("probability").sum())
        .sort("date")
        .with_columns(pl.col("home_runs", "predicted").cum_sum().over("season"))
        .with_columns(carry=pl.col("home_runs") / pl.col("predicted"), day=CALENDAR_DAY)
    )


def carry_to_date(balls: pl.DataFrame, through: date) -> pl.DataFrame:
    """Every season up to the same month and day, since cold Aprils would skew any other match."""
    so_far = balls.filter(CALENDAR_DAY.le(through.replace(year=2000)))
    distances = {
        rows["season"][0]: fly_ball_distance_ft(rows) for rows in so_far.partition_by("season")
    }
    return (
        carry_by_day(so_far)
        .unique("season", keep="last", maintain_order=True)
        .drop("day")
        .rename({"date": "through"})
        .with_columns(
            fly_ball_distance_ft=pl.col("season").replace_strict(distances, return_dtype=pl.Float64)
        )
    )


def fly_ball_distance_ft(balls: pl.DataFrame) -> float | None:
    """How far a ball at 100 mph and 28° went, by regression on the fly balls around that."""
    flies = balls.filter(_FLY_BALL).drop_nulls("distance_ft")
    if flies.height < _FEWEST_FLY_BALLS:
        return None
    speed, angle = (
        flies["launch_speed_mph"].to_numpy() - 100,
        flies["launch_angle_deg"].to_numpy() - 28,
    )
    terms = np.column_stack([np.ones_like(speed), speed, angle, speed**2, angle**2, speed * angle])
    return float(np.linalg.lstsq(terms, flies["distance_ft"].to_numpy())[0][0])
