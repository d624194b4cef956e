"""Scoring a ball that someone describes, in a park and on a day of their choosing."""

from datetime import date
from typing import Any, Final

from longball.conditions import Conditions
from longball.documents.flights import BallInParks
from longball.events.models import BattedBall
from longball.flight.trials import ball_in_parks
from longball.flight.walls import Walls
from longball.parks import Park
from longball.xwoba.outcomes import SCORE_COLUMNS
from longball.xwoba.release import Release
from longball.xwoba.scoring import GameScorer
from longball.xwoba.season_state import SeasonState

_PLAYING_MONTHS: Final = range(4, 11)


def usual_day(today: date) -> date:
    """Today while a season is on, or else midsummer of the last one."""
    if today.month in _PLAYING_MONTHS:
        return today
    return date(today.year - (today.month < _PLAYING_MONTHS.start), 7, 1)


def score_typed_ball(
    release: Release,
    launch: tuple[float, float, float],
    distance_ft: float | None,
    day: date,
    place: Park,
    conditions: Conditions,
    state: SeasonState,
    walls: Walls,
) -> tuple[dict[str, Any], BallInParks]:
    """A row with the columns of a scored file and `parks`, and the ball's flight in each park."""
    measured = {
        "launch_speed_mph": launch[0],
        "launch_angle_deg": launch[1],
        "spray_angle_deg": launch[2],
        "distance_ft": distance_ft,
    }
    nobody = {"at_bat_number": 1, "batter_id": 1, "pitcher_id": 1, "side": "home"}
    scorer = GameScorer(release, day, place, conditions, state, walls)
    [score] = scorer([BattedBall.model_validate(nobody | measured)])
    known = {**measured, **score, "date": day.isoformat(), "venue_id": place.venue_id or None}
    flown_ft = distance_ft or score.get("carry_ft") or 0.0
    trials = ball_in_parks(
        launch,
        flown_ft,
        scorer.own_air_ft,
        scorer.outfields,
        scorer.air_ft,
        score.get("parks") or (),
    )
    return {name: known.get(name) for name in (*SCORE_COLUMNS, "parks")}, trials
