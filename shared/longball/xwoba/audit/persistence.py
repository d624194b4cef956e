"""Whether a hitter who beat his xwOBA one year beats it the next, and how much traits explain."""

from typing import Any, Final

import numpy as np
import polars as pl

from longball.flight.environment import SHIFT_BAN_SEASON
from longball.stats.arrays import Floats
from longball.xwoba.audit.players import BUILD, CONTRASTS, MIN_BALLS, MODELS, SPEED
from longball.xwoba.audit.statistics import design, interval, least_squares, resampled_sums

MIN_PAIRS: Final = 20
ALL_TRAITS: Final = "all traits"
# The fewest balls in each season, and the first seasons of the pairs to leave out.
_SAMPLES: Final[dict[str, tuple[int, list[int]]]] = {
    "primary": (MIN_BALLS, []),
    "50 balls": (50, []),
    "150 balls": (150, []),
    "without 2020": (MIN_BALLS, [2019, 2020]),
    "without the shift ban": (MIN_BALLS, [SHIFT_BAN_SEASON - 1]),
}
_TRAIT_SETS: Final = {
    "sprint speed": (SPEED,),
    "age, height, weight": BUILD,
    ALL_TRAITS: (SPEED, *BUILD),
}


def adjacent_pairs(seasons: pl.DataFrame) -> pl.DataFrame:
    """Residuals centred within season, beside the next season's under the suffix `_next`."""
    centred = _centred(seasons).select("batter_id", "season", "balls", *MODELS)
    following = centred.with_columns(pl.col("season") - 1)
    pairs = centred.join(following, on=["batter_id", "season"], suffix="_next")
    # The harmonic mean, as a pair is only as telling as its shorter season allows.
    weight = 2 / (1 / pl.col("balls") + 1 / pl.col("balls_next"))
    return pairs.with_columns(weight=weight).sort("batter_id", "season")


def persistence(seasons: pl.DataFrame) -> pl.DataFrame:
    """Each sample's correlation for each model and for their difference, with intervals."""
    rows: list[dict[str, Any]] = []
    for sample, (min_balls, left_out) in _SAMPLES.items():
        pairs = adjacent_pairs(seasons.filter(pl.col("balls") >= min_balls))
        pairs = pairs.filter(~pl.col("season").is_in(left_out))
        if pairs.height < MIN_PAIRS:
            continue
        moments = _moments(pairs)
        observed = _correlation(moments.sum(axis=0))
        replicates = _correlation(resampled_sums(pairs["batter_id"], moments))
        for model, contrast in CONTRASTS.items():
            estimate = {"pairs": pairs.height, "correlation": observed @ contrast}
            rows.append(
                {"sample": sample, "model": model} | estimate | interval(replicates @ contrast)
            )
    return pl.DataFrame(rows)


def explained(complete: pl.DataFrame) -> pl.DataFrame:
    """Persistence before and after taking out each set of traits, on one shared sample."""
    pairs, centred = adjacent_pairs(complete), _centred(complete)
    if pairs.height < MIN_PAIRS:
        return pl.DataFrame()
    raw = _correlation(_moments(pairs).sum(axis=0))
    residuals, tables = centred.select(MODELS).to_numpy(), []
    for name, traits in _TRAIT_SETS.items():
        terms = design(centred, traits)
        left = residuals - terms @ least_squares(terms, residuals, centred["balls"].to_numpy())
        remainder = adjacent_pairs(centred.with_columns(pl.DataFrame(left, MODELS, orient="row")))
        after = _correlation(_moments(remainder).sum(axis=0))
        figures = {"raw": raw, "residualised": after, "reduction_pct": 100 * (raw - after) / raw}
        tables.append(
            pl.DataFrame({"traits": name, "model": MODELS, "pairs": pairs.height, **figures})
        )
    return pl.concat(tables)


def _centred(seasons: pl.DataFrame) -> pl.DataFrame:
    residuals, balls = pl.col(MODELS), pl.col("balls")
    return seasons.with_columns(
        residuals - ((residuals * balls).sum() / balls.sum()).over("season")
    )


def _moments(pairs: pl.DataFrame) -> Floats:
    """Pairs by models by the six weighted terms whose sums give a correlation."""
    first = pairs.select(MODELS).to_numpy()
    second = pairs.select(f"{model}_next" for model in MODELS).to_numpy()
    terms = np.ones_like(first), first, second, first * first, second * second, first * second
    return np.asarray(np.stack(terms, axis=-1) * pairs["weight"].to_numpy()[:, None, None])


def _correlation(sums: Floats) -> Floats:
    _, x, y, xx, yy, xy = np.moveaxis(sums / sums[..., :1], -1, 0)
    return np.asarray((xy - x * y) / np.sqrt((xx - x * x) * (yy - y * y)))
