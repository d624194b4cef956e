"""Fits the coefficients for a season on the seasons before it."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

import numpy as np

from longball.arguments import SeasonsLike, as_seasons
from longball.errors import LongballError
from longball.history.store import History
from longball.pregame.cases import Cases
from longball.pregame.coefficients import Coefficients, Model, model_for
from longball.pregame.fitted.cases import starters_cases
from longball.pregame.inputs.archive import Archive
from longball.pregame.measures.sums import measure_definitions
from longball.pregame.ratings.bundled import bundled_openings
from longball.pregame.ratings.past_days import past_days
from longball.pregame.ratings.seasons import WARM_UP_SEASONS, Season, seasons_in_turn
from longball.pregame.starts.cases import starting_cases
from longball.progress import Report
from longball.stats import regression
from longball.stats.regression import Family, Sample

TRAINING_SEASONS: Final = 14
# Seasons used, the weight kept for each year back, and the ridge penalty. How teams use their
# benches changes faster than what makes a home run.
_SETTINGS: Final = {
    "home_runs": (TRAINING_SEASONS, 0.9, 20.0),
    "plate_appearances": (4, 0.5, 1.0),
    "starts": (4, 0.5, 3.0),
    "rostered_starts": (4, 0.5, 3.0),
    "postseason_starts": (8, 0.85, 1.0),
}
_STARTS_A_SEASON: Final = 30 * 162 * 9
# These effects are certain, so the ridge penalty leaves them alone.
_BEYOND_DOUBT: Final = (
    "constant", "power.hr", "starter.hr", "starter.ground", "bullpen.hr", "park.hr", "park.side",
    "park.warmth", "park.wind", "league.recent", "league.time_of_year", "temperature.warmth",
    "wind.out", "wind.forecast", "platoon.both_left", "platoon.both_right",
)  # fmt: skip
# Physics puts these coefficients at 1, and few games bear on them, so that is where they are held.
_PHYSICAL_RIDGE: Final = {"park.walls": 100.0, "park.carry": 4.0}


class Samples(NamedTuple):
    """One season's cases, each with the terms that its morning's ratings gave."""

    home_runs: Cases
    plate_appearances: Cases
    starts: Cases
    rostered_starts: Cases
    postseason_starts: Cases | None


def train(history: History, seasons: SeasonsLike, report: Report | None = None) -> list[Model]:
    """A set of coefficients for each of `seasons`, fitted on the seasons before it.

    In a short history, the bundled set stands in for the training seasons that are missing.
    """
    archive, seasons = Archive(history), as_seasons(seasons)
    if not seasons:
        raise LongballError("Name at least one season to train for.")
    begun = archive.begun_seasons()
    openings = bundled_openings() if archive.has_mlb_ids(begun[-1]) else {}
    # In a history's first season every player looks like a rookie, unless the bundle knows him.
    usable = [year for year in begun if year - 1 in begun or year in openings]
    for year in seasons:
        if year - 1 not in usable:
            needed = f"{year - 1}" if year - 1 in openings else f"{year - 2} and {year - 1}"
            raise LongballError(
                f"Training for {year} needs {needed} in the history, from opening day on. "
                "Add seasons with `longball data import` or `longball data sync`."
            )
    wanted = [year for year in usable if min(seasons) - TRAINING_SEASONS <= year < max(seasons)]
    first = wanted[0] if wanted[0] in openings else wanted[0] - WARM_UP_SEASONS
    samples = {}
    for season in seasons_in_turn(archive, first, wanted[-1], openings):
        if season.year in wanted:
            samples[season.year] = season_samples(season)
        if report:
            report("Rating past seasons", season.year - first + 1, wanted[-1] - first + 1)
    bundled = {year: model_for(year) for year in seasons}
    return [
        fit_model(samples, year, model if model.fitted_through < year else None)
        for year, model in bundled.items()
    ]


def season_samples(season: Season) -> Samples:
    regular, postseason = [], []
    for day in past_days(season, windows=False):
        if day.postseason:
            postseason.append(starting_cases(day))
        else:
            with_rosters = starting_cases(day, rostered=True)
            regular.append((*starters_cases(day), starting_cases(day), with_rosters))
    home_runs, turns, starts, rostered = map(Cases.joined, zip(*regular, strict=True))
    return Samples(
        home_runs, turns, starts, rostered, Cases.joined(postseason) if postseason else None
    )


def fit_model(samples: Mapping[int, Samples], season: int, fallback: Model | None = None) -> Model:
    """`samples` is by year, and has the season before this one."""
    earlier = {season - 1 - year: each for year, each in samples.items() if year < season}
    fullness = {
        age: len(each.home_runs.outcome) / _STARTS_A_SEASON for age, each in earlier.items()
    }

    def fitted(name: str, family: Family, cases: Mapping[int, Cases]) -> Coefficients:
        seasons, kept, ridge = _SETTINGS[name]
        weights = {age: kept**age for age in range(seasons) if age in cases}
        in_hand = sum(weight * fullness[age] for age, weight in weights.items())
        held = in_hand / sum(kept**age for age in range(seasons))
        weighted = [Sample(*cases[age][1:], weight) for age, weight in weights.items()]
        return _fit(
            family, cases[min(weights)].names, weighted, ridge, getattr(fallback, name, None), held
        )

    turns = {age: each.plate_appearances for age, each in earlier.items()}
    per_turn = fitted("plate_appearances", regression.poisson, turns)
    scale = np.array(list(per_turn.values()))
    games = {
        age: each.home_runs._replace(
            exposure=turns[age].exposure * np.exp(turns[age].terms @ scale)
        )
        for age, each in earlier.items()
    }
    starts = {age: each.starts for age, each in earlier.items()}
    rostered = {age: each.rostered_starts for age, each in earlier.items()}
    octobers = {
        age: each.postseason_starts
        for age, each in earlier.items()
        if each.postseason_starts and age < _SETTINGS["postseason_starts"][0]
    }
    return Model(
        fitted_through=season - 1,
        home_runs=fitted("home_runs", regression.any_success, games),
        plate_appearances=per_turn,
        starts=fitted("starts", regression.binomial, starts),
        rostered_starts=fitted("rostered_starts", regression.binomial, rostered),
        postseason_starts=fitted("postseason_starts", regression.binomial, octobers)
        if octobers
        else model_for(season).postseason_starts,
        measures=measure_definitions(),
    )


def _fit(
    family: Family,
    names: Sequence[str],
    samples: list[Sample],
    ridge: float,
    fallback: Coefficients | None,
    held: float,
) -> Coefficients:
    """`held` is the share of a full set of training seasons that the samples amount to."""
    centre = np.array([name in _PHYSICAL_RIDGE for name in names], np.float64)
    ridges = dict.fromkeys(_BEYOND_DOUBT, 1.0) | _PHYSICAL_RIDGE
    penalty = np.diag([ridges.get(name, ridge) for name in names])
    if fallback and held < 0.85:
        centre = np.array([fallback.get(name, 0.0) for name in names])
        # The missing seasons said nothing of a term that the fallback lacks.
        known = np.array([name in fallback for name in names])
        information = regression.information(family, samples, centre) * np.outer(known, known)
        penalty += information * (1 / held - 1)
    elif fallback:
        # A history without forecast winds, say, cannot tell what they are worth.
        unseen = ~np.any([sample.terms.any(axis=0) for sample in samples], axis=0)
        centre = np.where(unseen, [fallback.get(name, 0.0) for name in names], centre)
    coefficients = regression.fit(family, samples, penalty, centre, centre)
    return dict(zip(names, coefficients.round(6).tolist(), strict=True))
