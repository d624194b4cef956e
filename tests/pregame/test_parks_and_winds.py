"""Parks without a record, moved walls, recent carry and the two winds."""

import math
from dataclasses import replace
from datetime import date

import pytest

from longball.events.log import FactLog
from longball.flight.carry import Reading
from longball.flight.wall_files import load_walls
from longball.history.store import History
from longball.parks import Signs, league_parks, park
from longball.pregame.board import game_board
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.pregame.snapshots import ratings_before
from tests.events.made import scheduled, weather
from tests.pregame.games import OPENING_DAY, WRIGLEY, add_days, days_from, game, games_on

COORS, KAUFFMAN, MEXICO_CITY, NOWHERE = 19, 7, 5340, 999_999


def park_factor(ratings=None, **changes):
    return game_board(game(**changes), ratings or bundled_ratings())["park_factor"]


def weather_factor(*events, venue_id=WRIGLEY):
    facts = FactLog([scheduled(venue_id=venue_id), *events]).facts()
    return game_board(facts, bundled_ratings())["weather_factor"]


def reported(direction, **fields):
    return weather(-60, wind_mph=12, wind_direction=direction, **fields)


def forecast(blowing_out, venue_id=WRIGLEY):
    from_deg = (park(venue_id).bearing_deg + 180 * blowing_out) % 360
    return weather(-200, source="forecast", wind_mph=12, wind_from_deg=from_deg)


def test_a_new_park_is_judged_by_its_altitude_and_walls():
    def new(**facts):
        return park_factor(park=replace(park(NOWHERE), **facts))

    bandbox = Signs(left_line_ft=310, center_ft=380, right_line_ft=310)
    assert new() == pytest.approx(1, abs=1e-3)
    assert new(elevation_ft=5000) > 1.3 > new(elevation_ft=0)
    assert new(signs=bandbox) > 1.3
    assert park_factor(venue_id=MEXICO_CITY) > 1.5 * park_factor(venue_id=COORS)


def test_a_park_whose_fences_came_in_does_not_keep_its_old_factor():
    before, after = (
        park_factor(venue_id=KAUFFMAN, official_date=date(y, 6, 15)) for y in (2025, 2026)
    )
    assert 1.15 < after / before < 1.4


def test_an_operators_walls_travel_in_the_ratings_and_the_record_takes_over(tmp_path):
    rows = [f"{WRIGLEY},2026,{spray_deg},340,8" for spray_deg in (-45, 45)]
    heading = "venue_id,from_season,spray_deg,distance_ft,height_ft"
    (tmp_path / "walls.csv").write_text("\n".join([heading, *rows]))
    days = days_from(OPENING_DAY, 12)
    history = add_days(History(tmp_path / "history"), games_on(days))

    def lift(day):
        moved = ratings_before(day, history, walls=load_walls(tmp_path))
        stored = Ratings.from_bytes(moved.to_bytes())
        return park_factor(stored) / park_factor(ratings_before(day, history))

    assert 1.3 < lift(days[-1]) < lift(days[0])


def test_recent_carry_lifts_a_park_and_fades():
    night = date(2026, 6, 14)
    carry = bundled_ratings().carry.after(night, [Reading(park(WRIGLEY), 10.0, 0.0, 30.0)])
    ratings = Ratings.from_bytes(replace(bundled_ratings(), carry=carry).to_bytes())
    soon, later = (
        park_factor(ratings, official_date=day) / park_factor(official_date=day)
        for day in (date(2026, 6, 15), date(2026, 9, 15))
    )
    assert 1 < later < 1.005 < 1.02 < soon


def test_a_mornings_carry_ends_where_its_ratings_do(real_home):
    history = History(real_home / "history")
    assert ratings_before("2024-07-04", history).carry.through == date(2024, 7, 3)


def test_the_forecasts_wind_still_counts_once_mlb_reports_its_own():
    out = reported("out_to_center")
    against, alone, agreeing = (
        weather_factor(out, *others) for others in ([forecast(False)], [], [forecast(True)])
    )
    assert against < alone < agreeing


def test_coefficients_from_before_the_second_wind_take_a_forecast_as_a_report():
    model = bundled_ratings().model
    terms = {name: x for name, x in model.home_runs.items() if name != "wind.forecast"}
    ratings = replace(bundled_ratings(), model=replace(model, home_runs=terms))
    as_forecast, as_reported = (
        game_board(FactLog([scheduled(), wind]).facts(), ratings)["weather_factor"]
        for wind in (forecast(True), reported("out_to_center"))
    )
    assert as_forecast == as_reported


def test_an_operators_wind_is_the_last_word():
    own = reported("in_from_center", source="operator")
    assert weather_factor(own, forecast(True)) == weather_factor(own)


def test_in_every_open_park_each_wind_helps_more_blowing_out_than_in():
    for venue_id in (each.venue_id for each in league_parks(2026) if each.roof_type == "open"):
        out, into = (weather_factor(forecast(way, venue_id), venue_id=venue_id) for way in (1, 0))
        assert 0.005 < math.log(out / into) / 24 < 0.03
        out, into = (
            weather_factor(forecast(True, venue_id), reported(way), venue_id=venue_id)
            for way in ("out_to_center", "in_from_center")
        )
        assert out > into, park(venue_id).name
