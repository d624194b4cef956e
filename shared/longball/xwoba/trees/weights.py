"""Training weights that stop the busiest hitters from defining what contact is worth."""

from typing import Final

import polars as pl

from longball.stats.arrays import Floats

# Full balance, a power of 1, throws away 38% of the effective sample; this throws away 7%.
BALANCE_POWER: Final = 1 / 3
FACTOR_RANGE: Final = (1 / 3, 3.0)


def balanced_weights(seasons: pl.Series, batter_ids: pl.Series) -> Floats:
    """A weight per ball, lower the more balls its hitter had that season; each season averages 1.

    Only these numbers leave here, so the learner never meets a player.
    """
    mean_balls = (pl.len() / pl.col("batter").n_unique()).over("season")
    own_balls = pl.len().over("season", "batter")
    factor = pl.col("factor")
    return (
        pl.DataFrame({"season": seasons, "batter": batter_ids})
        .with_columns(factor=((mean_balls / own_balls) ** BALANCE_POWER).clip(*FACTOR_RANGE))
        .select(factor / factor.mean().over("season"))
        .to_series()
        .to_numpy()
    )
