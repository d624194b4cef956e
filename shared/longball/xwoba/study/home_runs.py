"""Whether as many of each outcome were expected as there were, and home runs when and where."""

from collections.abc import Mapping, Sequence
from typing import Final

import polars as pl

from longball.parks import NO_VENUE, park
from longball.xwoba.outcomes import CLASSES, HOME_RUN
from longball.xwoba.study.rolling import shares_column

# A park with fewer had only a series or two, and its ratio is mostly chance.
_FEWEST_BALLS_IN_A_PARK: Final = 1000
_HOMERED: Final = pl.col("outcome_class") == HOME_RUN


def tables(predictions: pl.DataFrame, models: Sequence[str]) -> dict[str, pl.DataFrame]:
    """Every ratio is expected over actual."""

    def ratio(model: str, kind: int = HOME_RUN) -> pl.Expr:
        expected = pl.col(shares_column(model)).arr.get(kind).cast(pl.Float64).sum()
        return expected / (pl.col("outcome_class") == kind).sum()

    def home_runs_by(**keys: pl.Expr) -> pl.DataFrame:
        ratios = {model: ratio(model) for model in models}
        groups = predictions.with_columns(**keys).group_by("season", *keys)
        return groups.agg(balls=pl.len(), home_runs=_HOMERED.sum(), **ratios).sort("season", *keys)

    months = home_runs_by(month=pl.col("date").dt.month())
    parks = home_runs_by(venue_id=pl.col("venue_id").fill_null(NO_VENUE))
    parks = parks.filter(pl.col("balls") >= _FEWEST_BALLS_IN_A_PARK)
    names = pl.Series("park", [park(venue_id).name for venue_id in parks["venue_id"]], pl.String)
    outcomes = []
    for model in models:
        overall = predictions.group_by("season").agg(
            model=pl.lit(model), **{name: ratio(model, kind) for kind, name in enumerate(CLASSES)}
        )
        by_month = months.filter(pl.col("month") >= 4).group_by("season")
        worst = by_month.agg(worst_month=pl.col(model).sort_by(pl.col(model).log().abs()).last())
        spread = parks.group_by("season").agg(park_spread=pl.col(model).log().pow(2).mean().sqrt())
        outcomes.append(overall.join(worst, "season", "left").join(spread, "season", "left"))
    cleared = pl.col("cleared_wall")
    walls = predictions.group_by("season").agg(
        home_runs=_HOMERED.sum(),
        called=(cleared & _HOMERED).sum() / _HOMERED.sum(),
        false_calls_per_100=100 * (cleared & ~_HOMERED).sum() / _HOMERED.sum(),
    )
    return {
        "outcomes": pl.concat(outcomes).sort("season", maintain_order=True),
        "months": months,
        "parks": parks.insert_column(2, names),
        "walls": walls.sort("season"),
    }


def headlines(found: Mapping[str, pl.DataFrame]) -> dict[str, float | None]:
    """Of the first model, in the last season."""
    outcomes, walls = found["outcomes"], found["walls"].row(-1, named=True)
    first = outcomes.filter(season=walls["season"]).row(0, named=True)
    return {
        "home_runs_expected_over_hit": first["home_run"],
        "worst_month": first["worst_month"],
        "park_spread": first["park_spread"],
        "home_runs_called_by_wall": walls["called"],
        "false_calls_per_100": walls["false_calls_per_100"],
    }
