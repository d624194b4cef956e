"""`longball study`: one of the home-run studies, as tables and figures."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from longball.errors import LongballError
from longball.studies.catalog import DEFAULT_SEED, STUDIES, run_study
from longball_services.cli.options import FormatOption, parse_date, parse_seasons
from longball_services.cli.output import Format, note, print_json, print_table

if TYPE_CHECKING:
    from longball.studies.result import StudyResult

_ROWS_IN_FULL = 60
_ROWS_AT_EACH_END = 10


class ImageFormat(StrEnum):
    PNG = "png"
    SVG = "svg"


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
    # The matrices are small: more threads gain nothing, and stall badly on a busy machine.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import polars as pl

    from longball.history.store import History
    from longball_services.runtime.settings import load_settings

    if name is None:
        listing = [{"study": key, "about": each.description} for key, each in STUDIES.items()]
        print_table(pl.DataFrame(listing), output_format)
        return
    name = name.lower()
    result = run_study(
        name,
        History(load_settings().history_dir),
        None if seasons is None else parse_seasons(seasons),
        player,
        seed,
        None if through is None else parse_date(through),
    )
    if table and table not in result.tables:
        raise LongballError(
            f"There is no table named {table!r}. Choose from {', '.join(result.tables)}."
        )
    if out:
        _save(name, result, out, image, dark)
    if table or output_format is Format.CSV:
        print_table(result.tables[table or next(iter(result.tables))], output_format)
    elif output_format is Format.JSON:
        tables = {key: rows.to_dicts() for key, rows in result.tables.items()}
        print_json(
            {"study": name, "summary": result.summary, "tables": tables, "notes": result.notes}
        )
    else:
        _print_for_reading(STUDIES[name].title, result)
    for line in result.notes:
        note(line)


def _print_for_reading(title: str, result: "StudyResult") -> None:
    import polars as pl

    summary = {
        "figure": list(result.summary),
        "value": [_shown(v) for v in result.summary.values()],
    }
    print_table(pl.DataFrame(summary), Format.TABLE, title)
    for key, rows in result.tables.items():
        heading = f"\n{key}"
        if rows.height > _ROWS_IN_FULL:
            heading += f" (both ends of {rows.height:,} rows; --table {key} prints them all)"
            rows = pl.concat([rows.head(_ROWS_AT_EACH_END), rows.tail(_ROWS_AT_EACH_END)])
        print_table(rows, Format.TABLE, heading)


def _shown(value: Any) -> str:
    return "" if value is None else f"{value:.5g}" if isinstance(value, float) else str(value)


def _save(name: str, result: "StudyResult", folder: Path, image: ImageFormat, dark: bool) -> None:
    import orjson

    from longball.csv_output import to_csv

    folder.mkdir(parents=True, exist_ok=True)
    files = {"summary.json": orjson.dumps(result.summary, option=orjson.OPT_INDENT_2)}
    files |= {f"{key}.csv": to_csv(rows).encode() for key, rows in result.tables.items()}
    for figure in result.figures:
        files[f"{figure.name}.{image}"] = figure.render("dark" if dark else "light", image.value)
    for file_name, content in files.items():
        (folder / f"{name}-{file_name}").write_bytes(content)
    note(f"Wrote {len(files)} files to {folder}.")
