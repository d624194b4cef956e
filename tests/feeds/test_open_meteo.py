"""Open-Meteo's replies, read for a game's first pitch."""

import json
from datetime import UTC, date, datetime

import pytest

from longball.conditions import compass_wind
from longball.parks import park
from longball_services.feeds.mlb.game_feed import read_game_feed
from longball_services.feeds.open_meteo import read_forecast
from longball_services.feeds.replies import BadReplyError
from tests.feeds import recorded
from tests.feeds.made_game import MadeGame

NOW = datetime(2025, 12, 1, tzinfo=UTC)


def read(body, *start):
    starts_at = datetime(*start, tzinfo=UTC)
    game = read_game_feed(MadeGame(1, date(*start[:3]), starts_at, NOW).body).game
    return read_forecast(body, game, NOW)


def test_local_hours_are_turned_to_utc_and_the_nearest_is_taken(real_data):
    weather = read(recorded.body(real_data, "weather/open_meteo_toronto*"), 2026, 3, 4, 5, 40)
    assert (weather.temperature_f, weather.wind_mph, weather.wind_from_deg) == (31.2, 4.6, 219)
    assert (weather.humidity_pct, weather.rain_chance_pct, weather.source) == (None, 0, "forecast")


def test_metric_units_are_converted(real_data):
    weather = read(recorded.body(real_data, "weather/open_meteo_new_jersey*"), 2025, 12, 28, 0, 10)
    assert (weather.temperature_f, weather.wind_mph, weather.humidity_pct) == (28.4, 3.7, 80)
    assert weather.wind_from_deg is None


def test_a_reply_that_does_not_cover_the_game_is_no_forecast(real_data):
    with pytest.raises(BadReplyError, match="does not cover"):
        read(recorded.body(real_data, "weather/open_meteo_toronto*"), 2026, 4, 1, 23, 0)
    with pytest.raises(BadReplyError, match="hourly"):
        read(recorded.body(real_data, "weather/open_meteo_uk*"), 2026, 10, 10, 17, 0)


def test_the_chance_of_rain_is_for_the_first_hour_of_play_and_not_the_hour_before():
    hours = {"time": ["2026-04-01T23:00", "2026-04-02T00:00"], "precipitation_probability": [5, 80]}
    reply = {"hourly_units": {"precipitation_probability": "%"}, "hourly": hours}
    assert read(json.dumps(reply).encode(), 2026, 4, 1, 23, 5).rain_chance_pct == 80


def test_a_gap_is_unknown_and_a_strange_unit_is_refused():
    reply = {
        "hourly_units": {"temperature_2m": "°F", "wind_speed_10m": "bft"},
        "hourly": {"time": ["2026-04-01T23:00"], "temperature_2m": [60], "wind_speed_10m": [None]},
    }
    assert read(json.dumps(reply).encode(), 2026, 4, 1, 23, 5).wind_mph is None
    reply["hourly"]["wind_speed_10m"] = [4]
    with pytest.raises(BadReplyError, match="unit"):
        read(json.dumps(reply).encode(), 2026, 4, 1, 23, 5)


@pytest.mark.parametrize(
    ("venue_id", "from_deg", "out_mph"),
    [(17, 217, 15), (17, 37, -15), (17, 127, 0), (2680, 180, 15), (5381, 217, None)],
    ids=["Wrigley, out", "Wrigley, in", "Wrigley, across", "Petco faces north", "London has none"],
)
def test_the_wind_is_turned_by_each_parks_own_bearing(venue_id, from_deg, out_mph):
    wind = compass_wind(15, from_deg, park(venue_id).bearing_deg)
    assert wind.out_mph == pytest.approx(out_mph, abs=1e-9)
