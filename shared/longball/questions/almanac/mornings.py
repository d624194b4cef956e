"""A season walked a day at a time: how talent moved, and what was forecast for each start."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import Final

import polars as pl

from longball.pregame.backtest.first_pitch import at_first_pitch
from longball.pregame.coefficients import Model
from longball.pregame.ratings import Ratings
from longball.pregame.ratings.past_days import PastDay, past_days
from longball.pregame.ratings.seasons import Season
from longball.questions.almanac.lines import ID_OF_ROLE
from longball.questions.almanac.talent import talent_of

MORNINGS: Final = pl.Schema(
    {
        "role": pl.String(),
        "player_id": pl.Int64(),
        "date": pl.Date(),
        # A row has either these two, for his talent,
        "index": pl.Float64(),
        "home_runs_per_600": pl.Float64(),
        # or these, for a start.
        "game_id": pl.String(),
        "opponent_id": pl.Int64(),
        "probability": pl.Float64(),
        "expected_home_runs": pl.Float64(),
        "home_runs": pl.Int64(),
    }
)
_DAYS_APART: Final = 7


def trend_points(ratings: Ratings) -> Iterator[pl.DataFrame]:
    for role in ID_OF_ROLE:
        talent = talent_of(ratings, role).filter("active")
        yield talent.select("role", "player_id", "index", "home_runs_per_600", date="through")


def walk(season: Season, model: Model) -> Iterator[pl.DataFrame]:
    """Coefficients that have seen the season may rate it, but what they gave is no forecast."""
    last_point = date(season.year, 1, 1)
    for past in past_days(season, windows=False):
        if past.postseason:
            break
        day = replace(past, ratings=replace(past.ratings, model=model))
        if (day.ratings.through - last_point).days >= _DAYS_APART:
            last_point = day.ratings.through
            yield from trend_points(day.ratings)
        if model.fitted_through < season.year:
            yield from _starts(day)


def _starts(day: PastDay) -> Iterator[pl.DataFrame]:
    hitters, sides = at_first_pitch(day)
    shared = ("date", "game_id", "probability", "expected_home_runs", "home_runs")
    yield pl.DataFrame(
        {
            "player_id": hitters["batter_id"],
            "opponent_id": day.starters().opponent_id,
            **{name: hitters[name] for name in shared},
        }
    ).with_columns(role=pl.lit("hitter"))
    yield pl.DataFrame(
        {
            "player_id": day.sides["starter_id"],
            "opponent_id": sides["team_id"],
            "date": sides["date"],
            "game_id": sides["game_id"],
            "expected_home_runs": sides["starter_expected_home_runs"],
            "home_runs": sides["starter_home_runs"],
        }
    ).with_columns(role=pl.lit("pitcher"))
