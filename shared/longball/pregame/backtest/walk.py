"""Forecasts each past day from its own morning's ratings, as the live board would have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from longball.arguments import PathLike, SeasonsLike, as_seasons
from longball.errors import LongballError
from longball.flight.walls import Walls
from longball.history.store import History
from longball.pregame.backtest.first_pitch import at_first_pitch
from longball.pregame.backtest.mornings import in_the_morning
from longball.pregame.coefficients import Model, model_for
from longball.pregame.inputs.archive import Archive
from longball.pregame.measures.sums import measure_definitions
from longball.pregame.ratings.past_days import past_days
from longball.pregame.ratings.seasons import season_of
from longball.progress import Report
from longball.stats.arrays import Columns

_Day = tuple[Columns, Columns, Columns]


@dataclass(frozen=True)
class Forecasts:
    starters: pl.DataFrame
    """Each starting hitter at first pitch, with the actual lineups and the recorded weather."""
    mornings: pl.DataFrame
    """Each active hitter when only the schedule and the starting pitchers are known."""
    sides: pl.DataFrame
    """Each side of each game at first pitch: its home runs, and those off the opposing starter."""
    notes: list[str]
    """Whatever limits what the scores mean."""
    postseason: "Forecasts | None" = None
    """The same for the postseason, if the history has its games."""


def walk_forward(
    history: History,
    seasons: SeasonsLike,
    models_dir: PathLike | None = None,
    report: Report | None = None,
    *,
    walls: Walls | None = None,
) -> Forecasts:
    """Every whole game of these seasons. No forecast sees its own day."""
    archive, seasons = Archive(history, walls), as_seasons(seasons)
    if missing := sorted(set(seasons) - set(archive.history.seasons())):
        raise LongballError(
            f"The history has no games from {missing[0]}. "
            "Add them with `longball data import` or `longball data sync`."
        )
    regular: list[_Day] = []
    postseason: list[_Day] = []
    notes = []
    for year in seasons:
        model, games = model_for(year, models_dir), archive.games(year).team_games
        days = np.unique(games["official_day"])
        for past in past_days(season_of(archive, year)):
            day = replace(past, ratings=replace(past.ratings, model=model))
            (postseason if day.postseason else regular).append(
                (*at_first_pitch(day), in_the_morning(day))
            )
            if report:
                done = int(days.searchsorted(day.day.toordinal(), "right"))
                report(f"Forecasting {year}", done, len(days))
        notes += _notes_on(model, year)
        gap = archive.unbroken_until(year)
        if len(days) and days[-1] > gap.toordinal():
            notes.append(f"{gap} is not complete, so ratings stand still for the rest of {year}.")
    if not regular:
        raise LongballError("These seasons have no whole game with earlier ratings to forecast it.")
    apart = _joined(postseason) if postseason else None
    return replace(_joined(regular), notes=notes, postseason=apart)


def _joined(days: list[_Day]) -> Forecasts:
    starters, sides, mornings = map(_frame, zip(*days, strict=True))
    return Forecasts(starters, mornings, sides, notes=[])


def _notes_on(model: Model, year: int) -> list[str]:
    notes, remedy = [], f"`longball train --seasons {year}`"
    if model.fitted_through >= year:
        notes.append(
            f"{year} is forecast with coefficients fitted through {model.fitted_through}, "
            f"which flatters the model. {remedy} fits earlier ones."
        )
    if model.missing_terms() or model.measures != measure_definitions():
        notes.append(
            f"The coefficients for {year} were fitted with other terms or measures than this "
            f"Longball has, and a term that they lack counts for nothing. {remedy} refits them."
        )
    return notes


def _frame(days: Sequence[Columns]) -> pl.DataFrame:
    columns = {name: np.concatenate([day[name] for day in days]) for name in days[0]}
    return pl.DataFrame(columns, nan_to_null=True)
