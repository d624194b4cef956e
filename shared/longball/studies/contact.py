"""Tracked balls in play, and ball models: the chance of a home run given angle and speed."""

from collections.abc import Sequence
from typing import Final

import polars as pl

from longball.gam import ThinPlate
from longball.history.store import History
from longball.studies.plays import BATTED, FIRST_STATCAST_SEASON, HOMERED, Need, regular_plays

BALL_MODEL: Final = (ThinPlate("launch_angle_deg", "launch_speed_mph"),)
FEWEST_HOME_RUNS: Final = 100  # for a ball model

# One impossible reading would bend the whole surface.
_TRACKED: Final = (
    pl.col("launch_speed_mph").is_not_null()  # lets the reader skip whole seasons
    & BATTED
    & pl.col("launch_angle_deg").is_between(-90, 90)
    & pl.col("launch_speed_mph").is_between(1, 130)
)
TRACKING: Final = Need("Statcast launch speeds and angles", _TRACKED, FIRST_STATCAST_SEASON)

_Z_90: Final = 1.645


def modelled_seasons(history: History) -> dict[int, int]:
    """The seasons with enough tracked home runs for a ball model, and their tracked balls."""
    counts = pl.concat(
        rows.filter(_TRACKED).group_by("season").agg(pl.len(), home_runs=HOMERED.sum())
        for rows in (regular_plays(history), history.launch_only())
    )
    enough = counts.filter(pl.col("home_runs") >= FEWEST_HOME_RUNS)
    return dict(enough.group_by("season").agg(pl.col("len").max()).sort("season").collect().rows())


def tracked_balls(history: History, seasons: Sequence[int]) -> pl.DataFrame:
    """Balls with a speed and an angle. A season held mostly without ids has null ids."""
    shared = ("season", "date", "launch_angle_deg", "launch_speed_mph", HOMERED.alias("homered"))
    venues = history.games(seasons).select("game_id", "venue_id")
    with_ids = (
        regular_plays(history, seasons)
        .filter(_TRACKED)
        .join(venues, on="game_id", how="left", maintain_order="left")
        .select(*shared, "batter_id", "venue_id", "spray_angle_deg", "distance_ft")
        .collect()
    )
    without_ids = (
        history.launch_only()
        .filter(_TRACKED, pl.col("season").is_in(seasons))
        .select(shared)
        .collect()
    )
    fuller = (
        max(with_ids.filter(season=season), without_ids.filter(season=season), key=len)
        for season in seasons
    )
    return pl.concat([with_ids.clear(), *fuller], how="diagonal")


def predicted_totals(fitted_variance: float) -> dict[str, pl.Expr]:
    """Totals of rows with `homered` and `probability`, and a 90% interval for the prediction.

    `fitted_variance` is `chance_variance` of the rows behind the model. Their own luck is in
    every prediction, and matters as the predicted rows approach them in number.
    """
    predicted, chance = pl.col("probability").sum(), chance_variance()
    margin = _Z_90 * (chance * (1 + chance / fitted_variance)).sqrt()
    return {
        "balls": pl.len(),
        "home_runs": pl.col("homered").sum(),
        "predicted": predicted,
        "low": (predicted - margin).round().clip(0).cast(pl.Int64),
        "high": (predicted + margin).round().cast(pl.Int64),
        "residual": pl.col("homered").sum() - predicted,
    }


def chance_variance() -> pl.Expr:
    return (pl.col("probability") * (1 - pl.col("probability"))).sum()
