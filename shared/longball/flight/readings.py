"""What the history's measured distances say about the ball and each park's air."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Final

import numpy as np
import polars as pl

from longball.flight.carry import FT_PER_DEGREE_F, REFERENCE_TEMPERATURE_F, Reading
from longball.flight.carry_log import CarryLog, bundled_carry
from longball.flight.environment import WEATHER, bundled_climates, recorded_game
from longball.flight.still_air import (
    ANGLE_RANGE_DEG,
    SPEED_RANGE_MPH,
    SPRAY_RANGE_DEG,
    still_air,
)
from longball.history.store import History
from longball.parks import park
from longball.stats.arrays import Floats

LAUNCH: Final = ("launch_speed_mph", "launch_angle_deg", "spray_angle_deg")
# A ball this far from its still-air distance hit something, or was not tracked to the end.
MOST_EXTRA_FT: Final = 80
_SHORTEST_FT: Final = 250


def fly_balls(history: History, seasons: Sequence[int] | None) -> pl.DataFrame:
    """Regular-season balls in the air with a measured distance, beside their game's weather."""
    games = history.games(seasons).filter(game_type="regular").collect()
    records = games.select("date", "venue_id", *WEATHER).iter_rows()
    climates = bundled_climates()
    settings = [climates.environment(recorded_game(*record))[:3] for record in records]
    weather = pl.DataFrame(
        np.reshape(settings, (-1, 3)), ["air_f", "wind_out_mph", "wind_right_mph"], orient="row"
    )
    ended = games.select("game_id", "venue_id", ended_on=pl.coalesce("finished_on", "date"))
    ranges = zip(LAUNCH, (SPEED_RANGE_MPH, ANGLE_RANGE_DEG, SPRAY_RANGE_DEG), strict=True)
    spray = pl.col("spray_angle_deg").radians()
    return (
        history.plate_appearances(seasons)
        .filter(pl.col("distance_ft") > 0, *(pl.col(c).is_between(*ends) for c, ends in ranges))
        .select("game_id", "bats", "distance_ft", *LAUNCH)
        .join(ended.hstack(weather).lazy(), on="game_id", maintain_order="left")
        .with_columns(
            tailwind_mph=pl.col("wind_out_mph") * spray.cos()
            + pl.col("wind_right_mph") * spray.sin()
        )
        .collect()
    )


def readings(balls: pl.DataFrame, surface: Floats | None = None) -> dict[date, list[Reading]]:
    """Each game's reading from its `fly_balls`, under the day on which it ended."""
    speed_mph, angle_deg, spray_deg = (balls[name].to_numpy() for name in LAUNCH)
    still_ft, exposures = still_air(speed_mph, angle_deg, spray_deg, surface)
    extra_ft, exposure = pl.col("distance_ft") - pl.col("still_ft"), pl.col("exposure")
    warmth_ft = FT_PER_DEGREE_F * (pl.col("air_f").first() - REFERENCE_TEMPERATURE_F)
    weight = (exposure**2).sum()
    games = (
        balls.with_columns(still_ft=still_ft, exposure=exposures)
        .filter(pl.col("still_ft") >= _SHORTEST_FT, exposure > 0, extra_ft.abs() < MOST_EXTRA_FT)
        .group_by("ended_on", "game_id", "venue_id")
        .agg(
            extra_ft=(extra_ft * exposure).sum() / weight - warmth_ft,
            tailwind_mph=(pl.col("tailwind_mph") * exposure**2).sum() / weight,
            balls=weight,
        )
        .with_columns(pl.col(pl.Float64).round(4))
        .sort("ended_on", "game_id")
    )
    by_day = defaultdict(list)
    for day, _, venue_id, *shown in games.drop_nulls("venue_id").iter_rows():
        by_day[day].append(Reading(park(venue_id), *shown))
    return by_day


def measured_carry(history: History, seasons: Sequence[int]) -> CarryLog:
    """From these seasons of the history alone, starting with no knowledge."""
    return CarryLog().extended(readings(fly_balls(history, seasons)))


def current_carry(history: History | None, last_season: int) -> CarryLog:
    """The bundled nights, and then the history's later ones to the end of `last_season`."""
    bundled = bundled_carry()
    later = range(bundled.latest.through.year + 1, last_season + 1)
    seasons = [season for season in (history.seasons() if history else ()) if season in later]
    if history is None or not seasons:
        return bundled
    return bundled.extended(readings(fly_balls(history, seasons)))
