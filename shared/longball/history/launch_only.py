"""Balls in play from a Statcast table that cannot place them in their games."""

from typing import Final

import polars as pl

from longball.history import game_types, schema, statcast
from longball.history.sheets import NoUseError, Sheet
from longball.history.tables import Draft
from longball.vocabulary import IN_PLAY

NEEDED: Final = ("game_date", "events", "launch_speed", "launch_angle")
_LAUNCH: Final = ("launch_speed_mph", "launch_angle_deg")


def save(draft: Draft, sheet: Sheet) -> None:
    at_bats = game_types.that_count(sheet, statcast.read_at_bats(sheet, filled=["game_date"]))
    balls = schema.conform(at_bats.filter(pl.col("outcome").is_in(IN_PLAY)), schema.LAUNCH_ONLY)
    if not balls["launch_speed_mph"].count():
        raise NoUseError(f"{sheet.label} has no measured ball in play from a game that counts.")
    for (season,), added in balls.partition_by("season", as_dict=True).items():
        name = f"{season}.launch_only"
        draft.write(name, _pooled(draft.read(name, schema.LAUNCH_ONLY), added).sort(pl.all()))


def _pooled(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """These balls have no key. Two with the same date, result, speed and angle are one ball.

    So are the balls of a date on which most of one copy is also in the other: what is left
    over there was measured again, and the larger copy stands.
    """
    if old.is_empty():
        return new
    day, measured = ["date", "outcome"], pl.col("launch_speed_mph").is_not_null()
    looks = [*map(pl.col, day), *(pl.col(name).round() for name in _LAUNCH)]
    both = pl.concat([old.with_columns(copy=0), new.with_columns(copy=1)]).with_columns(
        ball=pl.struct(*looks, nth=pl.int_range(pl.len()).over("copy", *looks)),
        size=2 * measured.sum().over("date", "copy") + pl.col("copy"),
        most=pl.len().over("copy", *day),
    )
    larger = pl.col("size") == pl.col("size").max().over("date")
    both = both.with_columns(larger=larger, shared=pl.col("ball").is_duplicated())
    repeated = pl.col("shared").filter(~pl.col("larger"), measured).mean().over("date") > 0.9
    pooled = both.filter(pl.col("larger") | ~pl.col("shared") & ~repeated.fill_null(True))
    # A ball that one copy has without its measurements is not a second ball.
    place = pl.int_range(pl.len()).over(day, order_by=~measured)
    kept = measured | (place < pl.col("most").max().over(day))
    return pooled.filter(kept).select(old.columns)
