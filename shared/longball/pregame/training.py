"""Fits the coefficients for a season on the seasons before it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Final, NamedTuple

import numpy as np

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame.fitted import factors, terms
from longball.pregame.fitted.climate import air_in
from longball.pregame.fitted.evidence import SLOT_PA, Evidence, pitcher_batting
from longball.pregame.model import Coefficients, Model, Terms, model_for
from longball.pregame.ratings import bundled_openings
from longball.pregame.seasons import WARM_UP_SEASONS, Archive, Season, seasons_in_turn
from longball.pregame.slates import Slate, slates
from longball.pregame.starts.terms import start_terms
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
}
_STARTS_A_SEASON: Final = 30 * 162 * 9
# These effects are certain, so the ridge penalty leaves them alone.
_BEYOND_DOUBT: Final = frozenset(
    {
        *("constant", "power.hr", "starter.hr", "starter.ground", "bullpen.hr", "park.hr"),
        *("park.side", "park.warmth", "park.wind", "league.recent", "temperature.warmth"),
        *("wind.out", "league.time_of_year", "platoon.both_left", "platoon.both_right"),
    }
)


@dataclass(frozen=True, kw_only=True)
class NamedSample(Sample):
    names: tuple[str, ...]


class Samples(NamedTuple):
    """One season's cases, each with the terms that its morning's ratings gave."""

    home_runs: NamedSample
    plate_appearances: NamedSample
    starts: NamedSample


def train(history: History, seasons: Sequence[int], report: Report | None = None) -> list[Model]:
    """A set of coefficients for each of `seasons`, fitted on the seasons before it.

    In a short history, the bundled set stands in for the training seasons that are missing.
    """
    archive = Archive(history)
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
    days = [_day_samples(slate) for slate in slates(season, windows=False)]
    return Samples(*map(_joined, zip(*days, strict=True)))


def fit_model(samples: Mapping[int, Samples], season: int, fallback: Model | None = None) -> Model:
    """`samples` is by year, and has the season before this one."""
    earlier = {season - 1 - year: each for year, each in samples.items() if year < season}
    fullness = {
        age: len(each.home_runs.outcome) / _STARTS_A_SEASON for age, each in earlier.items()
    }

    def fitted(name: str, family: Family, cases: Mapping[int, NamedSample]) -> Coefficients:
        seasons, kept, ridge = _SETTINGS[name]
        weights = {age: kept**age for age in range(seasons) if age in cases}
        in_hand = sum(weight * fullness[age] for age, weight in weights.items())
        held = in_hand / sum(kept**age for age in range(seasons))
        weighted = [replace(cases[age], weight=weight) for age, weight in weights.items()]
        return _fit(family, weighted, ridge, getattr(fallback, name, None), held)

    turns = {age: each.plate_appearances for age, each in earlier.items()}
    per_turn = fitted("plate_appearances", regression.poisson, turns)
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
        home_runs=fitted("home_runs", regression.any_success, games),
        plate_appearances=per_turn,
        starts=fitted("starts", regression.binomial, starts),
    )


def _fit(
    family: Family,
    samples: list[NamedSample],
    ridge: float,
    fallback: Coefficients | None,
    held: float,
) -> Coefficients:
    """`held` is the share of a full set of training seasons that the samples amount to."""
    names = samples[0].names
    centre = np.zeros(len(names))
    penalty = np.diag([1.0 if name in _BEYOND_DOUBT else ridge for name in names])
    if fallback and held < 0.85:
        centre = np.array([fallback[name] for name in names])
        information = regression.information(family, samples, centre)
        penalty += information * (1 / held - 1)
    coefficients = regression.fit(family, samples, penalty, centre, centre)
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


def _sample(values: Terms, outcome: Any, offset: Any = 0.0, exposure: Any = 1.0) -> NamedSample:
    matrix = np.array(list(values.values()), np.float32).T
    columns = (np.full(len(outcome), each, np.float64) for each in (outcome, exposure, offset))
    return NamedSample(matrix, *columns, names=tuple(values))  # type: ignore[arg-type]


def _joined(days: Sequence[NamedSample]) -> NamedSample:
    parts = zip(*((day.terms, day.outcome, day.exposure, day.offset) for day in days), strict=True)
    return NamedSample(*map(np.concatenate, parts), names=days[0].names)  # type: ignore[arg-type]
