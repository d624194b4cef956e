"""Short ways to write one game's events. Times are minutes from its scheduled start."""

from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st

from longball.events.codec import EVENT

START = datetime(2026, 6, 13, 18, 20, tzinfo=UTC)
WRIGLEY, SEATTLE, TROPICANA = 17, 680, 12
CUBS = (683737, 663538, 663656, 673548, 664023, 691718, 621020, 608348, 807713)
STAND_IN = 571912
SCRATCHED = (STAND_IN, *CUBS[1:])


def event(kind, minute, game_id="900001", **fields):
    heading = {"type": kind, "game_id": game_id, "observed_at": START + timedelta(minutes=minute)}
    return EVENT.validate_python(heading | fields)


def scheduled(minute=-400, pitcher=543243, **fields):
    usual = {
        "official_date": "2026-06-13",
        "starts_at": START,
        "venue_id": WRIGLEY,
        "day_night": "day",
        "away": {"team_id": 138, "probable_pitcher_id": pitcher},
        "home": {"team_id": 112, "probable_pitcher_id": 684007},
    }
    return event("game.scheduled", minute, **usual | fields)


def lineup(minute, batter_ids=CUBS, status="confirmed", side="home", **fields):
    return event("lineup.posted", minute, side=side, status=status, batter_ids=batter_ids, **fields)


def weather(minute, **fields):
    return event("weather.observed", minute, **fields)


def roof(minute, state, **fields):
    return event("roof.changed", minute, roof=state, **fields)


def status(minute, state, **fields):
    return event("game.status_changed", minute, status=state, **fields)


def ball(minute, at_bat_number=1, game_id="900001", **fields):
    usual = {
        "at_bat_number": at_bat_number,
        "batter_id": CUBS[0],
        "pitcher_id": 543243,
        "side": "home",
        "launch_speed_mph": 101.0,
        "launch_angle_deg": 29.0,
        "spray_angle_deg": 14.0,
        "outcome": "home_run",
    }
    return event("balls.batted", minute, game_id, balls=[usual | fields])


_minutes = st.integers(-6, 6)  # few enough that ties are common
_sources = st.sampled_from(["operator", "official", "forecast"])
_late = st.sampled_from([False, False, False, True])
any_event = st.one_of(
    st.builds(
        scheduled,
        _minutes,
        st.sampled_from([543243, 571945, None]),
        official_date=st.sampled_from(["2026-06-13", "2026-06-14"]),
        source=_sources,
        reconstructed=_late,
    ),
    st.builds(
        lineup,
        _minutes,
        st.sampled_from([CUBS, SCRATCHED, CUBS[::-1]]),
        st.sampled_from(["projected", "confirmed"]),
        reconstructed=_late,
    ),
    st.builds(
        weather,
        _minutes,
        source=_sources,
        temperature_f=st.sampled_from([None, 55, 90]),
        wind_mph=st.sampled_from([None, 0, 15]),
        wind_direction=st.sampled_from([None, "out_to_left", "in_from_center"]),
        wind_from_deg=st.sampled_from([None, 217]),
        reconstructed=_late,
    ),
    st.builds(roof, _minutes, st.sampled_from(["open", "closed"]), source=_sources),
    st.builds(status, _minutes, st.sampled_from(["scheduled", "started", "postponed", "final"])),
    st.builds(ball, _minutes, st.integers(1, 3), launch_speed_mph=st.sampled_from([None, 88, 104])),
)
