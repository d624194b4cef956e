"""Fits the coefficients for a season on the seasons before it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final, NamedTuple

import numpy as np

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame import regression
from longball.pregame.fitted import factors, terms
from longball.pregame.fitted.climate import air_in
from longball.pregame.fitted.evidence import SLOT_PA, Evidence, pitcher_batting
from longball.pregame.model import Coefficients, Model, Terms, model_for
from longball.pregame.ratings import bundled_openings
from longball.pregame.regression import Family, Sample
from longball.pregame.seasons import WARM_UP_SEASONS, Archive, Season, seasons_in_turn
from longball.pregame.slates import Slate, slates
from longball.pregame.starts.terms import start_terms

Report = Callable[[str, int, int], None]

TRAINING_SEASONS: Final = 14
# Seasons used, the weight kept for each year back, and the ridge penalty. How teams use their
# benches changes faster than what makes a home run.
_SETTINGS: Final = {
    "home_runs": (TRAINING_SEASONS, 0.9, 20.0),
    "plate_appearances": (4, 0.5, 1.0),
    "starts": (4, 0.5, 3.0),
}
_BEYOND_DOUBT: Final = frozenset(
    {
        *("constant", "power.hr", "starter.hr", "starter.ground", "bullpen.hr", "park.hr"),
        *("park.side", "park.warmth", "park.wind", "league.recent", "temperature.warmth"),
        *("wind.out", "league.time_of_year", "platoon.both_left", "platoon.both_right"),
    }
)


class Samples(NamedTuple):
    """One season's cases, each with the terms that its morning's ratings gave."""

    home_runs: Sample
    plate_appearances: Sample
    starts: Sample


def train(history: History, seasons: Sequence[int], report: Report | None = None) -> list[Model]:
    """A set of coefficients for each of `seasons`, in a history that may be short.

    The bundled set stands in for whatever training seasons the history lacks.
    """
    archive = Archive(history)
    first, last = min(seasons) - TRAINING_SEASONS, max(seasons) - 1
    held = [year for year in archive.history.seasons() if first <= year <= last]
    if not held or held[0] >= min(seasons):
        raise LongballError(
            f"The history has none of the {TRAINING_SEASONS} seasons before {min(seasons)} to "
            "train on. Add some with `longball data import` or `longball data sync`."
        )
    openings = bundled_openings() if archive.has_mlb_ids(held[-1]) else {}
    start = max((year for year in openings if year <= held[0]), default=held[0] - WARM_UP_SEASONS)
    samples = {}
    for season in seasons_in_turn(archive, start, held[-1], openings):
        if season.year in held and (found := season_samples(season)):
            samples[season.year] = found
        if report:
            report("Rating past seasons", season.year - start + 1, held[-1] - start + 1)
    return [fit_model(samples, year, fallback=model_for(year)) for year in seasons]


def season_samples(season: Season) -> Samples | None:
    days = [_day_samples(slate) for slate in slates(season, windows=False)]
    return Samples(*map(_joined, zip(*days, strict=True))) if days else None


def fit_model(samples: Mapping[int, Samples], season: int, fallback: Model | None = None) -> Model:
    earlier = {season - 1 - year: each for year, each in samples.items() if year < season}
    if not earlier:
        raise LongballError(f"The history has no whole games from before {season} to train on.")

    def fitted(name: str, family: Family, cases: Mapping[int, Sample]) -> Coefficients:
        seasons, kept, ridge = _SETTINGS[name]
        weights = {min(cases) + age: kept**age for age in range(seasons)}
        return _fit(family, cases, weights, ridge, getattr(fallback, name, None))

    turns = {age: each.plate_appearances for age, each in earlier.items()}
    per_turn = fitted("plate_appearances", regression.scaled_count, turns)
    scale = np.array(list(per_turn.values()))
    games = {
        age: replace(
            each.home_runs, exposure=turns[age].exposure * np.exp(turns[age].terms @ scale)
        )
        for age, each in earlier.items()
    }
    starts = {age: each.starts for age, each in earlier.items()}
    return Model(
        fitted_through=season - 1,
        home_runs=fitted("home_runs", regression.any_in_pa, games),
        plate_appearances=per_turn,
        starts=fitted("starts", regression.yes_or_no, starts),
    )


def _fit(
    family: Family,
    cases: Mapping[int, Sample],
    weights: Mapping[int, float],
    ridge: float,
    fallback: Coefficients | None,
) -> Coefficients:
    samples = [(cases[age], weight) for age, weight in weights.items() if age in cases]
    names = samples[0][0].names
    centre = np.zeros(len(names))
    penalty = np.diag([1.0 if name in _BEYOND_DOUBT else ridge for name in names])
    if fallback and len(samples) < len(weights):
        centre = np.array([fallback[name] for name in names])
        _, information = regression.score_and_information(family, samples, centre)
        held = sum(weight for _, weight in samples)
        penalty += information * (sum(weights.values()) / held - 1)
    coefficients = regression.fit(family, samples, centre, penalty)
    return dict(zip(names, coefficients.round(6).tolist(), strict=True))


def _day_samples(slate: Slate) -> Samples:
    sums, starters = slate.known.sums, slate.starters()
    starters = starters.rows(~pitcher_batting(sums, starters))
    outcomes, evidence = slate.outcomes(starters), Evidence(sums, starters)
    slot, sky = outcomes["slot"], factors.sky_over(sums, starters.venue_id, slate.day.month)
    air = air_in(sky.climate, slate.weather(starters))
    home_run_terms = {
        "constant": np.ones(len(slot)),
        **terms.matchup_terms(evidence, sky.climate, slot),
        **terms.weather_terms(sky.climate, air, sky.wind_slope),
    }
    log_rate, usual_pa = np.log(evidence.league_rate), SLOT_PA[slot]
    active = slate.active_hitters()
    return Samples(
        _sample(home_run_terms, outcomes["home_runs"] > 0, log_rate, usual_pa),
        _sample(terms.plate_appearance_terms(evidence, slot), outcomes["pa"], exposure=usual_pa),
        _sample(start_terms(slate.known.usage, sums, active), slate.outcomes(active)["slot"] > 0),
    )


def _sample(values: Terms, outcome: Any, offset: Any = 0.0, exposure: Any = 1.0) -> Sample:
    matrix = np.array(list(values.values()), np.float32).T
    columns = (np.full(len(outcome), each, np.float64) for each in (offset, exposure, outcome))
    return Sample(tuple(values), matrix, *columns)


def _joined(days: Sequence[Sample]) -> Sample:
    parts = zip(*((day.terms, day.offset, day.exposure, day.outcome) for day in days), strict=True)
    return Sample(days[0].names, *map(np.concatenate, parts))
