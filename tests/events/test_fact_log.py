"""The rules by which events become facts."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events import log
from longball.events.codec import InvalidEventError
from longball.events.log import FactLog
from tests.events.made import (
    CUBS,
    SCRATCHED,
    SEATTLE,
    STAND_IN,
    START,
    TROPICANA,
    any_event,
    ball,
    lineup,
    roof,
    scheduled,
    status,
    taken_back,
    weather,
    with_take_backs,
)


def facts(*events):
    return FactLog([scheduled(), *events]).facts()


def reading(fact_log):
    return fact_log.facts(), fact_log.latest_facts(), fact_log.balls(), fact_log.linescore()


@settings(max_examples=200)
@given(with_take_backs(), st.randoms())
def test_any_order_and_repetition_gives_the_same_facts(events, rng):
    shuffled = events + rng.sample(events, len(events) // 2)
    rng.shuffle(shuffled)
    other = FactLog()
    for event in shuffled:
        other.add(event)
        reading(other)  # so that a reading kept for too long would show
    assert reading(FactLog(events)) == reading(other)


@given(st.lists(any_event, max_size=15), st.lists(any_event, max_size=5))
def test_an_event_taken_back_might_never_have_been_sent(events, mistakes):
    events = [scheduled(), *events]
    mistakes = [each for each in mistakes if each not in events]
    mended = FactLog([*mistakes, *events, *map(taken_back, mistakes)])
    assert reading(mended) == reading(FactLog(events))


def test_events_wait_for_their_game_to_be_scheduled():
    fact_log = FactLog([lineup(-100)])
    assert fact_log.facts() is None
    fact_log.add(scheduled())
    assert fact_log.facts().home.lineup == CUBS


def test_a_scratch_stands_when_the_first_lineup_comes_again():
    home = facts(lineup(-100), lineup(-50, SCRATCHED), lineup(-100)).home
    assert home.lineup == SCRATCHED
    assert home.ever_listed == {*CUBS, STAND_IN}


def test_a_confirmed_lineup_outranks_a_later_projection():
    home = facts(lineup(-100), lineup(-50, SCRATCHED, "projected")).home
    assert (home.lineup, home.lineup_confirmed) == (CUBS, True)


def test_each_weather_field_comes_from_the_highest_source_that_has_it():
    conditions = facts(
        weather(
            -10, source="forecast", temperature_f=60, humidity_pct=80, wind_mph=3, wind_from_deg=37
        ),
        weather(-90, temperature_f=70, wind_mph=12, wind_direction="out_to_left"),
        weather(-200, source="operator", temperature_f=75),
    ).conditions
    assert (conditions.temperature_f, conditions.humidity_pct) == (75, 80)
    assert (conditions.wind.out_mph, conditions.wind.direction) == (12, "out_to_left")


@pytest.mark.parametrize(
    ("from_deg", "out_mph", "direction"),
    [(217, 15, "out_to_center"), (37, -15, "in_from_center"), (307, 0, "left_to_right")],
)
def test_a_forecast_wind_is_turned_to_the_field(from_deg, out_mph, direction):
    wind = facts(
        weather(-10, source="forecast", wind_mph=15, wind_from_deg=from_deg)
    ).conditions.wind
    assert (wind.out_mph, wind.direction) == (pytest.approx(out_mph), direction)


def test_a_roof_that_can_move_is_unknown_until_somebody_says():
    def state(venue_id, *events):
        return FactLog([scheduled(venue_id=venue_id), *events]).facts().conditions.roof

    assert state(SEATTLE) is None
    assert state(SEATTLE, roof(-60, "open")) == "open"
    assert state(SEATTLE, roof(-60, "open"), roof(-30, "closed")) == "closed"
    assert state(TROPICANA) == "closed"
    assert facts(weather(-60)).conditions.wind is None


def test_first_pitch_brings_back_the_fact_that_stood_before_it():
    events = [weather(-30, temperature_f=70), weather(30, temperature_f=90), lineup(5, SCRATCHED)]
    assert facts(*events).conditions.temperature_f == 90
    fact_log = FactLog([scheduled(), *events, status(170, "final"), status(1, "started")])
    frozen = fact_log.facts()
    assert (frozen.conditions.temperature_f, frozen.home.lineup) == (70, None)
    assert (frozen.status, frozen.first_pitch_at) == ("final", START + timedelta(minutes=1))
    assert fact_log.latest_facts().conditions.temperature_f == 90


def test_a_suspended_game_listed_again_stays_frozen():
    resumed = facts(status(0, "started"), status(60, "suspended"), status(900, "scheduled"))
    assert (resumed.status, resumed.first_pitch_at) == ("suspended", START)


def test_a_postponement_voids_what_came_before_it():
    before = [
        lineup(-100),
        weather(-90, temperature_f=50),
        status(0, "started"),
        status(9, "postponed"),
    ]
    assert facts(*before).status == "postponed"
    back = facts(*before, status(600, "scheduled"))
    assert (back.status, back.first_pitch_at) == ("scheduled", None)
    assert (back.home.lineup, back.home.ever_listed) == (None, set())
    assert (back.conditions.temperature_f, back.away.starter.player_id) == (None, None)
    make_up = facts(*before, scheduled(600, 571945, official_date="2026-06-14"))
    assert (make_up.official_date, make_up.away.starter.player_id) == (date(2026, 6, 14), 571945)


def test_reconstructed_facts_only_fill_gaps():
    late = [
        scheduled(-1, 571945, reconstructed=True),
        lineup(-1, SCRATCHED, reconstructed=True),
        weather(-1, temperature_f=90, reconstructed=True),
        roof(-1, "open", reconstructed=True),
        status(0, "started"),
    ]
    in_time = [lineup(-100), weather(-90, temperature_f=70)]
    assert facts(*in_time, *late) == facts(*in_time, status(0, "started"))
    filled = facts(
        lineup(-100, status="projected"), weather(-9, source="forecast", temperature_f=70), *late
    )
    assert (filled.home.lineup, filled.conditions.temperature_f) == (SCRATCHED, 90)
    assert filled.made_late


def test_a_game_first_heard_of_after_first_pitch_is_made_late():
    assert FactLog([status(0, "started"), scheduled(20)]).facts().made_late


def test_an_operator_can_name_an_opener_s_workload():
    opener = scheduled(-300, source="operator", away={"team_id": 138, "expected_batters_faced": 5})
    starter = facts(opener).away.starter
    assert (starter.player_id, starter.expected_batters_faced) == (543243, 5)


def test_a_later_ball_replaces_or_withdraws_the_earlier():
    fact_log = FactLog([ball(6, 1), ball(5, 1, launch_speed_mph=None), ball(7, 2)])
    assert [each.launch_speed_mph for each in fact_log.balls()] == [101, 101]
    fact_log.add(ball(8, 2, outcome="catcher_interf"))
    assert [each.at_bat_number for each in fact_log.balls()] == [1]


def test_a_full_game_refuses_more_of_the_flood_but_takes_a_scratch_and_a_take_back(monkeypatch):
    monkeypatch.setattr(log, "MAX_EVENTS_PER_GAME", 6)
    monkeypatch.setattr(log, "RESERVE_PER_KIND", 3)
    flood = [weather(minute, temperature_f=70 + minute) for minute in range(4)]
    fact_log = FactLog([scheduled(), lineup(-100), *flood, *flood])
    before = fact_log.facts()
    with pytest.raises(InvalidEventError, match="limit of 6 events"):
        fact_log.add(weather(9, temperature_f=99))
    assert fact_log.facts() is before
    for event in (lineup(-50, SCRATCHED), taken_back(flood[-1])):
        fact_log.add(event)
    assert fact_log.facts().home.lineup == SCRATCHED
    assert fact_log.facts().conditions.temperature_f == 72
    assert fact_log.add(weather(8), stored=True) and fact_log.add(weather(7), stored=True)
