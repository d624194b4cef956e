"""Short ways to write one game's events. Times are minutes from its scheduled start."""

from datetime import UTC, datetime, timedelta

from hypothesis import strategies as st

from longball.events.codec import EVENT
from longball.events.take_backs import event_id

START = datetime(2026, 6, 13, 18, 20, tzinfo=UTC)
WRIGLEY, SEATTLE, TROPICANA = 17, 680, 12
CUBS = (683737, 663538, 663656, 673548, 664023, 691718, 621020, 608348, 807713)
STAND_IN = 571912
CARDINALS = (680977, 691026, 676475, 575929, 571448, 663457, 691023, 686780, 687363)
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


def roster(minute, side, player_ids, **fields):
    players = [{"player_id": each} for each in player_ids]
    return event("roster.posted", minute, side=side, players=players, **fields)


def completed(minute, homered=(CUBS[0],), **fields):
    turns = [
        {
            "at_bat_number": number,
            "batter_id": batter_id,
            "pitcher_id": 543243,
            "side": "home",
            "bats": "R",
            "throws": "R",
            "outcome": "home_run" if batter_id in homered else "strikeout",
        }
        for number, batter_id in enumerate(CUBS, 1)
    ]
    usual = {
        "official_date": "2026-06-13",
        "venue_id": WRIGLEY,
        "away": {"team_id": 138, "pitcher_id": 543243, "batter_ids": CARDINALS},
        "home": {"team_id": 112, "pitcher_id": 684007, "batter_ids": CUBS},
        "plate_appearances": turns,
    }
    return event("game.completed", minute, **usual | fields)


def taken_back(mistake, minute=0):
    return event("event.taken_back", minute, mistake.game_id, event_id=event_id(mistake))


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
        st.sampled_from(["home", "home", "away"]),
        source=_sources,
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
    st.builds(
        roster,
        _minutes,
        st.sampled_from(["away", "home"]),
        st.sampled_from([CUBS, (*CUBS, 684007)]),
        source=_sources,
    ),
    st.builds(completed, _minutes, official_date=st.sampled_from(["2026-06-13", "2062-06-13"])),
)


@st.composite
def with_take_backs(draw, events=any_event, most=25):
    """Some events, and take-backs of some of them and of some of those take-backs."""
    drawn = draw(st.lists(events, min_size=1, max_size=most))
    for _ in range(draw(st.integers(0, 6))):
        drawn.append(taken_back(draw(st.sampled_from(drawn)), draw(_minutes)))
    return drawn
