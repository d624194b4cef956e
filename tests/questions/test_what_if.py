"""A what-if is the board that the same events would have made."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.errors import LongballError
from longball.events.log import FactLog
from longball.known_day import KnownDay
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball.questions.supposing import Changes
from longball.questions.what_if import what_if_on
from tests.events import made
from tests.events.made import CARDINALS, CUBS, SEATTLE, STAND_IN, TROPICANA, WRIGLEY

DAY, COORS, SKENES, SALE = date(2026, 6, 13), 19, 694973, 519242
SUZUKI = CUBS[3]
BREEZE = made.weather(-100, temperature_f=70, wind_mph=5, wind_direction="in_from_center")
USUAL = (made.scheduled(), made.lineup(-200), made.lineup(-190, CARDINALS, side="away"), BREEZE)


def ask(player=SUZUKI, events=USUAL, team=None, game=None, **changes):
    day = KnownDay.of(DAY, events, bundled_ratings())
    return what_if_on(day, Changes(**changes), player, team, game)


def maybe(*values):
    return st.sampled_from([None, *values])


before_first_pitch = st.integers(-300, -20)
weather = st.fixed_dictionaries(
    {
        "temperature_f": maybe(48, 91.5),
        "wind_mph": maybe(0, 7, 18),
        "wind_direction": maybe("out_to_left", "in_from_right", "left_to_right", "calm"),
    }
)
any_history = st.lists(
    st.one_of(
        st.builds(
            lambda minute, fields, **more: made.weather(minute, **fields, **more),
            before_first_pitch | st.just(30),
            weather,
            source=st.sampled_from(["official", "forecast"]),
            wind_from_deg=maybe(40, 217),
            humidity_pct=maybe(30, 80),
        ),
        st.builds(made.roof, before_first_pitch, st.sampled_from(["open", "closed"])),
        st.builds(
            made.lineup,
            before_first_pitch | st.just(30),
            st.sampled_from([CUBS, made.SCRATCHED]),
            st.sampled_from(["projected", "confirmed"]),
        ),
        st.builds(
            made.scheduled,
            before_first_pitch,
            maybe(543243, 571945),
            venue_id=st.sampled_from([WRIGLEY, SEATTLE]),
        ),
        st.just(made.status(0, "started")),
    ),
    max_size=8,
)


@settings(max_examples=100)
@given(
    any_history,
    weather,
    maybe("open", "closed"),
    maybe(COORS, SEATTLE, TROPICANA),
    maybe(SKENES, SALE),
    maybe(1, 4, 9),
)
def test_it_equals_the_board_that_an_operators_events_would_make(
    history, weather, roof, park, starter, slot
):
    events = [made.scheduled(), made.lineup(-390, status="projected"), *history]
    answer = ask(events=events, **weather, roof=roof, park=park, starter=starter, slot=slot)

    log, operator = FactLog(events), {"source": "operator"}
    facts = log.facts()
    before = game_board(facts, bundled_ratings())
    if any(value is not None for value in weather.values()):
        log.add(made.weather(-10, **weather, **operator))
    if roof:
        log.add(made.roof(-10, roof, **operator))
    if park or starter:
        pitcher, venue_id = starter or facts.away.starter.player_id, park or facts.park.venue_id
        log.add(made.scheduled(-10, pitcher, venue_id=venue_id, **operator))
    if slot:
        order = list(facts.home.lineup)
        order[3], order[slot - 1] = order[slot - 1], order[3]
        log.add(made.lineup(-10, order, **operator))
    after = game_board(log.facts(), bundled_ratings())

    for name, board in (("before", before), ("after", after)):
        rows = board.pop("hitters")
        assert answer[name] == next(row for row in rows if row["batter_id"] == SUZUKI)
        assert answer[f"game_{name}"] | {"notices": []} == board | {"notices": []}
    chances = {row["batter_id"]: row["probability"] for row in rows if row["probability"]}
    assert {row["batter_id"]: row["after"] for row in answer["hitters"] if row["after"]} == chances


def test_a_wind_blowing_out_moves_the_wind_and_everyones_chance():
    answer = ask("seiya suzuki", wind_mph=18, wind_direction="Out to left")
    assert answer["after"]["probability"] > 1.3 * answer["before"]["probability"]
    assert [each["name"] for each in answer["moved"]] == ["wind"]
    assert len(answer["hitters"]) == 18 and all(row["change"] > 0 for row in answer["hitters"])
    assert ask()["moved"] == [] and ask()["after"] == answer["before"]


def test_an_operators_own_weather_stays_but_for_what_is_changed():
    own = made.weather(-50, source="operator", temperature_f=99, wind_mph=3, wind_from_deg=217)
    after = ask(events=[*USUAL, own], wind_mph=20)["game_after"]["weather"]
    assert (after["temperature_f"], after["wind_mph"]) == (99, 20) and after["wind_out_mph"] > 15


def test_it_outranks_an_operators_event_at_the_very_first_pitch():
    for degrees in (40, 99):
        own = made.weather(0, source="operator", temperature_f=degrees)
        answer = ask(events=[*USUAL, own, made.status(0, "started")], temperature_f=70)
        assert answer["game_after"]["weather"]["temperature_f"] == 70


def test_a_park_is_found_by_its_name_or_its_team_and_leaves_the_old_parks_factors_behind():
    rated = made.event("park.rated", -300, left_factor=3, right_factor=3)
    expected = ask(park=COORS)["after"]
    for park in ("coors", "COL", "Rockies", "19"):
        assert ask(events=[*USUAL, rated], park=park)["after"] == expected


def test_a_starter_is_the_one_whom_the_hitter_or_the_team_faces():
    assert ask(starter="skenes")["after"]["opposing_starter"] == "Paul Skenes"
    whole = ask(None, team="cardinals", starter="Chris Sale")
    assert whole["game_after"]["home"]["starter"]["player_id"] == SALE and whole["after"] is None
    assert whole == ask(None, game=900001, home_starter=SALE)
    assert {row["team"] for row in whole["hitters"] if row["change"]} == {"STL"}


def test_a_slot_puts_a_scratched_hitter_back_in_place_of_another():
    answer = ask(CUBS[0], [*USUAL, made.lineup(-100, made.SCRATCHED)], slot=1)
    assert (answer["before"]["probability"], answer["after"]["slot"]) == (0, 1)
    assert next(row for row in answer["hitters"] if row["batter_id"] == STAND_IN)["after"] == 0


def test_a_doubleheader_means_the_game_that_has_yet_to_start():
    second = [each.model_copy(update={"game_id": "900002"}) for each in USUAL]
    events = [*USUAL, made.status(0, "started"), *second]
    answer = ask(events=events)
    assert answer["after"]["game_id"] == "900002" and "900001" in answer["notes"][0]
    assert ask(events=events, game="900001")["after"]["game_id"] == "900001"


@pytest.mark.parametrize(
    ("events", "changes", "note"),
    [
        (USUAL, {"roof": "closed"}, "Wrigley Field has no roof"),
        (USUAL, {"park": TROPICANA, "temperature_f": 95}, "roof is closed"),
        (USUAL[:2], {"wind_mph": 10}, "no direction"),
        (USUAL[:2], {"wind_direction": "out_to_left"}, "no speed"),
        (USUAL[:1], {"slot": 2}, "sure to start"),
    ],
)
def test_a_change_that_does_less_or_more_than_it_says_gets_a_note(events, changes, note):
    (said,) = ask(events=events, **changes)["notes"]
    assert note in said


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"player": "Seiya Suzukii"}, "Did you mean Seiya Suzuki"),
        ({"player": "n"}, "more than one hitter"),
        ({"player": ["Suzuki"]}, "not a name"),
        ({"player": None}, "Name a hitter, a team or a game"),
        ({"player": None, "team": "NYY"}, "New York Yankees have no"),
        ({"player": None, "game": "1"}, "No game on 2026-06-13"),
        ({"player": None, "game": 900001, "starter": SALE}, "faces this starter"),
        ({"player": None, "game": 900001, "slot": 1}, "Name the hitter"),
        ({"wind_mph": -1}, "wind_mph"),
        ({"wind_mph": "strong"}, "wind_mph"),
        ({"temperature_f": float("nan")}, "temperature_f"),
        ({"temperature_f": 10**30}, "temperature_f"),
        ({"wind_direction": "north"}, "out_to_left"),
        ({"roof": True}, "roof"),
        ({"park": "Polo Grounds"}, "No park"),
        ({"starter": "Aaron Judge"}, "No pitcher"),
        ({"slot": 10}, "from 1 to 9"),
        ({"slot": 2.5}, "whole number"),
        ({"events": [*USUAL, made.status(-5, "postponed")], "player": None, "team": 112}, "postp"),
    ],
)
def test_a_mistaken_question_is_told_why(question, cause):
    with pytest.raises(LongballError, match=cause):
        ask(**question)
