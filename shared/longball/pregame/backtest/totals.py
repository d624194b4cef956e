"""How well the backtest's counts of home runs matched those that were hit."""

import numpy as np
import polars as pl

from longball.pregame.backtest.columns import numbers
from longball.stats.scores import Dates, with_interval


def totals_by_season(starters: pl.DataFrame, sides: pl.DataFrame) -> pl.DataFrame:
    """Teams' home runs include their substitutes'."""
    season = pl.col("date").dt.year().alias("season")
    counted = ("expected_home_runs", "home_runs", "starter_expected_home_runs", "starter_home_runs")
    multiples = starters.group_by(season).agg(
        expected_two_or_more=pl.col("probability_two_or_more").sum(),
        two_or_more=(pl.col("home_runs") > 1).sum(),
    )
    teams = sides.group_by(season).agg(pl.col(*counted).sum())
    return teams.join(multiples, on="season").sort("season")


def totals_by_tenth(starters: pl.DataFrame, sides: pl.DataFrame) -> pl.DataFrame:
    """The mean forecast and outcome in ten equal groups, for games, pitchers and hitters."""
    games = sides.group_by("date", "game_id", maintain_order=True).agg(
        pl.col("expected_home_runs", "home_runs").sum()
    )
    hitters = starters.with_columns(two_or_more=pl.col("home_runs") > 1)
    kinds = {
        "games": (games, "expected_home_runs", "home_runs"),
        "starting pitchers": (sides, "starter_expected_home_runs", "starter_home_runs"),
        "two or more": (hitters, "probability_two_or_more", "two_or_more"),
    }
    return pl.DataFrame(
        [{"forecast": name, **tenth} for name, kind in kinds.items() for tenth in _tenths(*kind)]
    )


def _tenths(rows: pl.DataFrame, forecast: str, outcome: str) -> list[dict[str, float | None]]:
    dates, (predicted, happened) = Dates(rows["date"].to_numpy()), numbers(rows, forecast, outcome)
    tenths = predicted.argsort(kind="stable").argsort() * 10 // len(predicted) + 1
    return [
        {
            "tenth": tenth,
            "predicted": float(predicted[tenths == tenth].mean()),
            **with_interval("observed", dates.mean(happened, tenths == tenth)),
        }
        for tenth in np.unique(tenths).tolist()
    ]
