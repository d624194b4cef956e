"""Every way in which a column of dates could be read."""

from datetime import date
from typing import Final, Literal, get_args

import polars as pl

from longball.arguments import shown
from longball.errors import LongballError

DateOrder = Literal["month-first", "day-first"]

_BY_ORDER: Final = {"month-first": ("%m %d %Y", "%m %d %y"), "day-first": ("%d %m %Y", "%d %m %y")}
_UNAMBIGUOUS: Final = (
    *("%Y %m %d", "%Y%m%d", "%d %B %Y", "%B %d %Y", "%d %B %y", "%A %B %d %Y", "%A %d %B %Y"),
)
# Where counting starts, and the count for one day: spreadsheets, R, and R's and pandas' times.
_COUNTS: Final = (
    (date(1899, 12, 30), 1),
    *((date(1970, 1, 1), per_day) for per_day in (1, 86_400, 86_400_000)),
)
# A count means nothing by itself. From Savant's first season on, no two of them overlap.
_COUNTED_YEARS: Final = (2008, 2070)


def checked_order(order: DateOrder | None) -> DateOrder | None:
    if order not in (None, *get_args(DateOrder)):
        raise LongballError(f"{shown(order)} is neither month-first nor day-first.")
    return order


def date_readings(spellings: pl.Series, order: DateOrder | None) -> list[pl.Series]:
    """For each way to write a date, what the spellings would mean; null where they cannot."""
    if spellings.str.contains(r"^(19[5-9]|20\d)\d-\d\d-\d\d$").all():
        return [spellings.str.to_date("%Y-%m-%d", strict=False)]
    without_time = spellings.str.replace(r"[T ]\d{1,2}:\d\d.*$", "")
    words = without_time.str.replace_all(r"[-/., ]+", " ").str.strip_chars()
    numeric = _BY_ORDER[order] if order else sum(_BY_ORDER.values(), ())
    readings = [
        _within(words.str.to_date(pattern, strict=False), 1950, 2200)
        for pattern in _UNAMBIGUOUS + numeric
    ]
    counts = spellings.cast(pl.Float64, strict=False).fill_nan(None)
    for zero, per_day in _COUNTS:
        days = (counts / per_day).clip(0, 10**6).cast(pl.Int32) + (zero - date(1970, 1, 1)).days
        readings.append(_within(days.cast(pl.Date), *_COUNTED_YEARS))
    return readings


def _within(days: pl.Series, first_year: int, last_year: int) -> pl.Series:
    return pl.select(
        pl.when(days.dt.year().is_between(first_year, last_year)).then(days)
    ).to_series()
