"""Balls in play from a Statcast table that names neither the games nor the players."""

import polars as pl

from longball.history import schema, statcast
from longball.history.sheets import Sheet
from longball.history.tables import Draft
from longball.vocabulary import IN_PLAY


def save(draft: Draft, sheet: Sheet) -> None:
    """Such balls have no key, so each date keeps the file that has the most of them."""
    sheet.require(["events", "launch_speed", "launch_angle"])
    at_bats = statcast.read_at_bats(sheet, filled=["game_date"])
    counted = pl.col("outcome").is_in(IN_PLAY) & pl.col("game_type").ne_missing("exhibition")
    balls = schema.conform(at_bats.filter(counted), schema.LAUNCH_ONLY)
    for (season,), added in balls.partition_by("season", as_dict=True).items():
        name = f"{season}.launch_only"
        old = draft.read(name, schema.LAUNCH_ONLY)
        both = pl.concat([old.with_columns(copy=0), added.with_columns(copy=1)])
        rank = 2 * pl.len().over("date", "copy") + pl.col("copy")
        best = both.with_columns(rank=rank).filter(
            pl.col("rank") == pl.col("rank").max().over("date")
        )
        draft.write(name, best.drop("copy", "rank").sort(pl.all()))
