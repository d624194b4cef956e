"""How commands print: results on standard output, everything else on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def print_json(document: Any) -> None:
    import orjson

    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_UTC_Z
    print(orjson.dumps(document, option=options).decode())


def print_table(table: "pl.DataFrame", output_format: Format, title: str | None = None) -> None:
    """Print every row. Only the table format shows the title."""
    import polars as pl

    from longball.csv_output import to_csv

    if output_format is Format.CSV:
        sys.stdout.write(to_csv(table))
    elif output_format is Format.JSON:
        print(table.write_json())
    else:
        if title:
            print(title)
        print(_aligned(table.with_columns(pl.col(pl.Float32).cast(pl.Float64))))


def _aligned(table: "pl.DataFrame") -> str:
    import polars as pl

    last = table.width - 1
    columns = [_cells(column, padded=place < last) for place, column in enumerate(table)]
    lines = pl.select(pl.concat_str(columns, separator="  ").str.strip_chars_end())
    return "\n".join(lines.to_series())


def _cells(column: "pl.Series", padded: bool) -> "pl.Series":
    """Its heading and values as text of one width. Each distinct value is written out once."""
    import polars as pl

    if column.dtype.is_float():
        column = column.round(4)
    values = shown = column.unique()
    if column.dtype.is_float():
        shown = values.cast(pl.Decimal(38, _decimals(values)), strict=False)
    # Control characters in a name could otherwise drive the terminal.
    text = shown.cast(pl.String).fill_null("").str.replace_all(r"\p{Cc}", " ")
    cells = pl.Series([column.name]).append(text)
    width = max(cells.str.len_chars().unique())
    if column.dtype.is_numeric():
        cells = cells.str.pad_start(width)
    elif padded:
        cells = cells.str.pad_end(width)
    numbered = values.to_frame("value").with_row_index(offset=1)
    rows = column.to_frame("value").join(numbered, "value", nulls_equal=True, maintain_order="left")
    return cells.head(1).append(cells.gather(rows["index"]))


def _decimals(column: "pl.Series") -> int:
    """The fewest decimals, up to four, that show the column without loss."""
    return next(places for places in range(5) if column.round(places).equals(column.round(4)))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield `report(label, done, total)`; each new label gets a bar of its own."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress, TaskID

    bars: dict[str, TaskID] = {}
    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:

        def report(label: str, done: int, total: int) -> None:
            if label not in bars:
                bars[label] = progress.add_task(escape(label))
            progress.update(bars[label], completed=done, total=total)

        yield report
