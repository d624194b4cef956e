"""Turn a sheet's cells into numbers, dates and known words, or say which cell is wrong."""

from collections.abc import Mapping
from typing import Any, Final

import polars as pl

from longball.errors import LongballError
from longball.history.sheets import ROW, SPARE, TWIN, Headings, Sheet
from longball.history.spelled_dates import date_readings

BLANKS: Final = ("", "null", "na", "n/a", "#n/a", "nan", "none", "<na>", "-", "--", "\\n")
TOLERATED_SHARE: Final = 0.001
_WHICH_ORDER: Final = (
    "could be day or month first. Say which with `--dates month-first` or `--dates day-first` "
    "(`date_order` in Python)"
)


def as_text(heading: str) -> pl.Expr:
    """The cell without padding, and null where it is any spelling of "empty"."""
    text = pl.col(heading).cast(pl.String).str.strip_chars()
    return pl.when(~text.str.to_lowercase().is_in(BLANKS)).then(text)


class Cells:
    """Some columns of a sheet, less its empty rows. A column that is absent reads as nulls.

    A wrong cell is an error, except in the `optional` columns, which the job can do without.
    There it reads as null, as does the whole column if most of it is wrong, and the sheet gets
    a note.
    """

    def __init__(
        self, sheet: Sheet, headings: Headings, keep: pl.Expr | bool = True, optional: Headings = ()
    ) -> None:
        self._sheet, self._optional = sheet, optional
        twins = [heading for heading in headings if heading + TWIN in sheet.headings]
        table = sheet.collect([*headings, *(heading + TWIN for heading in twins), SPARE], keep)
        self._table = table.filter(self._is_data(table))
        self.refuse(SPARE, self.text(SPARE).is_not_null(), "lies beyond the last heading")
        for heading in twins:  # older Savant exports repeat `pitcher`
            differs = self.text(heading) != self.text(heading + TWIN)
            self.refuse(heading, differs, "differs from the other column of that name")

    def row_numbers(self) -> pl.Series:
        return self._table[ROW]

    def text(self, heading: str) -> pl.Series:
        if heading not in self._table or self._table[heading].dtype.is_nested():
            return self._nulls(heading, pl.String)
        cells = self._table[heading]
        spellings = _distinct(cells)  # few, and usually tidy already
        tidied = spellings.to_frame().select(as_text(heading)).to_series()
        if tidied.equals(spellings, check_dtypes=True):
            return cells
        if spellings.is_empty():
            return cells.cast(pl.String)
        return cells.replace_strict(spellings, tidied, default=None, return_dtype=pl.String)

    def number(self, heading: str, low: float, high: float) -> pl.Series:
        """Measurements. Real tables hold the odd impossible one, which counts as not measured."""
        if heading not in self._table:
            return self._nulls(heading, pl.Float64)
        numbers = self._numbers(heading, whole=False)
        impossible = ~numbers.is_between(low, high)
        if impossible.sum() > numbers.count() * TOLERATED_SHARE:
            return self._vetted(heading, numbers, impossible, f"is not from {low} to {high}")
        return numbers.set(impossible.fill_null(False), None)

    def integer(self, heading: str, low: int = 1, high: int = 2**31 - 1) -> pl.Series:
        if heading not in self._table:
            return self._nulls(heading, pl.Int32)
        numbers = self._numbers(heading, whole=True)
        outside = ~numbers.is_between(low, high)
        numbers = self._vetted(heading, numbers, outside, f"is not from {low} to {high}")
        broken = numbers != numbers.floor()
        return self._vetted(heading, numbers, broken, "is not a whole number").cast(pl.Int32)

    def word(
        self, heading: str, meanings: Mapping[str, Any], excused: pl.Series | bool = False
    ) -> pl.Series:
        """What each cell means, whatever its case. An unknown word is null where `excused`."""
        text = self.text(heading)
        known = {word.lower().replace(" ", "_"): meaning for word, meaning in meanings.items()}
        spelled = {cell: known.get(cell.lower().replace(" ", "_")) for cell in _distinct(text)}
        dtype = pl.Series(list(known.values())).dtype
        meant = text.replace_strict(spelled, default=None, return_dtype=dtype).cast(dtype)
        expected = f"is not one of {', '.join(list(meanings)[:5])}" + ", etc" * (len(known) > 5)
        unknown = text.is_not_null() & meant.is_null() & (excused ^ True)
        return self._vetted(heading, meant, unknown, expected)

    def day(self, heading: str) -> pl.Series:
        """Dates in any one spelling. The baseball season settles day-first against month-first."""
        text, order = self.text(heading), self._sheet.date_order
        spellings = _distinct(text)
        readings = sorted(date_readings(spellings, order), key=pl.Series.null_count)
        in_season = [
            days for days in readings if days.dt.month().is_between(2, 11).sum() == len(days)
        ]
        best, *others = in_season or [d for d in readings if not d.has_nulls()] or readings[:1]
        days = text.replace_strict(spellings, best, default=None, return_dtype=pl.Date)
        expected = f"a {order} date" if order else "a date like 2025-07-04"
        self.refuse(heading, text.is_not_null() & days.is_null(), f"is not {expected}")
        for other in others:
            self.refuse(
                heading, text.is_in(spellings.filter(best != other).implode()), _WHICH_ORDER
            )
        return days.cast(pl.Date)

    def need(self, heading: str) -> None:
        """Refuse an empty cell."""
        self.refuse(heading, self.text(heading).is_null(), "is empty")

    def refuse(self, heading: str, wrong: pl.Series, reason: str) -> None:
        if wrong.any():
            raise LongballError(f"{self._first(heading, wrong)} {reason}.")

    def _nulls(self, heading: str, dtype: type[pl.DataType]) -> pl.Series:
        return pl.Series(heading, dtype=dtype).clear(self._table.height)

    def _vetted(self, heading: str, values: pl.Series, wrong: pl.Series, reason: str) -> pl.Series:
        if not wrong.any():
            return values
        if heading not in self._optional:
            self.refuse(heading, wrong, reason)
        mostly = 2 * wrong.sum() > self.text(heading).count()
        fate = "the column is left out" if mostly else "such cells are read as empty"
        self._sheet.notes.append(f"{self._first(heading, wrong)} {reason}, so {fate}.")
        return values.clear(len(values)) if mostly else values.set(wrong.fill_null(False), None)

    def _first(self, heading: str, wrong: pl.Series) -> str:
        place = wrong.arg_true()[0]
        value = self.text(heading)[place]
        cell = f"{heading} {value[:40]!r}" if value else heading
        where = f"{self._sheet.label}, row {self._table[ROW][place]}"
        return f"{where}: {cell.removeprefix(SPARE).strip()}"

    def _numbers(self, heading: str, whole: bool) -> pl.Series:
        """Plain numbers need only a cast; any other spelling takes the slower way."""
        cells = self._table[heading]
        if not (cells.dtype.is_numeric() or cells.dtype == pl.String):
            cells = self.text(heading)
        numbers = cells.cast(
            pl.Int64 if whole and cells.dtype == pl.String else float, strict=False
        )
        if numbers.null_count() > cells.null_count():
            text = self.text(heading)
            numbers = _spelled_numbers(text, whole)
            unread = text.is_not_null() & numbers.is_null()
            numbers = self._vetted(heading, numbers, unread, "is not a number")
        return numbers.cast(pl.Float64).fill_nan(None)

    def _is_data(self, table: pl.DataFrame) -> pl.Expr:
        """False for an empty row, and for the headings repeated where files were joined."""
        columns = table.drop(ROW).schema
        filled = pl.any_horizontal(
            pl.col(name).str.contains(r"\S") if dtype == pl.String else pl.col(name).is_not_null()
            for name, dtype in columns.items()
        )
        texts = [name for name, dtype in columns.items() if dtype == pl.String and name != SPARE]
        if not texts:
            return filled
        spellings = _distinct(table[texts[0]])
        heading = self._sheet.spelled.get(texts[0], texts[0]).replace("_", "")
        repeats = spellings.filter(
            spellings.str.to_lowercase().str.replace_all(r"[\W_]", "") == heading
        )
        return filled & ~pl.col(texts[0]).is_in(repeats.implode()).fill_null(False)


def _distinct(text: pl.Series) -> pl.Series:
    return text.drop_nulls().unique(maintain_order=True)


def _spelled_numbers(text: pl.Series, whole: bool) -> pl.Series:
    """No measure here reaches a thousand, so only whole numbers can have their digits grouped."""
    text = text.str.replace("−", "-", literal=True)
    if whole:
        grouped = text.str.contains(r"^\d{1,3}([,.'\u2019\s]\d{3})+$").fill_null(False)
        text = text.str.replace_all(r"\D", "").zip_with(grouped, text)
    return text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
