"""The sums behind the fitted ratings, which grow a day at a time and slowly forget."""

from typing import Any, Final

import numpy as np

from longball.pregame import contact
from longball.pregame.fitted import climate
from longball.pregame.fitted.marks import Marks, PlayMarks, role_marks, workload_marks
from longball.pregame.fitted.measures import MEASURES, log_rating
from longball.pregame.records import Records, rows_of
from longball.pregame.table import Columns, Ids, Table, Tables

_WINTER_DAYS: Final = 75
_HALF_SEASON_DAYS: Final = 90
_ALLOWED_FOR: Final = ("hitters", "pitchers", "parks")


def blank() -> Tables:
    rated = {
        subject: Table.empty(*measures, *(f"{name}_due" for name in measures))
        for subject, measures in MEASURES.items()
    }
    opening = {f"opening_{subject}": Table.empty("level") for subject in _ALLOWED_FOR}
    return {**rated, **opening, "climate": climate.BLANK}


def advance(sums: Tables, records: Records, elapsed_days: int, today: int) -> Tables:
    """Fold in games that finished by `today`, an ordinal `elapsed_days` after the last fold."""
    plays, days = records.plays, records.plays["day"]
    games = rows_of(records.appearances, records.appearances["regular"])
    marks, relief = PlayMarks(sums, records), plays["pitcher_id"] != plays["starter_id"]
    pitching = marks.of_pitchers()
    in_relief = {
        name: tuple(each * relief for each in pitching[name]) for name in MEASURES["bullpens"]
    }
    additions: dict[str, tuple[Ids, Ids, Any]] = {
        "hitters": (plays["batter_id"], days, marks.of_hitters()),
        "roles": (games["batter_id"], games["day"], role_marks(games)),
        "pitchers": (plays["pitcher_id"], days, pitching),
        "workloads": workload_marks(plays),
        "bullpens": (plays["opponent_id"], days, in_relief),
        "offenses": (plays["team_id"], days, marks.unadjusted),
        "parks": (plays["venue_id"], days, marks.of_parks()),
        "league": (np.zeros_like(days), days, marks.of_league()),
    }
    return dict(sums) | {
        subject: _plus(subject, _faded(sums, subject, elapsed_days), keys, today - when, added)
        for subject, (keys, when, added) in additions.items()
    }


def close_season(sums: Tables, records: Records, leaderboard: Columns | None) -> Tables:
    """Get ready for the next season. The leaderboard stands in for a season without Statcast."""
    closed = {subject: _faded(sums, subject, _WINTER_DAYS) for subject in MEASURES}
    if leaderboard is not None and not contact.is_tracked(records.plays).any():
        marks = {
            name: (total, balls * total.sum() / max(balls.sum(), 1))
            for name, (total, balls) in contact.leaderboard_marks(leaderboard).items()
        }
        ids = leaderboard["player_id"]
        age_days = np.full(len(ids), _WINTER_DAYS + _HALF_SEASON_DAYS)
        closed["hitters"] = _plus("hitters", closed["hitters"], ids, age_days, marks)
    for subject in _ALLOWED_FOR:
        table = closed[subject]
        level = log_rating(subject, table.at(table.keys), "hr")
        closed[f"opening_{subject}"] = Table.empty("level").updated(table.keys, {"level": level})
    return {**sums, **closed, "climate": climate.add_season(sums["climate"], records.team_games)}


def _faded(sums: Tables, subject: str, days: float) -> Table:
    measures = [MEASURES[subject][name.removesuffix("_due")] for name in sums[subject].names]
    return sums[subject].scaled([0.5 ** (days / each.half_life_days) for each in measures])


def _plus(subject: str, table: Table, keys: Ids, age_days: Ids, marks: Marks) -> Table:
    measures = {name: each for name, each in MEASURES[subject].items() if each.mark in marks}
    ages = np.arange(age_days.max(initial=0) + 1)
    half_lives = {each.half_life_days for each in measures.values()}
    kept = {days: np.exp2(-ages / days)[age_days] for days in half_lives}
    return table.plus(
        keys,
        (
            (f"{name}{suffix}", amount * kept[measure.half_life_days])
            for name, measure in measures.items()
            for suffix, amount in zip(("", "_due"), marks[measure.mark], strict=True)
        ),
    )
