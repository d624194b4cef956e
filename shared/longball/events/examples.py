"""One made-up game between real players, with an example of every type of event."""

from typing import Any, Final

from longball.events.codec import EVENT

_YANKEES: Final = [663757, 592450, 641355, 700250, 519317, 665862, 502671, 683011, 669224]
_MARINERS: Final = [668227, 663728, 677594, 593871, 647304, 553993, 686527, 641487, 702284]
_HOME_RUN: Final = {
    "at_bat_number": 2,
    "inning": 1,
    "side": "away",
    "batter_id": 592450,
    "pitcher_id": 669302,
    "outcome": "home_run",
    "launch_speed_mph": 109.4,
    "launch_angle_deg": 29,
    "spray_angle_deg": -12.5,
}


def _at(clock: str, kind: str, **fields: Any) -> Any:
    heading = {"type": kind, "game_id": "example-1", "observed_at": f"2026-04-11T{clock}:00Z"}
    return EVENT.validate_python(heading | fields)


_MISTAKE: Final = _at("18:40", "roof.changed", roof="closed", source="operator")

EXAMPLES: Final = (
    _at(
        "13:00",
        "game.scheduled",
        official_date="2026-04-11",
        starts_at="2026-04-11T20:10:00Z",
        venue_id=680,
        day_night="day",
        away={"team_id": 147, "probable_pitcher_id": 608331},
        home={"team_id": 136, "probable_pitcher_id": 669302},
        simulated=True,
    ),
    _at("13:05", "park.rated", left_factor=0.98, right_factor=1.03),
    _at(
        "14:00",
        "weather.observed",
        source="forecast",
        wind_mph=9,
        wind_from_deg=210,
        humidity_pct=70,
    ),
    _at(
        "15:00",
        "roster.posted",
        side="away",
        players=[
            {"player_id": 608331, "name": "Max Fried", "throws": "L", "position": "P"},
            *({"player_id": player_id} for player_id in _YANKEES),
        ],
    ),
    _at("17:00", "lineup.posted", side="away", status="confirmed", batter_ids=_YANKEES),
    _at("18:30", "roof.changed", roof="open"),
    _MISTAKE,
    _at("18:45", "event.taken_back", event=_MISTAKE, reason="It was meant for tomorrow's game."),
    _at("18:30", "weather.observed", temperature_f=58, wind_mph=6, wind_direction="out_to_left"),
    _at("20:11", "game.status_changed", status="started"),
    _at("20:14", "balls.batted", balls=[_HOME_RUN]),
    _at(
        "23:00",
        "game.completed",
        official_date="2026-04-11",
        venue_id=680,
        away={"team_id": 147, "pitcher_id": 608331, "batter_ids": _YANKEES},
        home={"team_id": 136, "pitcher_id": 669302, "batter_ids": _MARINERS},
        plate_appearances=[_HOME_RUN | {"bats": "R", "throws": "R"}],
        simulated=True,
    ),
)
