"""Batted balls made for a test, and their live scores."""

from datetime import date

from longball.conditions import Conditions, reported_wind
from longball.events.models import BattedBall
from longball.xwoba.scoring import score_balls

MILD = Conditions(72, wind=reported_wind(0, "calm"), roof="open")


def ball(speed, angle, spray, number=1, **others):
    return BattedBall(
        **{"at_bat_number": number, "batter_id": 1, "pitcher_id": 9, "side": "away"} | others,
        launch_speed_mph=speed,
        launch_angle_deg=angle,
        spray_angle_deg=spray,
    )


def live(release, balls, **others):
    context = {"game_date": date(2025, 7, 4), "venue_id": 17, "conditions": MILD}
    return score_balls(release, balls, **context | others)


def as_events(savant):
    columns = "launch_speed", "launch_angle", "spray_angle", "at_bat_number"
    others = savant.select(
        infield_alignment="if_fielding_alignment",
        outfield_alignment="of_fielding_alignment",
        distance_ft="hit_distance_sc",
        outcome="events",
    )
    rows = zip(savant.select(columns).rows(), others.to_dicts(), strict=True)
    return [ball(*measured, **other) for measured, other in rows]
