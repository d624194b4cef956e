"""Fitting the flight figures that ship with Longball: `python -m longball.flight.bundling`."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import orjson
import polars as pl

from longball.flight import figures
from longball.flight.carry import (
    FT_PER_DEGREE_F,
    FT_PER_FOOT_OF_ELEVATION,
    REFERENCE_TEMPERATURE_F,
    USUAL_ELEVATION_FT,
    USUAL_WIND_FT_PER_MPH,
)
from longball.flight.environment import WEATHER, Climates, recorded_game
from longball.flight.readings import LAUNCH, MOST_EXTRA_FT, fly_balls, measured_carry
from longball.flight.still_air import TERMS, launch_powers, still_air
from longball.history.store import History
from longball.home import history_dir, home_dir
from longball.parks import park
from longball.stats.arrays import Floats

# The shapes are fitted to one early season, so that every later one is out of sample.
SHAPE_SEASON: Final = 2022
LAST_SEASON: Final = 2025
_REFITS: Final = 4
_SHORTEST_HOME_RUN_FT: Final = 270
_CELL: Final = {"launch_angle_deg": 5, "spray_angle_deg": 2, "still_ft": 4}


def fit_still_air(balls: pl.DataFrame) -> Floats:
    """Least squares on the distances less their lift. Lift depends on the fit, so it is redone."""
    speed_mph, angle_deg, spray_deg = (balls[name].to_numpy() for name in LAUNCH)
    design = np.einsum("in,jn,kn->nijk", *launch_powers(speed_mph, angle_deg, spray_deg))
    design = design.reshape(balls.height, -1)
    still_ft, kept = balls["distance_ft"].to_numpy(), np.ones(balls.height, bool)
    for _ in range(_REFITS):
        surface = np.linalg.lstsq(design[kept], still_ft[kept])[0].reshape(TERMS).round(4)
        fitted_ft, exposure = still_air(speed_mph, angle_deg, spray_deg, surface)
        still_ft = _without_lift(balls, exposure)
        kept = np.abs(still_ft - fitted_ft) < MOST_EXTRA_FT
    return np.asarray(surface)


def count_fly_balls(balls: pl.DataFrame) -> pl.DataFrame:
    """The long ones by batting side, angle, spray and distance as it would be in still air."""
    exposure = still_air(*(balls[name].to_numpy() for name in LAUNCH)).exposure
    return (
        balls.with_columns(still_ft=_without_lift(balls, exposure), exposure=exposure)
        .filter(pl.col("still_ft") >= _SHORTEST_HOME_RUN_FT)
        .with_columns((pl.col(name) / width).round() * width for name, width in _CELL.items())
        .group_by(*_CELL, bats_left=pl.col("bats") == "L")
        .agg(pl.col("exposure").mean().round(2), balls=pl.len())
        .sort(pl.all())
    )


def _without_lift(balls: pl.DataFrame, exposure: Floats) -> Floats:
    elevations = [park(venue_id).elevation_ft for venue_id in balls["venue_id"]]
    lift_ft = (
        FT_PER_FOOT_OF_ELEVATION * pl.Series(elevations).fill_null(USUAL_ELEVATION_FT)
        + FT_PER_DEGREE_F * (balls["air_f"] - REFERENCE_TEMPERATURE_F)
        + USUAL_WIND_FT_PER_MPH * balls["tailwind_mph"]
    )
    return np.asarray(balls["distance_ft"].to_numpy() - lift_ft.to_numpy() * exposure)


def write_figures(history: History, seasons: Sequence[int]) -> None:
    """In this order, as each is read by those after it."""
    games = history.games(seasons).filter(game_type="regular").select("date", "venue_id", *WEATHER)
    climates = Climates.of([recorded_game(*record) for record in games.collect().iter_rows()])
    figures.CLIMATES.write_bytes(orjson.dumps(climates.to_dict()) + b"\n")
    balls = fly_balls(history, [SHAPE_SEASON])
    figures.STILL_AIR.write_bytes(orjson.dumps(fit_still_air(balls).tolist()) + b"\n")
    counts = count_fly_balls(balls)
    np.savez_compressed(figures.FLY_BALLS, cells=counts.to_numpy().T.astype(np.float32))
    figures.CARRY.write_bytes(measured_carry(history, seasons).to_bytes())


if __name__ == "__main__":
    write_figures(History(history_dir(home_dir())), range(SHAPE_SEASON, LAST_SEASON + 1))
