"""What the fitted model and the flight of the ball make of each park."""

import math
from datetime import timedelta
from typing import Any, Final

import numpy as np
import polars as pl

from longball.flight.carry import Carry
from longball.flight.carry_log import CarryLog
from longball.flight.park_effect import park_effect
from longball.flight.walls import FOUL_LINE_DEG, Walls
from longball.parks import Park, home_venue_id, league_parks
from longball.pregame.forecasters import HEADLINE
from longball.pregame.inputs.matchups import CLOSED, Weather
from longball.pregame.inputs.players import LEFT, RIGHT, UNKNOWN
from longball.pregame.ratings import Ratings
from longball.questions.almanac.talent import NOBODY, day_in, neutral_outlook
from longball.stats.arrays import Floats
from longball.teams import TEAMS

_MONTHS: Final = range(4, 10)
_SPOTS_DEG: Final = {"left": -45, "left_center": -22, "center": 0, "right_center": 22, "right": 45}


def rated_parks(ratings: Ratings, season: int, walls: Walls, log: CarryLog) -> pl.DataFrame:
    """The season's home parks, the one that yields the most home runs first."""
    parks, day = league_parks(season), day_in(season, ratings)
    venue_ids = np.array([each.venue_id for each in parks])
    carry = log.before(day + timedelta(1))
    if carry.through > day:
        carry = Carry()

    def factor(bats: int) -> Floats:
        nobody = np.full_like(venue_ids, NOBODY)
        return neutral_outlook(ratings, day, nobody, venue_id=venue_ids, bats=bats)[1]["park"]

    closed = np.array([CLOSED[each.roof_type] for each in parks])

    def gain(before: Weather, after: Weather) -> Floats:
        """Over a season, so that a roof counts for as often as it is closed."""
        was, would_be = (
            sum(
                math.prod(
                    HEADLINE.weather(ratings, ratings.climate(venue_ids, month), weather).values()
                )
                for month in _MONTHS
            )
            for weather in (before, after)
        )
        return np.asarray(would_be / was - 1)

    air_ft = np.array([carry.air_on(each, day).air_ft for each in parks])
    mild = Weather(70.0, 0.0, closed)
    return (
        pl.DataFrame([_built(each, season, walls, carry) for each in parks])
        .with_columns(
            factor=factor(UNKNOWN),
            factor_left=factor(LEFT),
            factor_right=factor(RIGHT),
            per_10_f_warmer=gain(mild, mild._replace(temperature_f=80.0)),
            per_10_mph_out=gain(mild, mild._replace(wind_out_mph=10.0)),
            carry_ft=(air_ft - air_ft.mean()).round(1),
            through=pl.lit(ratings.through),
        )
        .with_columns(pl.col(pl.Float64).round(3))
        .sort("factor", "name", descending=[True, False])
    )


def _built(park: Park, season: int, walls: Walls, carry: Carry) -> dict[str, Any]:
    wall, effect = walls.of(park, season), park_effect(park, season, walls, carry)
    hosts = [each for each in TEAMS if home_venue_id(each.team_id, season) == park.venue_id]
    distance_ft = wall.distance_ft.round().astype(int).tolist()
    return {
        "venue_id": park.venue_id,
        "name": park.name,
        "team": "/".join(each.abbreviation for each in hosts),
        "roof_type": park.roof_type,
        "elevation_ft": park.elevation_ft,
        "flight_left": effect.left,
        "flight_right": effect.right,
        **{f"{spot}_ft": distance_ft[FOUL_LINE_DEG + deg] for spot, deg in _SPOTS_DEG.items()},
        "highest_wall_ft": round(wall.height_ft.max()),
        "wall_source": wall.source,
        "distance_ft": distance_ft,
        "height_ft": wall.height_ft.round(1).tolist(),
    }
