"""Printing a study's result, and saving it with its figures."""

import textwrap
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from longball.errors import LongballError
from longball_services.cli.output import Format, note, print_json, print_table

if TYPE_CHECKING:
    from longball.results import StudyResult

_LINE_LETTERS = 80
_ROWS_IN_FULL = 60
_ROWS_AT_EACH_END = 10


class ImageFormat(StrEnum):
    PNG = "png"
    SVG = "svg"


def show_result(
    name: str,
    title: str,
    result: "StudyResult",
    output_format: Format,
    table: str | None = None,
    out: Path | None = None,
    image: ImageFormat = ImageFormat.PNG,
    dark: bool = False,
) -> None:
    """Print all of it, or one `table`. The files saved in `out` start with `name`."""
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
            {
                "study": name,
                "finding": result.finding,
                "summary": result.summary,
                "headlines": result.headlines,
                "tables": tables,
                "notes": result.notes,
            }
        )
    else:
        _print_for_reading(title, result)
    for line in result.notes:
        note(line)


def _print_for_reading(title: str, result: "StudyResult") -> None:
    import polars as pl

    if result.finding:
        print(textwrap.fill(result.finding, _LINE_LETTERS), end="\n\n")
    summary = [
        {
            "figure": each["name"],
            "value": "{text} {unit}".format_map(each),
            "meaning": each["meaning"],
        }
        for each in result.headlines
    ] or [{"figure": key, "value": _shown(value)} for key, value in result.summary.items()]
    print_table(pl.DataFrame(summary), Format.TABLE, title)
    for key, rows in result.tables.items():
        heading = f"\n{key}"
        if rows.height > _ROWS_IN_FULL:
            heading += f" (both ends of {rows.height:,} rows; --table {key} prints them all)"
            rows = pl.concat([rows.head(_ROWS_AT_EACH_END), rows.tail(_ROWS_AT_EACH_END)])
        print_table(rows, Format.TABLE, heading)


def _shown(value: Any) -> str:
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)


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
