from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from longball.flight.carry import Carry, Reading
from longball.flight.carry_log import CarryLog, bundled_carry
from longball.flight.readings import measured_carry
from longball.flight.still_air import still_air
from longball.history.store import History
from longball.parks import league_parks, park

OPENING_DAY = date(2031, 4, 1)
WRIGLEY, COORS, MEXICO_CITY = park(17), park(19), park(5340)


def season(extra_ft, days=60):
    """Every park plays daily. `extra_ft(park, tailwind_mph)` is what the air there adds."""
    random, readings = np.random.default_rng(0), {}
    for day in (OPENING_DAY + timedelta(number) for number in range(days)):
        games = zip(league_parks(2031), random.normal(0, 7, 30).tolist(), strict=True)
        readings[day] = [
            Reading(each, extra_ft(each, mph) + random.normal(0, 4.5), mph, 20.0)
            for each, mph in games
        ]
    return readings


def usual_ft(place, mph):
    return 0.0036 * place.elevation_ft + 0.2 * mph


def test_a_livelier_ball_a_parks_own_air_and_its_wind_are_each_found():
    def extra_ft(place, mph):
        return usual_ft(place, mph) + 4 + (0.8 * mph - 5 if place == WRIGLEY else 0)

    known, day = CarryLog().extended(season(extra_ft)).latest, date(2031, 6, 1)
    assert known.ball.ft == pytest.approx(4, abs=1)
    assert known.lift(WRIGLEY, day, 70) == pytest.approx((usual_ft(WRIGLEY, 0) - 1, 1), abs=1.2)
    assert known.lift(WRIGLEY, day, 70)[1] > 0.75 > known.lift(COORS, day, 70)[1]
    assert known.lift(COORS, day, 90)[0] - known.lift(COORS, day, 70)[0] == pytest.approx(5.4)
    assert known.lift(MEXICO_CITY, day, 70)[0] == pytest.approx(4 + 26.5, abs=1)
    assert 0 < known.ball_on(date(2032, 4, 1)).ft < known.ball.ft / 2


def test_no_morning_has_seen_its_own_day():
    readings, day = season(usual_ft, days=10), OPENING_DAY + timedelta(5)
    windier = readings | {
        day: [each._replace(extra_ft=each.extra_ft + 6) for each in readings[day]]
    }
    honest, changed = CarryLog().extended(readings), CarryLog().extended(windier)
    assert changed.before(day) == honest.before(day)
    assert changed.before(day + timedelta(1)).ball.ft > honest.before(day + timedelta(1)).ball.ft


def test_a_game_whose_tracking_was_set_up_wrongly_teaches_nothing():
    after = Carry().after(OPENING_DAY, [Reading(WRIGLEY, -42, 0, 20)])
    assert after.lift(WRIGLEY, OPENING_DAY, 70) == Carry().lift(WRIGLEY, OPENING_DAY, 70)
    high_and_unknown = Carry().after(OPENING_DAY, [Reading(park(99999), 25, 0, 20)])
    assert high_and_unknown.air_on(park(99999), OPENING_DAY).air_ft > 15


def test_a_stored_log_carries_on_as_if_never_stored():
    readings = season(usual_ft, days=8)
    start = CarryLog().extended({day: readings[day] for day in list(readings)[:4]})
    resumed = CarryLog.from_bytes(start.to_bytes()).extended(readings)
    assert resumed.nights == CarryLog().extended(readings).nights
    assert Carry.from_dict(resumed.latest.to_dict()) == resumed.latest


def test_the_bundled_carry_is_that_of_the_real_seasons(real_home):
    measured = measured_carry(History(real_home / "history"), range(2022, 2026))
    assert bundled_carry().latest.through == measured.latest.through == date(2025, 9, 28)
    for day in (date(2023, 7, 1), date(2025, 7, 1), date(2026, 7, 1)):
        for place in (WRIGLEY, COORS):
            expected = pytest.approx(measured.before(day).lift(place, day, 70), abs=0.05)
            assert bundled_carry().before(day).lift(place, day, 70) == expected
    livelier, deader = (bundled_carry().before(date(year, 7, 1)).ball.ft for year in (2023, 2025))
    assert 2 < livelier - deader < 4


@given(st.floats(0, 129), st.floats(-90, 90), st.floats(-180, 180))
def test_any_launch_flies_a_possible_distance_and_no_shorter_if_hit_harder(speed, angle, spray):
    softer, harder = still_air(np.array([speed, speed + 1]), np.full(2, angle), np.full(2, spray))[
        0
    ]
    assert 0 <= softer <= harder + 0.5 < 520


def test_a_well_known_launch_flies_about_four_hundred_feet():
    assert still_air(*np.array([[103.0], [28], [0]])).distance_ft == pytest.approx(400, abs=10)
