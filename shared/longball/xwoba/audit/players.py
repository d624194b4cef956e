"""Each hitter's season of residuals, and the traits that the model was never shown."""

from typing import Final

import polars as pl

from longball.history.store import History
from longball.run_values import woba_scale
from longball.studies import lahman
from longball.xwoba.evaluation import matched_balls
from longball.xwoba.features.contacts import batters_of
from longball.xwoba.outcomes import CLASSES, VALUES
from longball.xwoba.panel import Panel
from longball.xwoba.study.rolling import FAIR, STATCAST, shares_column

MODELS: Final = (FAIR, STATCAST)
CONTRASTS: Final = {FAIR: (1, 0), STATCAST: (0, 1), f"{FAIR} minus {STATCAST}": (1, -1)}
MIN_BALLS: Final = 100
SPEED: Final = "sprint_speed"
BUILD: Final = ("age", "height_in", "weight_lb")
SCALAR: Final = "scalar calibration"


def player_seasons(panel: Panel, history: History) -> pl.DataFrame:
    """A row per `batter_id` and `season`, with his matched `balls` and his traits.

    Mean residuals, actual minus expected, are under each model's name, each class's name (of
    FAIR's probability) and `SCALAR` (what FAIR's probabilities imply, minus its xwOBA).
    """
    balls = matched_balls(panel.predictions)
    shares = [
        pl.col(shares_column(FAIR)).arr.get(outcome).cast(pl.Float64)
        for outcome in range(len(CLASSES))
    ]
    implied = pl.sum_horizontal(share * value for share, value in zip(shares, VALUES, strict=True))
    residuals = {model: pl.col("woba") - pl.col(model) for model in MODELS}
    for outcome, name in enumerate(CLASSES):
        residuals[name] = (pl.col("outcome_class") == outcome).cast(pl.Float64) - shares[outcome]
    residuals[SCALAR] = implied - pl.col(FAIR)
    seasons = (
        balls.with_columns(batters_of(history, balls), **residuals)
        .group_by("batter_id", "season")
        .agg(pl.col(list(residuals)).mean(), balls=pl.len().cast(pl.Int64))
    )
    scales = {season: woba_scale(history, season) for season in seasons["season"].unique()}
    speeds = history.leaderboard("sprint_speed").select("season", SPEED, batter_id="player_id")
    builds = lahman.people().select("bbref_id", "height_in", "weight_lb").unique("bbref_id")
    people = history.players().select("name", "birth_date", "bbref_id", batter_id="player_id")
    age_days = (pl.date("season", 6, 30) - pl.col("birth_date")).dt.total_days()
    return (
        seasons.join(speeds, on=["batter_id", "season"], how="left")
        .join(people.join(builds, on="bbref_id", how="left"), on="batter_id", how="left")
        .with_columns(
            age=age_days / 365.25,
            woba_scale=pl.col("season").replace_strict(scales, return_dtype=pl.Float64),
        )
        .select("batter_id", "name", "season", "balls", *residuals, SPEED, *BUILD, "woba_scale")
        .sort("batter_id", "season")
    )


def complete_cases(seasons: pl.DataFrame) -> pl.DataFrame:
    return seasons.filter(pl.col("balls") >= MIN_BALLS).drop_nulls([SPEED, *BUILD])
