"""Open a CSV or Parquet table as people save it, and find its columns by name."""

import codecs
import csv
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import polars as pl

from longball.errors import LongballError

MAX_BYTES: Final = 8 * 2**30
MAX_ROWS: Final = 10_000_000
HEADER_WITHIN_BYTES: Final = 64 * 2**10
# No heading can be tidied into these.
ROW: Final = "#"
SPARE: Final = "#spare"

Headings = Collection[str]


@dataclass(frozen=True)
class Sheet:
    """Rows under lower-case headings, with `ROW` holding the number a spreadsheet would show."""

    label: str
    rows: pl.LazyFrame
    headings: Headings
    height: int

    def require(self, headings: Headings) -> None:
        if missing := [heading for heading in headings if heading not in self.headings]:
            raise LongballError(f"{self.label} has no column named {', '.join(missing)}.")

    def collect(self, headings: Headings, keep: pl.Expr | bool = True) -> pl.DataFrame:
        """The columns that exist among these, for the rows to keep."""
        present = [heading for heading in headings if heading in self.headings]
        with _unreadable_as_error(self.label):
            return self.rows.filter(keep).select(ROW, *present).collect(engine="streaming")


def frame_sheet(label: str, rows: pl.LazyFrame) -> Sheet:
    return _sheet(label, rows, _headings(rows), first_row=1)


def open_sheet(path: Path, wanted: Callable[[Headings], bool]) -> Sheet | None:
    """The table whose headings `wanted` accepts, or None if the file holds no such table."""
    with path.open("rb") as file:
        head = file.read(HEADER_WITHIN_BYTES)
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        if _find_headings(head.decode("utf-16", errors="replace"), wanted):
            raise LongballError(f'{path} is UTF-16 ("Unicode text"). Save it as "CSV UTF-8".')
        return None
    with _unreadable_as_error(str(path)):
        if not head.startswith(b"PAR1"):
            return _open_csv(path, head.decode("utf-8-sig", errors="replace"), wanted)
        rows = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        return frame_sheet(str(path), rows) if wanted(_headings(rows).values()) else None


def _find_headings(
    head: str, wanted: Callable[[Headings], bool]
) -> tuple[list[str], int, str, str] | None:
    """The headings, the number of lines above them, the separator and the line end."""
    line_end = "\n" if "\n" in head else "\r"
    for lines_above, line in enumerate(head.split(line_end)[:50]):
        separator = max(",;\t|", key=line.count)
        cells = next(csv.reader([line.replace("\r", "")], delimiter=separator))
        if wanted(headings := [_tidy(cell) for cell in cells]):
            return headings, lines_above, separator, line_end
    return None


def _open_csv(path: Path, head: str, wanted: Callable[[Headings], bool]) -> Sheet | None:
    if (found := _find_headings(head, wanted)) is None:
        return None
    headings, lines_above, separator, line_end = found
    if path.stat().st_size > MAX_BYTES:
        raise LongballError(f"{path} is larger than {MAX_BYTES >> 30} GiB. Split it.")
    # One spare column catches a row that a stray separator has pushed out of line.
    names = [f"column_{place}" for place in range(len(headings) + 1)]
    rows = pl.scan_csv(
        path,
        has_header=False,
        skip_lines=lines_above + 1,
        schema=dict.fromkeys(names, pl.String),
        separator=separator,
        eol_char=line_end,
        encoding="utf8-lossy",
        missing_columns="insert",
        extra_columns="ignore",
        truncate_ragged_lines=True,
        raise_if_empty=False,
        glob=False,
    )
    columns = dict(zip(names, [*headings, SPARE], strict=True))
    return _sheet(str(path), rows, columns, lines_above + 2)


def _sheet(label: str, rows: pl.LazyFrame, headings: dict[str, str], first_row: int) -> Sheet:
    height = rows.select(pl.len()).collect().item()
    if height > MAX_ROWS:
        raise LongballError(f"{label} has more than {MAX_ROWS:,} rows. Split it.")
    # Older Savant exports repeat two headings; the first of each counts.
    source_of = {heading: name for name, heading in reversed(headings.items()) if heading}
    named = rows.select(pl.col(name).alias(heading) for heading, name in source_of.items())
    return Sheet(label, named.with_row_index(ROW, first_row), source_of.keys(), height)


def _headings(rows: pl.LazyFrame) -> dict[str, str]:
    return {name: _tidy(name) for name in rows.collect_schema()}


def _tidy(heading: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", heading.lower()).strip("_")


@contextmanager
def _unreadable_as_error(label: str) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        reason = str(error).splitlines()[0][:160]
        raise LongballError(f"{label} is damaged or cut off: {reason}") from None
