"""Which parks each ball of a table leaves."""

import numpy as np
import polars as pl

from longball.flight.carry_log import CarryLog
from longball.flight.leaving import Flight, league_outfields, park_names, parks_left
from longball.flight.walls import Walls, judged_place
from longball.parks import NO_VENUE, park


def parks_of(balls: pl.DataFrame, flight: Flight, carry: CarryLog, walls: Walls) -> pl.DataFrame:
    """`home_run_parks` and `park_names`, for balls with a `date`, `venue_id` and `outcome`."""
    facts = balls.select(
        "date",
        pl.col("venue_id").fill_null(NO_VENUE),
        row=pl.int_range(pl.len()),
        homered=pl.col("outcome").eq_missing("home_run"),
        stayed_in=(pl.col("outcome") != "home_run").fill_null(False),
    )
    counts, names = np.zeros(balls.height, np.int8), pl.repeat("", balls.height, eager=True)
    for (season,), of_season in facts.group_by(pl.col("date").dt.year()):
        outfields = league_outfields(season, walls)
        days = of_season["date"].unique().sort()
        air_ft = np.array([outfields.air_ft(carry.before(day), day) for day in days])
        # Most balls would not reach the nearest wall even in the thinnest air.
        every = Flight(*(column[of_season["row"].to_numpy()] for column in flight))
        nearest_ft = outfields.distance_ft.min(axis=1)[judged_place(every.spray_deg)]
        reaches = every.in_air(air_ft.max())[:, 0] > nearest_ft
        if (deep := of_season.filter(pl.col("homered") | pl.Series(reaches))).is_empty():
            continue
        rows, venue_ids, homered, stayed_in = (
            deep[name].to_numpy() for name in ("row", "venue_id", "homered", "stayed_in")
        )
        flown = Flight(*(column[rows] for column in flight))
        that_day = air_ft[days.search_sorted(deep["date"]).to_numpy()]
        left = parks_left(flown, outfields, that_day, venue_ids, homered, stayed_in)
        # Many balls leave the same parks, so each set of them is named once.
        rows, venue_ids, left = rows[left > 0], venue_ids[left > 0], left[left > 0]
        elsewhere = np.where(left >> len(outfields.parks), venue_ids, NO_VENUE)
        sets = list(zip(left.tolist(), elsewhere.tolist(), strict=True))
        picked = {each: outfields.picked(each[0], park(each[1])) for each in set(sets)}
        named = {each: park_names(parks) for each, (_, parks) in picked.items()}
        counts[rows] = [picked[each][0] for each in sets]
        names.scatter(rows, pl.Series([named[each] for each in sets], dtype=pl.String))
    return pl.DataFrame({"home_run_parks": counts, "park_names": names})
