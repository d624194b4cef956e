"""A feed's plays as plate appearances."""

import math
from collections.abc import Iterable
from datetime import datetime
from typing import Final

from longball.events.models import BattedBall, PlateAppearance
from longball.vocabulary import IN_PLAY, OUTCOME_OF_MLB_EVENT
from longball_services.feeds.mlb import wire_feed
from longball_services.feeds.replies import plausible

# Where home plate lies on the 250 by 250 picture of the field, whose y grows toward it.
_PLATE_X: Final = 125
_PLATE_Y: Final = 200
_BUNTS: Final = {
    "bunt_grounder": "ground_ball",
    "bunt_line_drive": "line_drive",
    "bunt_popup": "popup",
}


def first_pitch_at(plays: Iterable[wire_feed.Play]) -> datetime | None:
    pitches = (event for play in plays for event in play.play_events if event.is_pitch)
    return next((pitch.start_time for pitch in pitches if pitch.start_time), None)


def plate_appearances(plays: Iterable[wire_feed.Play]) -> tuple[PlateAppearance, ...]:
    """The finished ones. A play that ends on the bases, such as a caught stealing, is not one."""
    return tuple(
        _plate_appearance(play)
        for play in plays
        if play.about.is_complete and play.result.event_type in OUTCOME_OF_MLB_EVENT
    )


def as_ball(appearance: PlateAppearance) -> BattedBall:
    return BattedBall.model_validate(appearance.__dict__)


def _plate_appearance(play: wire_feed.Play) -> PlateAppearance:
    outcome = OUTCOME_OF_MLB_EVENT[play.result.event_type]
    hit = next((event.hit_data for event in reversed(play.play_events) if event.hit_data), None)
    return plausible(
        PlateAppearance,
        at_bat_number=play.about.at_bat_index + 1,
        inning=play.about.inning,
        side="away" if play.about.is_top_inning else "home",
        batter_id=play.matchup.batter.id,
        batter_name=play.matchup.batter.full_name,
        bats=play.matchup.bat_side.code,
        pitcher_id=play.matchup.pitcher.id,
        pitcher_name=play.matchup.pitcher.full_name,
        throws=play.matchup.pitch_hand.code,
        outcome=outcome,
        **(_measurements(hit) if hit and outcome in IN_PLAY else {}),
    )


def _measurements(hit: wire_feed.HitData) -> dict[str, object]:
    x, y = hit.coordinates.coord_x, hit.coordinates.coord_y
    spray = None if x is None or y is None else math.atan2(x - _PLATE_X, _PLATE_Y - y)
    return {
        "launch_speed_mph": hit.launch_speed,
        "launch_angle_deg": hit.launch_angle,
        "spray_angle_deg": None if spray is None else round(math.degrees(spray), 9),
        "distance_ft": hit.total_distance,
        "trajectory": _BUNTS.get(hit.trajectory, hit.trajectory or None),
    }
