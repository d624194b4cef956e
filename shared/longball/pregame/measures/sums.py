"""Every measure's sums, which grow a day at a time and slowly forget."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

import numpy as np

from longball.pregame.inputs.games import FinishedGames
from longball.pregame.measures import climate, contact
from longball.pregame.measures.expectation import NewGames, is_tracked
from longball.pregame.measures.hitters import HITTERS, OFFENSES
from longball.pregame.measures.measure import EXPECTED, Statistic, Subject, Tally
from longball.pregame.measures.parks import LEAGUE, PARKS
from longball.pregame.measures.pitchers import BULLPENS, PITCHERS, WORKLOADS
from longball.pregame.measures.roles import ROLES
from longball.stats.arrays import Columns, Ints
from longball.stats.keyed import KeyedColumns, Totals

SUBJECTS: Final = (HITTERS, ROLES, PITCHERS, WORKLOADS, BULLPENS, OFFENSES, PARKS, LEAGUE)
REVISION: Final = 1
"""Raise it when the climate or the opening levels change their meaning."""
BY_PLAYER: Final = (
    *(subject.name for subject in SUBJECTS if subject.by_player),
    *("opening_hitters", "opening_pitchers"),
)

_WINTER_DAYS: Final = 75
_HALF_SEASON_DAYS: Final = 90
# October's quick hooks, set lineups and few parks would mislead the other subjects.
_RATED_IN_THE_POSTSEASON: Final = (HITTERS, PITCHERS, BULLPENS)
_ALLOWED_FOR: Final = (HITTERS, PITCHERS, PARKS)


def blank() -> Totals:
    rated = {subject.name: subject.blank() for subject in SUBJECTS}
    opening = {f"opening_{subject.name}": KeyedColumns.empty("level") for subject in _ALLOWED_FOR}
    return {**rated, **opening, "climate": climate.BLANK}


def measure_definitions() -> dict[str, str]:
    """By `subject/measure`."""
    return {
        f"{subject.name}/{name}": measure.definition
        for subject in SUBJECTS
        for name, measure in subject.measures.items()
    }


def advance(sums: Totals, finished: FinishedGames, elapsed_days: int, today: int) -> Totals:
    """Fold in games that finished by `today`, an ordinal `elapsed_days` after the last fold."""
    advanced = {**sums, **{each.name: _faded(sums, each, elapsed_days) for each in SUBJECTS}}
    for plays, subjects in (
        (finished.plays, SUBJECTS),
        (finished.postseason_plays, _RATED_IN_THE_POSTSEASON),
    ):
        if len(plays["day"]):
            games = NewGames(sums, replace(finished, plays=plays))
            for subject in subjects:
                keys, days = subject.rows(games)
                so_far = advanced[subject.name]
                advanced[subject.name] = _plus(subject, so_far, keys, today - days, games.tally)
    return advanced


def close_season(sums: Totals, season: FinishedGames, leaderboard: Columns | None) -> Totals:
    """Get ready for the next season. The leaderboard stands in for a season without Statcast."""
    closed = {subject.name: _faded(sums, subject, _WINTER_DAYS) for subject in SUBJECTS}
    if leaderboard is not None and not is_tracked(season.plays).any():
        ids, tallies = leaderboard["player_id"], contact.from_leaderboard(leaderboard)
        age_days = np.full(len(ids), _WINTER_DAYS + _HALF_SEASON_DAYS)
        closed["hitters"] = _plus(HITTERS, closed["hitters"], ids, age_days, tallies.get)
    for subject in _ALLOWED_FOR:
        keys = closed[subject.name].keys
        level = {"level": subject.of(closed, keys).rating("hr")}
        closed[f"opening_{subject.name}"] = KeyedColumns.empty("level").updated(keys, level)
    return {**sums, **closed, "climate": climate.add_season(sums["climate"], season.team_games)}


def _faded(sums: Totals, subject: Subject, days: float) -> KeyedColumns:
    kept = [0.5 ** (days / measure.half_life_days) for measure in subject.measures.values()]
    return sums[subject.name].scaled([*kept, *kept])


def _plus(
    subject: Subject,
    sums: KeyedColumns,
    keys: Ints,
    age_days: Ints,
    tally_of: Callable[[Statistic], Tally | None],
) -> KeyedColumns:
    ages = np.arange(age_days.max(initial=0) + 1)
    half_lives = {measure.half_life_days for measure in subject.measures.values()}
    kept = {days: np.exp2(-ages / days)[age_days] for days in half_lives}
    return sums.plus(
        keys,
        (
            (name + suffix, amount * kept[measure.half_life_days])
            for name, measure in subject.measures.items()
            if (tally := tally_of(measure.statistic))
            for suffix, amount in zip(("", EXPECTED), tally, strict=True)
        ),
    )
