"""`longball what-if`."""

from typing import TYPE_CHECKING, Annotated

import typer

from longball.home import home_dir
from longball_services.cli.options import DayOption, FormatOption
from longball_services.cli.output import Format, note, print_json, print_table

if TYPE_CHECKING:
    from longball.documents.what_if import WhatIf

Pitcher = Annotated[str | None, typer.Option(metavar="NAME", help="A pitcher's name or id.")]


def what_if(
    player: Annotated[
        str | None, typer.Argument(help="A hitter's name or id. Leave it out for a whole game.")
    ] = None,
    date: DayOption = None,
    team: Annotated[str | None, typer.Option(help="Ask about this team's game.")] = None,
    game: Annotated[str | None, typer.Option(help="Ask about the game with this id.")] = None,
    wind_mph: Annotated[float | None, typer.Option(help="The wind's speed.")] = None,
    wind_direction: Annotated[
        str | None, typer.Option(help="Such as out_to_left, in_from_center or left_to_right.")
    ] = None,
    temperature_f: Annotated[float | None, typer.Option(help="The temperature.")] = None,
    roof: Annotated[str | None, typer.Option(help="open or closed.")] = None,
    park: Annotated[str | None, typer.Option(help="A park's name or id, or its team.")] = None,
    starter: Annotated[
        str | None, typer.Option(metavar="NAME", help="The pitcher whom the hitter or team faces.")
    ] = None,
    away_starter: Pitcher = None,
    home_starter: Pitcher = None,
    slot: Annotated[int | None, typer.Option(help="His place in the order, from 1 to 9.")] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show a forecast with another wind, temperature, roof, park, starter or slot."""
    from longball.day_board import old_ratings_caution
    from longball.questions.supposing import Changes
    from longball.questions.what_if import what_if_on
    from longball_services.days import Days, day_named

    weather = wind_mph, wind_direction, temperature_f, roof
    changes = Changes(*weather, park, starter, away_starter, home_starter, slot)
    day = Days(home_dir(), note).known(day_named(date))
    answer = what_if_on(day, changes, player, team, game)
    if output_format is Format.JSON:
        print_json(answer)
    else:
        _print_tables(answer, output_format)
    for line in filter(None, (*answer["notes"], old_ratings_caution([answer["game_after"]]))):
        note(line)


def _print_tables(answer: "WhatIf", output_format: Format) -> None:
    import polars as pl

    from longball.documents.what_if import HitterShift, MovedMultiplier
    from longball.questions.frames import frame_of

    hitters, game = frame_of(answer["hitters"], HitterShift), answer["game_after"]
    if row := answer["after"]:
        hitters = hitters.filter(batter_id=row["batter_id"], side=row["side"])
    if output_format is Format.CSV:
        print_table(hitters.with_columns(simulated=pl.lit(answer["simulated"])), output_format)
        return
    teams = f"{game['away']['abbreviation']} at {game['home']['abbreviation']}"
    title = f"Chance of a home run in {teams} on {answer['date']}"
    shown = hitters.drop("batter_id", "side")
    print_table(shown, output_format, f"{title}. SIMULATED" if answer["simulated"] else title)
    old, new = (each["expected_home_runs"] for each in (answer["game_before"], game))
    print(f"\nHome runs to expect in the game: {old:.2f} before, {new:.2f} after\n")
    if answer["moved"]:
        moved = frame_of(answer["moved"], MovedMultiplier).drop("name")
        print_table(moved.rename({"label": "multiplier"}), output_format, "What moved")
    else:
        print("Nothing moved.")
