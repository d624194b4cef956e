"""A past day's active hitters, forecast from the schedule and the starting pitchers alone."""

import numpy as np
import polars as pl

from longball.pregame.backtest.columns import numbers
from longball.pregame.backtest.first_pitch import figures_of, probability_columns
from longball.pregame.forecast import DECIMALS
from longball.pregame.forecasters import FORECASTERS
from longball.pregame.inputs.matchups import Lineups, Weather
from longball.pregame.ratings.past_days import PastDay
from longball.pregame.starts import chance, usage
from longball.stats import scores
from longball.stats.arrays import Columns
from longball.stats.logistic import logistic
from longball.stats.scores import Dates, with_interval


def in_the_morning(day: PastDay) -> Columns:
    ratings, matchups = day.ratings, day.active_hitters()
    log_odds = chance.log_odds_of_starting(ratings.usage, ratings.sums, ratings.model, matchups)
    chances = logistic(log_odds)
    slots = chance.projected_slots(ratings.sums, matchups, chances)
    lineups = Lineups(slots, chances, np.ones(len(slots), bool))
    weather = Weather(np.nan, np.nan, day.sides["fixed_roof"][matchups.side_number])
    outcomes = day.outcomes(matchups)
    return {
        **day.identities(matchups),
        "started": outcomes["slot"] > 0,
        "homered": (outcomes["home_runs"] > 0) & (outcomes["slot"] > 0),
        "homered_at_all": outcomes["home_runs"] > 0,
        "started_last_game": usage.started_last_game(ratings.usage, matchups),
        "projected": slots > 0,
        "chance_of_starting": chances.round(DECIMALS),
        **probability_columns(figures_of(FORECASTERS, ratings, matchups, lineups, weather)),
    }


def morning_scores(dates: Dates, rows: pl.DataFrame) -> dict[str, float | None]:
    chances, started, again = numbers(rows, "chance_of_starting", "started", "started_last_game")
    probability, homered, projected = numbers(rows, "probability", "homered", "projected")
    flat_rate = np.full(len(rows), np.average(started, weights=again))
    loss, flat = (dates.mean(scores.log_loss(x, started), again) for x in (chances, flat_rate))
    return {
        "active_hitter_games": len(rows),
        "start_log_loss": float(loss[0]),
        "flat_rate": float(flat_rate[0]),
        "flat_rate_log_loss": float(flat[0]),
        **with_interval("start_skill", 1 - loss / flat),
        **with_interval("start_calibration_slope", dates.calibration_slope(chances, started)),
        "projected_nine_started": float(np.average(started, weights=projected)),
        "mean_predicted": float(probability.mean()),
        **with_interval("mean_observed", dates.mean(homered)),
        "mean_observed_with_substitutes": float(rows["homered_at_all"].to_numpy().mean()),
        **with_interval("calibration_slope", dates.calibration_slope(probability, homered)),
    }
