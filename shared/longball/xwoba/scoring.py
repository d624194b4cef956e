"""Scoring one game's balls as they are hit."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from longball.conditions import Conditions
from longball.flight.environment import Game
from longball.parks import home_venue_id
from longball.teams import TEAMS
from longball.xwoba.barrels import is_barrel
from longball.xwoba.features import Balls
from longball.xwoba.inputs import INPUTS, PARK, Matrix
from longball.xwoba.kernels import BLOCK_ROWS
from longball.xwoba.outcomes import HOME_RUN, PROBABILITIES
from longball.xwoba.release import Release
from longball.xwoba.season_map import SeasonMap
from longball.xwoba.temperature import softmax

if TYPE_CHECKING:
    from longball.events.models import BattedBall
    from longball.history.store import History

__all__ = ["SeasonMap", "fit_season_map", "score_balls", "warm_up"]

UNSCORED: Final = dict.fromkeys((*PROBABILITIES, "xwoba", "barrel", "home_run_parks"))
_measurements: Final = attrgetter("launch_speed_mph", "launch_angle_deg", "spray_angle_deg")
# A ball less likely than this to leave its own park is likely to leave none, so most balls
# are spared the other twenty-nine.
FAINTEST_HOME_RUN: Final = 0.002


def score_balls(
    release: Release,
    balls: Sequence["BattedBall"],
    *,
    game_date: date,
    venue_id: int | None,
    conditions: Conditions,
    season_map: SeasonMap | None = None,
) -> list[dict[str, Any]]:
    """For each ball: five probabilities, `xwoba`, `barrel` and `home_run_parks`.

    All are None for a ball without speed, angle or spray. `home_run_parks` counts the season's
    thirty parks in which, given this game's weather and roof, it would more likely than not have
    been a home run. A `season_map` for another release or season, or one that has seen this day,
    is ignored.
    """
    tracked = [ball for ball in balls if _is_tracked(ball)]
    if not tracked:
        return [dict(UNSCORED) for _ in balls]
    speed_mph, angle_deg, spray_deg = np.array([_measurements(ball) for ball in tracked], float).T
    infield = [ball.infield_alignment for ball in tracked]
    outfield = [ball.outfield_alignment for ball in tracked]
    game, in_it = Game(game_date, venue_id, conditions), np.zeros(len(tracked), np.intp)
    inputs = release.encoder.encode(
        Balls(speed_mph, angle_deg, spray_deg, infield, outfield, in_it, [game])
    )
    probabilities, xwoba = release.scores(inputs)
    if season_map and season_map.applies(release.release_id, game_date):
        xwoba = season_map.scalar_map(xwoba)
    parks = [
        home_run_parks(release, row, game_date.year) if chance >= FAINTEST_HOME_RUN else 0
        for row, chance in zip(inputs, probabilities[:, HOME_RUN], strict=True)
    ]
    barrels = is_barrel(speed_mph, angle_deg).tolist()
    scores = zip(*probabilities.T.tolist(), xwoba.tolist(), barrels, parks, strict=True)
    return [
        dict(zip(UNSCORED, next(scores), strict=True)) if _is_tracked(ball) else dict(UNSCORED)
        for ball in balls
    ]


def _is_tracked(ball: "BattedBall") -> bool:
    return None not in _measurements(ball)


def home_run_parks(release: Release, inputs: Matrix, season: int) -> int:
    margins = release.forest.margins_by_category(inputs, PARK, _park_codes(release, season))
    return int((softmax(margins, release.calibration.temperature)[:, HOME_RUN] > 0.5).sum())


@lru_cache(maxsize=8)
def _park_codes(release: Release, season: int) -> Matrix:
    homes = (home_venue_id(team.team_id, season) for team in TEAMS)
    return np.array([release.encoder.park_code(venue_id) for venue_id in homes], np.float32)


def warm_up(release: Release) -> None:
    """Load or compile all that scoring runs, so that no first ball or file waits for it."""
    inputs = np.zeros((BLOCK_ROWS, len(INPUTS)), np.float32)
    release.scores(inputs)
    release.scores(inputs[:1])
    home_run_parks(release, inputs[0], release.tuning_season)


def fit_season_map(release: Release, history: "History", through: date) -> SeasonMap | None:
    """The map for the days after `through`, or None while the release's own map serves."""
    from longball.xwoba.schedule import season_schedule  # live scoring does without polars

    schedule = season_schedule(release, history, through.year)
    scalar_map = schedule and schedule.map_through(through)
    return SeasonMap(release.release_id, through, scalar_map) if scalar_map else None
