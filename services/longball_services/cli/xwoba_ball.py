"""`longball xwoba ball`: what one ball is worth, and which parks it leaves."""

import gc
import math
import os
import sys
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

import typer

from longball.errors import LongballError
from longball.home import cache_dir, history_dir, home_dir, models_dir
from longball.vocabulary import Roof, WindDirection
from longball_services.cli.options import FormatOption, parse_date
from longball_services.cli.output import Format, print_json, print_table

ModelOption = Annotated[
    str | None,
    typer.Option(metavar="default|fair", help="`fair` scores with FAIR as its paper gives it."),
]


def start_quickly() -> None:
    """For a command whose time goes mostly on loading libraries, and which then soon ends."""
    gc.disable()  # it would walk every new module's objects many times over
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin, and scoring needs none
    sys.setswitchinterval(0.0001)  # or the file's reader waits for numba's loading at each step


def _number(low: float, high: float, about: str) -> Any:
    def check(value: float | None) -> float | None:
        if value is not None and math.isnan(value):
            raise typer.BadParameter("it is not a number.")
        return value

    return typer.Option(min=low, max=high, help=about, callback=check)


def ball(
    speed_mph: Annotated[float, _number(0, 130, "Exit velocity.")],
    angle_deg: Annotated[float, _number(-90, 90, "Launch angle.")],
    spray_deg: Annotated[float, _number(-180, 180, "0 is center field, and -45 the left line.")],
    distance_ft: Annotated[float | None, _number(0, 700, "If it was measured.")] = None,
    park: Annotated[
        str | None, typer.Option(help="Its name or id, or its team. [default: a neutral one]")
    ] = None,
    day: Annotated[
        str | None,
        typer.Option("--date", metavar="DATE", help="[default: today, or in winter last July]"),
    ] = None,
    temperature_f: Annotated[float | None, _number(-20, 135, "[default: the usual]")] = None,
    wind_mph: Annotated[float | None, _number(0, 100, "Goes with --wind-direction.")] = None,
    wind_direction: Annotated[WindDirection | None, typer.Option(metavar="WAY")] = None,
    roof: Annotated[Roof | None, typer.Option(help="[default: the usual]")] = None,
    model: ModelOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Score any ball, and try it against the wall of each of the thirty parks."""
    start_quickly()
    import polars as pl

    from longball import parks
    from longball.conditions import Conditions, reported_wind
    from longball.flight.wall_files import load_walls
    from longball.history.store import History
    from longball.names import park_named
    from longball.xwoba.following import season_state
    from longball.xwoba.outcomes import PROBABILITIES
    from longball.xwoba.release import load_release
    from longball.xwoba.typed_ball import score_typed_ball, usual_day

    if wind_mph and not wind_direction:
        raise LongballError("Say which way the wind blows, as --wind-direction out_to_center.")
    if wind_mph is None and wind_direction not in (None, "calm"):
        raise LongballError("Say how hard the wind blows, with --wind-mph.")
    calm = wind_mph == 0 or wind_direction == "calm"
    wind = reported_wind(0, "calm") if calm else None
    if wind_mph and wind_direction and not calm:
        wind = reported_wind(wind_mph, wind_direction)
    played_on = parse_date(day) if day else usual_day(datetime.now(UTC).date())
    place = park_named(park, played_on.year) if park else parks.park(parks.NO_VENUE)
    home = home_dir()
    release, walls = load_release(models_dir(home), model), load_walls(home)
    history, eve = History(history_dir(home)), played_on - timedelta(days=1)
    state = season_state(release, history, eve, walls, cache_dir(home) / "xwoba")
    launch = speed_mph, angle_deg, spray_deg
    conditions = Conditions(temperature_f, wind=wind, roof=roof)
    row, flight = score_typed_ball(
        release, launch, distance_ft, played_on, place, conditions, state, walls
    )
    if output_format is Format.JSON:
        print_json(row | flight)
    elif output_format is Format.CSV:
        print_table(
            pl.DataFrame([row | {"parks": " ".join(map(str, row["parks"]))}]), output_format
        )
    else:
        shown = pl.DataFrame([row]).select(*PROBABILITIES, "xwoba", "barrel", "carry_ft")
        where = place.name if park else "a neutral park"
        print_table(shown, output_format, f"In {where}, on {played_on}")
        title = f"\nIt leaves {row['home_run_parks']} of {len(flight['trials'])} parks"
        print_table(pl.DataFrame(flight["trials"]), output_format, title)
