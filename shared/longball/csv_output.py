"""CSV that stays text when a spreadsheet opens it."""

import polars as pl

_FORMULA_START = r"^([=+\-@\t\r])"


def to_csv(table: pl.DataFrame) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return table.with_columns(pl.col(pl.String).str.replace(_FORMULA_START, "'$1")).write_csv()
