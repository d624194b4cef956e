"""Turn a sheet's cells into numbers, dates and known words, or say which cell is wrong."""

from collections.abc import Mapping
from datetime import date
from typing import Any, Final

import polars as pl

from longball.errors import LongballError
from longball.history.sheets import ROW, SPARE, Headings, Sheet

BLANKS: Final = ("", "null", "na", "n/a", "#n/a", "nan", "none", "<na>", "-", "--", "\\n")
TOLERATED_SHARE: Final = 0.001
_NUMERIC_DATES: Final = ("%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y", "%Y%m%d")
_WORDED_DATES: Final = ("%d %B %Y", "%B %d %Y", "%d %B %y", "%A %B %d %Y", "%A %d %B %Y")
_SPREADSHEET_DAY_ZERO: Final = date(1899, 12, 30)


def as_text(heading: str) -> pl.Expr:
    """The cell without padding, and null where it is any spelling of "empty"."""
    text = pl.col(heading).cast(pl.String).str.strip_chars()
    return pl.when(~text.str.to_lowercase().is_in(BLANKS)).then(text)


class Cells:
    """Some columns of a sheet, less its empty rows. A column that is absent reads as nulls."""

    def __init__(self, sheet: Sheet, headings: Headings, keep: pl.Expr | bool = True) -> None:
        self._sheet = sheet
        table = sheet.collect([*headings, SPARE], keep)
        self._table = table.filter(self._is_data(table))
        self.refuse(SPARE, self.text(SPARE).is_not_null(), "lies beyond the last heading")

    def row_numbers(self) -> pl.Series:
        return self._table[ROW]

    def text(self, heading: str) -> pl.Series:
        if heading not in self._table:
            return pl.Series(heading, dtype=pl.String).extend_constant(None, self._table.height)
        cells = self._table[heading]
        spellings = _distinct(cells)  # few, and usually tidy already
        tidied = spellings.to_frame().select(as_text(heading)).to_series()
        if tidied.equals(spellings, check_dtypes=True):
            return cells
        return cells.replace_strict(spellings, tidied, default=None, return_dtype=pl.String)

    def number(self, heading: str, low: float, high: float) -> pl.Series:
        """Measurements. Real tables hold the odd impossible one, which counts as not measured."""
        numbers = self._numbers(heading, whole=False)
        impossible = ~numbers.is_between(low, high)
        if impossible.sum() > numbers.count() * TOLERATED_SHARE:
            self.refuse(heading, impossible, f"is not from {low} to {high}")
        return numbers.set(impossible.fill_null(False), None)

    def integer(self, heading: str, low: int = 1, high: int = 2**31 - 1) -> pl.Series:
        numbers = self._numbers(heading, whole=True)
        self.refuse(heading, ~numbers.is_between(low, high), f"is not from {low} to {high}")
        self.refuse(heading, numbers != numbers.floor(), "is not a whole number")
        return numbers.cast(pl.Int32)

    def word(
        self, heading: str, meanings: Mapping[str, Any], excused: pl.Series | bool = False
    ) -> pl.Series:
        """What each cell means, whatever its case. An unknown word is null where `excused`."""
        text = self.text(heading)
        known = {word.lower(): meaning for word, meaning in meanings.items()}
        spelled = {cell: known.get(cell.lower().replace(" ", "_")) for cell in _distinct(text)}
        dtype = pl.Series(list(known.values())).dtype
        meant = text.replace_strict(spelled, default=None, return_dtype=dtype)
        expected = f"is not one of {', '.join(list(meanings)[:5])}" + ", etc" * (len(known) > 5)
        self.refuse(heading, text.is_not_null() & meant.is_null() & (excused ^ True), expected)
        return meant

    def day(self, heading: str) -> pl.Series:
        """Dates in any one spelling. The baseball season settles day-first against month-first."""
        text = self.text(heading)
        spellings = _distinct(text)
        readings = sorted(_date_readings(spellings), key=pl.Series.null_count)
        in_season = [
            days for days in readings if days.dt.month().is_between(2, 11).sum() == len(days)
        ]
        best, *others = in_season or readings
        days = text.replace_strict(spellings, best, default=None, return_dtype=pl.Date)
        self.refuse(heading, text.is_not_null() & days.is_null(), "is not a date like 2025-07-04")
        for other in others if in_season else []:
            unclear = text.is_in(spellings.filter(best != other).implode())
            self.refuse(heading, unclear, "could be day or month first; write it like 2025-07-04")
        return days

    def need(self, heading: str) -> None:
        """Refuse an empty cell."""
        self.refuse(heading, self.text(heading).is_null(), "is empty")

    def _numbers(self, heading: str, whole: bool) -> pl.Series:
        """Plain numbers need only a cast; any other spelling takes the slower way."""
        cells = self._table[heading] if heading in self._table else self.text(heading)
        if not cells.dtype.is_numeric():
            cells = cells.cast(pl.String)
        numbers = cells.cast(
            pl.Int64 if whole and cells.dtype == pl.String else float, strict=False
        )
        if numbers.null_count() > cells.null_count():
            text = self.text(heading)
            numbers = _spelled_numbers(text, whole)
            self.refuse(heading, text.is_not_null() & numbers.is_null(), "is not a number")
        return numbers.cast(pl.Float64).fill_nan(None)

    def _is_data(self, table: pl.DataFrame) -> pl.Expr:
        """False for an empty row, and for the headings repeated where files were joined."""
        headings = table.drop(ROW).columns
        filled = pl.any_horizontal(
            pl.col(name).str.contains(r"\S") if dtype == pl.String else pl.col(name).is_not_null()
            for name, dtype in table.drop(ROW).schema.items()
        )
        first = pl.col(headings[0]).cast(pl.String).str.strip_chars().str.to_lowercase()
        return filled & first.ne_missing(headings[0])

    def refuse(self, heading: str, wrong: pl.Series, reason: str) -> None:
        if wrong.any():
            place = wrong.arg_true()[0]
            value = self.text(heading)[place]
            cell = f"{heading} {value[:40]!r}" if value else heading
            where = f"{self._sheet.label}, row {self._table[ROW][place]}"
            raise LongballError(f"{where}: {cell.removeprefix(SPARE).strip()} {reason}.")


def _distinct(text: pl.Series) -> pl.Series:
    return text.drop_nulls().unique(maintain_order=True)


def _spelled_numbers(text: pl.Series, whole: bool) -> pl.Series:
    """No measure here reaches a thousand, so only whole numbers can have their digits grouped."""
    text = text.str.replace("−", "-", literal=True)
    if whole:
        grouped = text.str.contains(r"^\d{1,3}([,.'\u2019\s]\d{3})+$").fill_null(False)
        text = text.str.replace_all(r"\D", "").zip_with(grouped, text)
    return text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _date_readings(spellings: pl.Series) -> list[pl.Series]:
    without_time = spellings.str.replace(r"[T ]\d{1,2}:\d\d.*$", "")
    words = without_time.str.replace_all(r"[-/., ]+", " ").str.strip_chars()
    readings = [
        words.str.to_date(pattern, strict=False) for pattern in _NUMERIC_DATES + _WORDED_DATES
    ]
    serial = spellings.cast(pl.Int32, strict=False).clip(0, 10**6)
    readings.append(pl.select(_SPREADSHEET_DAY_ZERO + pl.duration(days=pl.lit(serial))).to_series())
    return [
        pl.select(pl.when(days.dt.year().is_between(1950, 2200)).then(days)).to_series()
        for days in readings
    ]
