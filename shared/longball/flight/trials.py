"""One ball's flight against each park's wall, in the figures that a reader is shown."""

from collections.abc import Collection

import numpy as np

from longball.documents.flights import BallInParks, ParkTrial
from longball.flight.leaving import Flight, Outfields
from longball.flight.still_air import still_air
from longball.flight.walls import descent_deg, judged_place, needed_ft
from longball.stats.arrays import Floats


def ball_in_parks(
    launch: tuple[float, float, float],
    distance_ft: float,
    own_air_ft: float,
    outfields: Outfields,
    air_ft: Floats,
    left: Collection[int],
) -> BallInParks:
    """`launch` is speed, angle and spray, and `left` the ids of the parks that its score names."""
    speed_mph, angle_deg, spray_deg = np.array(launch, np.float64)[:, None]
    exposure = still_air(speed_mph, angle_deg, spray_deg).exposure
    flight = Flight(angle_deg, spray_deg, np.array([distance_ft]), exposure, np.array([own_air_ft]))
    place = judged_place(spray_deg)[0]
    wall_ft, height_ft = outfields.distance_ft[place], outfields.height_ft[place]
    columns = wall_ft, height_ft, needed_ft(wall_ft, height_ft, angle_deg), flight.in_air(air_ft)[0]
    trials = [
        ParkTrial(
            venue_id=park.venue_id,
            name=park.name,
            wall_ft=wall,
            wall_height_ft=height,
            needed_ft=needed,
            flown_ft=flown,
            leaves=park.venue_id in left,
        )
        for park, (wall, height, needed, flown) in zip(
            outfields.parks, np.column_stack(columns).round(1).tolist(), strict=True
        )
    ]
    trials.sort(key=lambda trial: (not trial["leaves"], trial["needed_ft"] - trial["flown_ft"]))
    return {"descent_deg": round(float(descent_deg(angle_deg)[0]), 1), "trials": trials}
