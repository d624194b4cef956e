"""`longball leaders` and `longball parks`."""

from typing import Annotated, Final

import typer

from longball.home import home_dir
from longball_services.cli.options import FormatOption, SeasonOption, TeamOption
from longball_services.cli.output import Format, note, print_json, print_table

_ROWS_IN_BRIEF: Final = 25
_SHORT_NAMES: Final = {
    "xwoba_on_contact": "on_contact",
    "expected_from_speed_and_angle": "xhr_launch",
    "over_speed_and_angle": "over_launch",
    "expected_with_direction_and_park": "xhr_park",
    "over_direction_and_park": "over_park",
    "factor_left": "lhb",
    "factor_right": "rhb",
    "left_ft": "lf",
    "left_center_ft": "lcf",
    "center_ft": "cf",
    "right_center_ft": "rcf",
    "right_ft": "rf",
    "highest_wall_ft": "highest",
}
_KEY: Final = {
    "power": "home runs per 600 PA that the model expects in a neutral setting",
    "xhr_launch": "expected home runs from exit speed and launch angle alone",
    "xhr_park": "expected home runs that also allow for direction, park and weather",
}
_PARKS_KEY: Final = """
factor: what the park multiplies home runs by, for all, left-handed and right-handed batters
per_10: the share that 10°F, or 10 mph blowing out, adds; a roof counts as often as it is closed
carry_ft: what its air adds to a fly ball, over the mean park. The wall is in feet too."""


def leaders(
    season: SeasonOption = None,
    by: Annotated[
        str,
        typer.Option(
            help="power, home_runs, xwoba, xwoba_on_contact, over_speed_and_angle "
            "or over_direction_and_park."
        ),
    ] = "power",
    role: Annotated[str, typer.Option(help="hitter or pitcher.")] = "hitter",
    team: TeamOption = None,
    min_pa: Annotated[
        int | None,
        typer.Option(min=0, help="The fewest plate appearances. [default: Savant's qualifier]"),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="Only this many. [default: 25 in a table, and otherwise all]"),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print a season's leaders in power, xwOBA, or home runs against expected."""
    import polars as pl

    from longball.documents.leaders import Leader
    from longball.questions.almanac.almanac import Almanac
    from longball.questions.frames import frame_of
    from longball.questions.leaders import season_leaders

    answer = season_leaders(Almanac(home_dir(), note), season, role, by, team, min_pa, limit)
    if output_format is Format.JSON:
        print_json(answer)
        return
    rows = frame_of(answer["leaders"], Leader)
    if output_format is Format.CSV:
        print_table(rows, output_format)
    elif rows.is_empty():
        note(f"Nobody qualifies by {answer['by']} in {answer['season']}.")
    else:
        filled = [each.name for each in rows if each.count() and each.name != "player_id"]
        shown = rows.select(filled).with_columns(pl.col(pl.Float64).round(3))
        shown = shown.head(limit or _ROWS_IN_BRIEF).rename(_SHORT_NAMES, strict=False)
        title = (
            f"{answer['season']}, by {answer['by']}: {shown.height} of the {answer['role']}s "
            f"with {answer['min_pa']} PA or more"
        )
        print_table(shown, output_format, title)
        print("", *(f"{name}: {text}" for name, text in _KEY.items() if name in shown), sep="\n")
    for remark in answer["notes"]:
        note(remark)


def parks(
    park: Annotated[
        str | None, typer.Argument(help="Only this park: its name, its id or its team.")
    ] = None,
    season: SeasonOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print each park's factors by side, what wind and warmth do there, its carry and its wall."""
    import polars as pl

    from longball.documents.parks import ParkFactors
    from longball.questions.almanac.almanac import Almanac
    from longball.questions.frames import frame_of
    from longball.questions.parks import season_parks

    answer = season_parks(Almanac(home_dir(), note), season, park)
    if output_format is Format.JSON:
        print_json(answer)
        return
    rows = frame_of(answer["parks"], ParkFactors)
    if output_format is Format.CSV:
        print_table(rows, output_format)
    else:
        shown = rows.drop("venue_id", "^flight_.*$", "elevation_ft", "wall_source")
        shown = shown.with_columns(pl.col(pl.Float64).round(2)).rename(_SHORT_NAMES, strict=False)
        title = f"The parks of {answer['season']}, rated through {answer['ratings_through']}"
        print_table(shown, output_format, title)
        print(_PARKS_KEY)
    for remark in answer["notes"]:
        note(remark)
