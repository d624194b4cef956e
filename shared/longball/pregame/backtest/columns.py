"""A backtest's columns as the arrays that scores take."""

import polars as pl

from longball.stats.arrays import Floats


def numbers(rows: pl.DataFrame, *names: str) -> list[Floats]:
    return [rows[name].cast(pl.Float64).to_numpy() for name in names]
