"""Which parks each ball of a table leaves."""

from datetime import date
from typing import Final

import numpy as np
import polars as pl

from longball.flight.carry_log import CarryLog
from longball.flight.leaving import Flight, league_outfields, park_names, parks_left
from longball.flight.walls import Walls
from longball.parks import NO_VENUE, park

# No park's air is this much thinner than another's, so most balls need not be tried in any.
_MOST_AIR_FT: Final = 50


def parks_of(balls: pl.DataFrame, flight: Flight, carry: CarryLog, walls: Walls) -> pl.DataFrame:
    """`home_run_parks` and `park_names`, for balls with a `date`, `venue_id` and `outcome`."""
    facts = balls.select(
        "date",
        pl.col("venue_id").fill_null(NO_VENUE),
        row=pl.int_range(pl.len()),
        homered=pl.col("outcome").eq_missing("home_run"),
        stayed_in=(pl.col("outcome") != "home_run").fill_null(False),
        farthest_ft=flight.distance_ft + _MOST_AIR_FT * flight.exposure,
    )
    counts, names = np.zeros(balls.height, np.int8), pl.repeat("", balls.height, eager=True)
    for (season,), of_season in facts.group_by(pl.col("date").dt.year()):
        outfields = league_outfields(season, walls)
        deep = of_season.filter(pl.col("homered") | (pl.col("farthest_ft") > outfields.nearest_ft))
        if deep.is_empty():
            continue
        rows, venue_ids, homered, stayed_in = (
            deep[name].to_numpy() for name in ("row", "venue_id", "homered", "stayed_in")
        )
        days, which_day = np.unique(deep["date"].to_numpy(), return_inverse=True)
        mornings: list[date] = days.tolist()
        air_ft = np.array([outfields.air_ft(carry.before(day), day) for day in mornings])
        flown = Flight(*(column[rows] for column in flight))
        left = parks_left(flown, outfields, air_ft[which_day], venue_ids, homered, stayed_in)
        # Many balls leave the same parks, so each set of them is named once.
        elsewhere = np.where(left >> len(outfields.parks), venue_ids, NO_VENUE)
        sets = list(zip(left.tolist(), elsewhere.tolist(), strict=True))
        picked = {each: outfields.picked(each[0], park(each[1])) for each in set(sets)}
        named = {each: park_names(parks) for each, (_, parks) in picked.items()}
        counts[rows] = [picked[each][0] for each in sets]
        names.scatter(rows, [named[each] for each in sets])
    return pl.DataFrame({"home_run_parks": counts, "park_names": names})
