"""The postseason's scores. They stand apart, since its games are few and unlike the rest."""

import polars as pl

from longball.pregame.backtest.columns import numbers
from longball.stats import scores
from longball.stats.scores import Dates, with_interval


def postseason_scores(starters: pl.DataFrame, mornings: pl.DataFrame) -> dict[str, float | None]:
    """The chance of starting is scored over everyone on the morning's board."""
    probability, homered, constant = numbers(starters, "probability", "homered", "constant")
    chances, started = numbers(mornings, "chance_of_starting", "started")
    dates, morning_dates = (Dates(each["date"].to_numpy()) for each in (starters, mornings))
    return {
        "games": starters["game_id"].n_unique(),
        "starter_games": len(starters),
        "expected_to_homer": float(probability.sum()),
        "homered": int(homered.sum()),
        **scores.score(dates, probability, homered, constant),
        **with_interval("start_log_loss", morning_dates.mean(scores.log_loss(chances, started))),
    }
