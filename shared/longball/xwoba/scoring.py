"""Scoring one game's balls as they are hit."""

import math
from collections.abc import Sequence
from datetime import date
from operator import attrgetter
from typing import TYPE_CHECKING, Final, cast

import numpy as np

from longball.arguments import DateLike, as_date, expect, shown
from longball.conditions import Conditions
from longball.documents.contacts import ContactScore
from longball.errors import LongballError
from longball.flight.environment import Game
from longball.flight.leaving import Flight, league_outfields, park_names, parks_left
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls
from longball.parks import NO_VENUE, Park
from longball.xwoba.barrels import is_barrel
from longball.xwoba.features.encoder import Balls, rounded_spray
from longball.xwoba.features.flight import shown_carry_ft
from longball.xwoba.features.scenes import Scenes
from longball.xwoba.outcomes import PROBABILITIES
from longball.xwoba.release import Release
from longball.xwoba.scorer import score
from longball.xwoba.season_state import SeasonState
from longball.xwoba.trees.shape import BLOCK_ROWS

if TYPE_CHECKING:
    from longball.events.models import BattedBall

_FIELDS: Final = (*PROBABILITIES, "xwoba", "barrel", "carry_ft")
_UNSCORED: Final = dict.fromkeys((*_FIELDS, "home_run_parks", "parks", "park_names"))
_measurements: Final = attrgetter("launch_speed_mph", "launch_angle_deg", "spray_angle_deg")
_alignment: Final = attrgetter("infield_alignment", "outfield_alignment")


class GameScorer:
    """Scores the balls of one game in one state of its weather, which it works out only once."""

    def __init__(
        self,
        release: Release,
        day: date,
        place: Park,
        conditions: Conditions,
        state: SeasonState | None = None,
        walls: Walls | None = None,
    ) -> None:
        """Whatever in `state` is for another release or season, or has seen `day`, is ignored."""
        state, walls = state or SeasonState(), walls or bundled_walls()
        self.park, self.wall = place, walls.of(place, day.year)
        self._release, self._games = release, [Game(day, place.venue_id or None, conditions)]
        self._scenes = Scenes.of(self._games, release.encoder, state.carry_log, walls, [place])
        self.outfields = league_outfields(day.year, walls)
        self.own_air_ft = float(self._scenes.air_ft[0])
        self.air_ft = self.outfields.air_ft(state.carry_log.before(day), day)
        applies = state.season_map and state.season_map.applies(release.release_id, day)
        self._season_map = state.season_map if applies else None

    def __call__(self, balls: Sequence["BattedBall"]) -> list[ContactScore]:
        tracked = [ball for ball in balls if None not in _measurements(ball)]
        scores = iter(self._score(tracked) if tracked else ())
        return [
            cast(ContactScore, _UNSCORED.copy() if None in _measurements(ball) else next(scores))
            for ball in balls
        ]

    def _score(self, tracked: Sequence["BattedBall"]) -> list[dict[str, object]]:
        speed_mph, angle_deg, spray_deg = np.array(list(map(_measurements, tracked)), float).T
        spray_deg, each = rounded_spray(spray_deg), np.arange(len(tracked))
        alignments = list(map(_alignment, tracked))
        balls = Balls(speed_mph, angle_deg, spray_deg, each * 0, each, self._games, alignments)
        scored = score(self._release, balls, self._scenes)
        probabilities, xwoba = (
            self._season_map(scored.scores) if self._season_map else scored.scores
        )
        shown_ft = shown_carry_ft(scored.carry_ft, angle_deg).tolist()
        carry_ft = [None if math.isnan(feet) else feet for feet in shown_ft]
        barrels = is_barrel(speed_mph, angle_deg).tolist()
        columns = *probabilities.T.tolist(), xwoba.tolist(), barrels, carry_ft
        flown_ft = [
            ball.distance_ft or expected_ft or 0.0
            for ball, expected_ft in zip(tracked, carry_ft, strict=True)
        ]
        own_air_ft = self._scenes.air_ft[balls.game_index]
        flight = Flight(angle_deg, spray_deg, np.array(flown_ft), scored.exposure, own_air_ft)
        outcomes = [ball.outcome for ball in tracked]
        homered = np.array([outcome == "home_run" for outcome in outcomes])
        stayed_in = np.array([outcome not in (None, "home_run") for outcome in outcomes])
        venue_ids = np.full(len(tracked), self.park.venue_id)
        left = parks_left(flight, self.outfields, self.air_ft, venue_ids, homered, stayed_in)
        rows = []
        for values, bits in zip(zip(*columns, strict=True), left.tolist(), strict=True):
            count, parks = self.outfields.picked(bits, self.park)
            row = dict(zip(_FIELDS, values, strict=True))
            row["home_run_parks"], row["parks"] = count, [each.venue_id for each in parks]
            rows.append(row | {"park_names": park_names(parks)})
        return rows


def score_balls(
    release: Release,
    balls: Sequence["BattedBall"],
    *,
    game_date: DateLike,
    venue_id: int | None,
    conditions: Conditions,
    state: SeasonState | None = None,
    walls: Walls | None = None,
) -> list[ContactScore]:
    """For each ball: five probabilities, `xwoba`, `barrel`, and the parks that it leaves.

    All are None for a ball without speed, angle or spray.
    """
    for ball in expect(balls, Sequence, "balls"):
        if not hasattr(ball, "launch_speed_mph"):
            raise LongballError(f"Each of `balls` must be a BattedBall, not {shown(ball)}.")
    release, day = expect(release, Release, "release"), as_date(game_date)
    place = (walls or bundled_walls()).park(NO_VENUE if venue_id is None else venue_id)
    conditions = expect(conditions, Conditions, "conditions")
    return GameScorer(release, day, place, conditions, state, walls)(balls)


def warm_up(release: Release) -> None:
    """Load or compile all that scoring runs, so that no first ball or file waits for it."""
    games = [Game(date(release.tuning_season, 7, 1), None, Conditions())]
    scenes = Scenes.of(games, release.encoder, SeasonState().carry_log, bundled_walls())
    for count in (1, BLOCK_ROWS):
        level, first = np.zeros(count), np.zeros(count, np.intp)
        score(release, Balls(level, level, level, first, first, games, [(None, None)]), scenes)
