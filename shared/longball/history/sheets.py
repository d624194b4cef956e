"""Open a CSV or Parquet table as people save it, and find its columns by name."""

import csv
import re
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history.spelled_dates import DateOrder

MAX_BYTES: Final = 8 * 2**30
MAX_ROWS: Final = 10_000_000
HEADER_WITHIN_LINES: Final = 50
HEADER_WITHIN_CHARACTERS: Final = 2**16
HOW_TO_SAVE: Final = 'Save a table as "CSV UTF-8" or Parquet, not as a workbook or as UTF-16.'
# No heading can be tidied into these.
ROW: Final = "#"
SPARE: Final = "#spare"
TWIN: Final = "#twin"  # ends the name of the second column under one heading

Headings = Collection[str]


class NoUseError(LongballError):
    """A sound file that holds nothing we can use. The message says what it seems to be."""


@dataclass(frozen=True)
class Sheet:
    """Rows under lower-case headings, with `ROW` holding the number a spreadsheet would show.

    `notes` gathers what the user should be told about how the sheet was read.
    """

    label: str
    rows: pl.LazyFrame
    headings: Headings
    height: int
    date_order: DateOrder | None = None
    notes: list[str] = field(default_factory=list)
    spelled: Mapping[str, str] = field(default_factory=dict)  # the alias that a heading stands for
    garbled: set[str] = field(default_factory=set)  # headings of names that were not all UTF-8

    @property
    def file_name(self) -> str:
        return Path(self.label).name.lower()

    @property
    def named_years(self) -> list[int]:
        return [int(year) for year in re.findall(r"(?<!\d)20\d\d(?!\d)", self.file_name)]

    def note(self, remark: str) -> None:
        self.notes.append(f"{self.label}: {remark}")

    def warn(self, listener: Callable[[str], None] | None = None) -> None:
        """Pass the notes on, as Python warnings if nobody listens."""
        for remark in self.notes:
            listener(remark) if listener else warnings.warn(remark, stacklevel=3)

    def check_named_year(self, years: pl.Series) -> None:
        named, held = self.named_years, years.drop_nulls().unique().sort()
        if named and len(held) and not held.is_between(min(named), max(named)).any():
            self.note(f"its name says {named[0]}, but it is read as its rows say, as {held[0]}.")

    def require(self, headings: Headings) -> None:
        if missing := [heading for heading in headings if heading not in self.headings]:
            raise LongballError(f"{self.label} has no column named {', '.join(missing)}.")

    def aliased(self, aliases: Mapping[str, Collection[str]]) -> "Sheet":
        """Where a heading is absent, the first of its aliases that is present stands for it."""
        found = found_aliases(self.headings, aliases)
        rows = self.rows.with_columns(**found)
        return replace(
            self, rows=rows, headings={*self.headings, *found}, spelled={**self.spelled, **found}
        )

    def collect(self, headings: Headings, keep: pl.Expr | bool = True) -> pl.DataFrame:
        """The columns that exist among these, for the rows to keep."""
        present = [heading for heading in headings if heading in self.headings]
        with _unreadable_as_error(self.label):
            table = self.rows.filter(keep).select(ROW, *present).collect(engine="streaming")
        for column in table.select(pl.selectors.contains("name") & pl.selectors.string()):
            if column.str.contains("\ufffd", literal=True).any():
                self.garbled.add(column.name)
        return table


def found_aliases(headings: Headings, aliases: Mapping[str, Collection[str]]) -> dict[str, str]:
    return {
        heading: alias
        for heading, others in aliases.items()
        if heading not in headings
        for alias in [other for other in others if other in headings][:1]
    }


def frame_sheet(label: str, rows: pl.LazyFrame) -> Sheet:
    return _sheet(label, rows, {name: name for name in rows.collect_schema()}, first_row=1)


def open_sheet(path: Path, wanted: Callable[[Headings], bool]) -> Sheet | None:
    """The table whose headings `wanted` accepts, or None if the file holds no such table."""
    try:
        with path.open("rb") as file:
            is_parquet = file.read(4) == b"PAR1"
    except OSError as error:
        raise LongballError(f"{path}: {error.strerror}") from None
    with _unreadable_as_error(str(path)):
        if not is_parquet:
            return _open_csv(path, wanted)
        rows = pl.scan_parquet(path, glob=False, hive_partitioning=False)
        headings = list(map(tidy, rows.collect_schema()))
        return frame_sheet(str(path), rows) if wanted(headings) else None


def tidy(heading: str) -> str:
    """FanGraphs has both `BB` and `BB%`."""
    return re.sub(r"[^a-z0-9]+", "_", heading.lower().replace("%", " pct")).strip("_")


def _open_csv(path: Path, wanted: Callable[[Headings], bool]) -> Sheet | None:
    lines = _scan_csv(path, ["line"], "\0", quote_char=None).head(HEADER_WITHIN_LINES).collect()
    head = "\n".join(lines["line"].str.head(HEADER_WITHIN_CHARACTERS).fill_null(""))
    line_end = "\n" if "\n" in head else "\r"
    for lines_above, line in enumerate(head.split(line_end)[:HEADER_WITHIN_LINES]):
        separator = max(",;\t|", key=line.count)
        cells = next(csv.reader([line.replace("\r", "")], delimiter=separator))
        if not wanted(list(map(tidy, cells))):
            continue
        if path.stat().st_size > MAX_BYTES:
            raise LongballError(f"{path} is larger than {MAX_BYTES >> 30} GiB. Split it.")
        # One spare column catches a row that a stray separator has pushed out of line.
        written = {f"column_{place}": cell for place, cell in enumerate([*cells, SPARE])}
        rows = _scan_csv(path, list(written), separator, lines_above + 1, line_end)
        return _sheet(str(path), rows, written, lines_above + 2)
    return None


def _scan_csv(
    path: Path,
    names: list[str],
    separator: str,
    skip_lines: int = 0,
    line_end: str = "\n",
    quote_char: str | None = '"',
) -> pl.LazyFrame:
    return pl.scan_csv(
        path,
        has_header=False,
        skip_lines=skip_lines,
        schema=dict.fromkeys(names, pl.String),
        separator=separator,
        quote_char=quote_char,
        eol_char=line_end,
        encoding="utf8-lossy",
        missing_columns="insert",
        extra_columns="ignore",
        truncate_ragged_lines=True,
        raise_if_empty=False,
        glob=False,
    )


def _sheet(label: str, rows: pl.LazyFrame, written: dict[str, str], first_row: int) -> Sheet:
    """`written` has each column's heading as the file spells it."""
    height = rows.select(pl.len()).collect().item()
    if height > MAX_ROWS:
        raise LongballError(f"{label} has more than {MAX_ROWS:,} rows. Split it.")
    source_of: dict[str, str] = {}
    # An exact spelling comes first: R's users keep `hc_x_`, in feet, beside `hc_x`.
    for name, spelling in sorted(written.items(), key=lambda item: item[1] != tidy(item[1])):
        heading = SPARE if spelling == SPARE else tidy(spelling)
        if heading and written[source_of.setdefault(heading, name)] == spelling:
            source_of.setdefault(heading if source_of[heading] == name else heading + TWIN, name)
    named = rows.select(pl.col(name).alias(heading) for heading, name in source_of.items())
    return Sheet(label, named.with_row_index(ROW, first_row), source_of.keys(), height)


@contextmanager
def _unreadable_as_error(label: str) -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        reason = str(error).splitlines()[0][:160]
        raise LongballError(f"{label} is damaged or cut off: {reason}") from None
