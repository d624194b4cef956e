"""What the flight of the ball says about a park, beyond its record of home runs."""

from datetime import date
from typing import NamedTuple

import numpy as np

from longball.parks import Park, park
from longball.pregame.inputs.matchups import LEFT_HANDED_BATTERS, Matchups, by_hand
from longball.pregame.inputs.walls import wall_effect
from longball.pregame.measures.parks import PARKS
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats


class Ballpark(NamedTuple):
    walls: Floats
    """The log of what today's walls and altitude should do, less what the park's rating holds.

    That is all of it in a park without a record, the change where walls have moved, and little
    once the record has been made against these walls.
    """
    recent_carry_ft: Floats
    """How much farther than usual the ball has flown there in the last few weeks."""


def ballpark(ratings: Ratings, matchups: Matchups) -> Ballpark:
    if matchups.parks:
        parks, place = list(matchups.parks), matchups.side_number
    else:
        venue_ids, place = np.unique(matchups.venue_id, return_inverse=True)
        parks = list(map(park, venue_ids.tolist()))
    figures = np.array([ratings.once(_of_park, each, matchups.day) for each in parks])
    left, right, carry_ft = figures.reshape(-1, 3).T.take(place, axis=1)
    return Ballpark(by_hand(matchups.bats_left, left, right), carry_ft)


def _of_park(ratings: Ratings, venue: Park, day: date) -> tuple[float, float, float]:
    sums = dict(ratings.sums["parks"].at(venue.venue_id))
    for suffix in ("", "_expected"):
        for name in ("hr", "walls"):
            sums[f"{name}_right{suffix}"] = sums[name + suffix] - sums[f"{name}_left{suffix}"]

    def unrated(side: str, effect: float, share_of_batters: float) -> float:
        prior, expected = PARKS.measures["hr"].prior * share_of_batters, sums[f"hr_{side}_expected"]
        # Games whose walls are not on file are taken to have had today's.
        unsurveyed = expected - sums[f"walls_{side}_expected"]
        rated = (sums[f"walls_{side}"] + effect * unsurveyed + prior) / (expected + prior)
        return float(np.log(effect / rated))

    effect = wall_effect(venue, day.year, ratings.walls)
    return (
        unrated("left", effect.left, LEFT_HANDED_BATTERS),
        unrated("right", effect.right, 1 - LEFT_HANDED_BATTERS),
        ratings.carry.air_on(venue, day).recent_ft,
    )
