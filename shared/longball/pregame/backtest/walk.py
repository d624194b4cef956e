"""Forecasts each past day from its own morning's ratings, as the live board would have."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame import forecast
from longball.pregame.backtest import baselines
from longball.pregame.fitted.factors import sky_over
from longball.pregame.forecast import DECIMALS, Lineups
from longball.pregame.formula.factors import UNCONFIRMED_FACTOR, Variant
from longball.pregame.matchups import Matchups, Weather
from longball.pregame.model import model_for
from longball.pregame.ratings import Ratings
from longball.pregame.seasons import Archive, season_of
from longball.pregame.slates import Slate, slates
from longball.pregame.starts import chance, usage
from longball.pregame.table import Columns
from longball.progress import Report

_VARIANTS: Final = {
    "formula_real_barrels": Variant(real_barrels=True),
    "formula_staff_factor": Variant(staff_factor=True),
}


@dataclass(frozen=True)
class Forecasts:
    starters: pl.DataFrame
    """Each starting hitter at first pitch, with the actual lineups and the recorded weather."""
    mornings: pl.DataFrame
    """Each active hitter when only the schedule and the starting pitchers are known."""
    notes: list[str]
    """Whatever limits what the scores mean."""


def walk_forward(
    history: History,
    seasons: Sequence[int],
    models_dir: Path | None = None,
    report: Report | None = None,
) -> Forecasts:
    """Every whole regular-season game of these seasons. No forecast sees its own day."""
    archive = Archive(history)
    if missing := sorted(set(seasons) - set(archive.history.seasons())):
        raise LongballError(
            f"The history has no games from {missing[0]}. "
            "Add them with `longball data import` or `longball data sync`."
        )
    starters, mornings, notes = [], [], []
    for year in seasons:
        model, games = model_for(year, models_dir), archive.records(year).team_games
        days = np.unique(games["official_day"][games["regular"]])
        for slate in slates(season_of(archive, year)):
            ratings = Ratings(slate.known, model)
            starters.append(_at_first_pitch(slate, ratings))
            mornings.append(_in_the_morning(slate, ratings))
            if report:
                done = int(days.searchsorted(slate.day.toordinal(), "right"))
                report(f"Forecasting {year}", done, len(days))
        if model.fitted_through >= year:
            notes.append(
                f"{year} is forecast with coefficients fitted through {model.fitted_through}, "
                f"which flatters the model. `longball train --seasons {year}` fits earlier ones."
            )
        gap = archive.unbroken_until(year)
        if len(days) and days[-1] > gap.toordinal():
            notes.append(f"{gap} is not complete, so ratings stand still for the rest of {year}.")
    if not starters:
        raise LongballError("These seasons have no whole game with earlier ratings to forecast it.")
    return Forecasts(_frame(starters), _frame(mornings), notes)


def _at_first_pitch(slate: Slate, ratings: Ratings) -> Columns:
    matchups = slate.starters()
    outcomes, weather = slate.outcomes(matchups), slate.weather(matchups)
    certain = np.ones(len(outcomes["slot"]))
    outlook = forecast.outlook(ratings, matchups, Lineups(outcomes["slot"], certain, certain))
    skies = _skies(ratings, matchups, weather)
    fitted, formula = outlook.under(skies)
    counts = ratings.knowledge.counts
    variants = {
        name: outlook.with_variant(counts, matchups, variant).under(skies)[1].probability
        for name, variant in _VARIANTS.items()
    }
    return {
        **_identities(slate, matchups),
        "homered": outcomes["home_runs"] > 0,
        "probability": fitted.probability.round(DECIMALS),
        "formula_probability": formula.probability.round(DECIMALS),
        **variants,
        "marcel": baselines.marcel(counts, matchups, outcomes["slot"]),
        "constant": certain * baselines.constant(counts),
        "slot": outcomes["slot"],
        "venue_id": matchups.venue_id,
        "bats_left": matchups.bats_left,
        "starter_left": matchups.starter_left,
        "temperature_f": weather.temperature_f,
        "closed": weather.closed,
        "weather_factor": skies.fitted_factor,
    }


def _in_the_morning(slate: Slate, ratings: Ratings) -> Columns:
    known, matchups = ratings.knowledge, slate.active_hitters()
    chances = chance.chance(
        chance.log_odds_of_starting(known.usage, known.sums, ratings.model, matchups)
    )
    slots = chance.projected_slots(known.sums, matchups, chances)
    lineups = Lineups(slots, chances, np.full(len(slots), UNCONFIRMED_FACTOR))
    weather = Weather(np.nan, np.nan, slate.sides["fixed_roof"][matchups.side_number])
    outlook = forecast.outlook(ratings, matchups, lineups)
    fitted, formula = outlook.under(_skies(ratings, matchups, weather))
    outcomes = slate.outcomes(matchups)
    return {
        **_identities(slate, matchups),
        "started": outcomes["slot"] > 0,
        "homered": (outcomes["home_runs"] > 0) & (outcomes["slot"] > 0),
        "homered_at_all": outcomes["home_runs"] > 0,
        "started_last_game": usage.started_last_game(known.usage, matchups),
        "projected": slots > 0,
        "chance_of_starting": chances.round(DECIMALS),
        "probability": fitted.probability.round(DECIMALS),
        "formula_probability": formula.probability.round(DECIMALS),
    }


def _skies(ratings: Ratings, matchups: Matchups, weather: Weather) -> forecast.Skies:
    sky = sky_over(ratings.knowledge.sums, matchups.venue_id, matchups.day.month)
    return forecast.skies(ratings, sky, weather)


def _identities(slate: Slate, matchups: Matchups) -> dict[str, Any]:
    return {
        "date": np.full(len(matchups.batter_id), slate.day, "datetime64[D]"),
        "game_id": slate.sides["game_id"][matchups.side_number].astype(str),
        "batter_id": matchups.batter_id,
    }


def _frame(days: list[Columns]) -> pl.DataFrame:
    columns = {name: np.concatenate([day[name] for day in days]) for name in days[0]}
    return pl.DataFrame(columns, nan_to_null=True)
