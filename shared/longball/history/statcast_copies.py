"""Make one record out of two copies of the same Statcast games, losing nothing of either."""

from typing import Final

import polars as pl

from longball.history import schema
from longball.history.overlay import filled
from longball.vocabulary import IN_PLAY

AT_BAT: Final = ["game_pk", "at_bat_number"]
_TEAMS: Final = ["away_team_id", "home_team_id"]
_FIRST_SEASON: Final = 2008  # of Savant, so a copy dated before it was misread
_OF_THE_GAME: Final = ["season", "game_type", "whole", "detail"]


def joined_copies(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """The better copy of each game, with its gaps filled from the other.

    A whole copy is better than a partial one, then the longer of two whole ones, then the one
    with more columns, then the new one.
    """
    if old.is_empty() or new.is_empty():
        return pl.concat([old, new])
    both = pl.concat([old.with_columns(copy=0), new.with_columns(copy=1)])
    both = both.with_columns(pl.col("slate").any().over("game_pk"))
    well_dated = pl.col("season") >= _FIRST_SEASON
    winners = (
        both.group_by("game_pk", "copy")
        .agg(pl.col(*_OF_THE_GAME, *_TEAMS).max(), length=pl.col("outcome").count())
        .sort(well_dated, "whole", pl.col("length") * pl.col("whole"), "detail", "copy")
        .unique("game_pk", keep="last")
    )
    best = both.join(winners, ["game_pk", "copy"], "semi").drop("copy")
    other = both.join(winners, ["game_pk", "copy"], "anti").drop("copy")
    other = other.join(winners, ["game_pk", *_TEAMS], "semi")
    # Where the copies number a game's at-bats differently, the lesser has nothing safe to add.
    pairs = other.select(*AT_BAT, "batter_id").join(best.select(*AT_BAT, "batter_id"), AT_BAT)
    clash = (pl.col("batter_id") != pl.col("batter_id_right")).mean() > 0.1
    other = other.join(pairs.filter(clash.over("game_pk")), "game_pk", "anti")
    extra = (
        other.join(best, AT_BAT, "anti")
        .drop(_OF_THE_GAME)
        .join(winners.select("game_pk", *_OF_THE_GAME), "game_pk")
        .filter(pl.col("date").dt.year() == pl.col("season"))
    )
    merged = _with_best_spray(filled(best, other, [*AT_BAT, "batter_id"]), best, other)
    in_play = pl.when(pl.col("outcome").is_in(IN_PLAY)).then(pl.col(schema.CONTACT))
    return pl.concat([merged.with_columns(in_play), extra.select(best.columns)])


def _with_best_spray(merged: pl.DataFrame, best: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """An angle from Savant's mark outranks one of unknown origin, and that one a stated one."""
    key, spray = [*AT_BAT, "batter_id"], ["spray_angle_deg", "spray_is_marked"]
    trust = pl.col("spray_is_marked").cast(pl.Float32).fill_null(0.5)
    angles = pl.concat([other.select(*key, *spray), best.select(*key, *spray)])
    chosen = angles.sort(pl.col(spray[0]).is_not_null(), trust, maintain_order=True)
    return merged.drop(spray).join(chosen.unique(key, keep="last"), key).select(merged.columns)
