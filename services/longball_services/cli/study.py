"""`longball study`: one of the home-run studies, as tables and figures."""

from pathlib import Path
from typing import Annotated

import typer

from longball.home import history_dir, home_dir
from longball.studies.catalog import DEFAULT_SEED, STUDIES, run_study
from longball_services.cli.options import FormatOption, parse_date, parse_seasons
from longball_services.cli.output import Format, print_table
from longball_services.cli.results import ImageFormat, show_result


def study(
    name: Annotated[
        str | None,
        typer.Argument(help=f"One of {', '.join(STUDIES)}. Leave it out to have them described."),
    ] = None,
    seasons: Annotated[
        str | None, typer.Option(help="Such as 2019, 2015-2019 or 2000,2017.")
    ] = None,
    player: Annotated[
        list[str] | None, typer.Option(help="A name or an id. Repeat it for several.")
    ] = None,
    through: Annotated[
        str | None, typer.Option(help="For the ball study: the last date to count.")
    ] = None,
    seed: Annotated[int, typer.Option(help="For simulations and random splits.")] = DEFAULT_SEED,
    table: Annotated[
        str | None,
        typer.Option(help="Print only this table, in full. CSV prints the first one by default."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(help="A folder for the figures, tables and summary.")
    ] = None,
    image: Annotated[
        ImageFormat, typer.Option(case_sensitive=False, help="The figures' format.")
    ] = ImageFormat.PNG,
    dark: Annotated[
        bool, typer.Option("--dark", help="Draw the figures on a dark ground.")
    ] = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Run one of the home-run studies."""
    import polars as pl

    from longball.history.store import History

    if name is None:
        listing = [{"study": key, "about": each.description} for key, each in STUDIES.items()]
        print_table(pl.DataFrame(listing), output_format)
        return
    name = name.lower()
    result = run_study(
        name,
        History(history_dir(home_dir())),
        None if seasons is None else parse_seasons(seasons),
        player,
        seed,
        None if through is None else parse_date(through),
    )
    show_result(name, STUDIES[name].title, result, output_format, table, out, image, dark)
