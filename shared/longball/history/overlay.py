"""Lay one copy of some rows over another, so that nothing known is blanked."""

from typing import Final

import polars as pl

_MOST_NAMED: Final = 4


def filled(best: pl.DataFrame, other: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """`best`'s rows, with each empty cell taken from `other`'s row of the same key."""
    gaps = [name for name in best.columns if name not in key and best[name].has_nulls()]
    if other.is_empty() or not gaps:
        return best
    both = best.join(other.select(*key, *gaps), key, "left", maintain_order="left")
    return both.with_columns(pl.coalesce(name, f"{name}_right") for name in gaps).select(
        best.columns
    )


def overlay(best: pl.DataFrame, other: pl.DataFrame, key: list[str]) -> pl.DataFrame:
    """As `filled`, followed by the rows that only `other` has."""
    return pl.concat([filled(best, other, key), other.join(best, key, "anti")])


def replaced(before: pl.DataFrame, after: pl.DataFrame, key: list[str], row: str) -> str | None:
    """Words for the known values that have changed, such as "the outcome of 2 at-bats"."""
    if before.is_empty():
        return None
    names = [name for name in before.columns if name not in key]
    changes = before.join(after, key).select(_differs(name, before.schema[name]) for name in names)
    if not (columns := [name for name in names if changes[name].any()]):
        return None
    rows = changes.select(pl.any_horizontal(pl.all()).sum()).item()
    more = f" and {len(columns) - _MOST_NAMED} more columns" * (len(columns) > _MOST_NAMED)
    return f"the {', '.join(columns[:_MOST_NAMED])}{more} of {counted(rows, row)}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def _differs(name: str, dtype: pl.DataType) -> pl.Expr:
    old, new = pl.col(name), pl.col(f"{name}_right")
    # Copies of one measurement are rounded to different places.
    same = (old - new).abs() < 0.01 if dtype.is_float() else old == new
    return (old.is_not_null() & ~same.fill_null(False)).alias(name)
