"""Real schedules, read into events."""

import json
from collections import Counter
from datetime import UTC, date, datetime

import pytest

from longball.events.codec import decode, encode
from longball_services.feeds.mlb.saved import read_saved
from longball_services.feeds.mlb.schedule import read_schedule
from tests.feeds import recorded
from tests.feeds.recorded import of_type

NOW = datetime(2026, 12, 1, tzinfo=UTC)


@pytest.fixture
def events(real_data):
    return lambda name: read_saved(recorded.body(real_data, f"mlb/schedule/{name}*"), NOW)[0]


def test_every_recorded_schedule_gives_its_games(real_data):
    games = {}
    for path in sorted(real_data.glob("responses/mlb/schedule/*")):
        events, problems = read_saved(recorded.read(path), NOW)
        assert not problems
        assert [decode(encode(event), NOW) for event in events] == events
        games[path.name] = len(of_type(events, "game.scheduled"))
    assert list(games.values()) == [
        9,
        14,
        15,
        28,
        1,
        2,
        16,
        0,
        15,
        15,
        15,
        15,
        15,
        162,
        0,
        10,
        1,
        1,
    ]


def test_a_doubleheader_is_two_games(events):
    games = of_type(events("2024-08-26"), "game.scheduled")
    assert [(game.game_id, game.game_number) for game in games] == [("746628", 1), ("746596", 2)]


def test_a_game_listed_on_two_dates_is_one_game_and_its_make_up_wins(events):
    season = events("2025_season")
    assert set(Counter(game.game_id for game in of_type(season, "game.scheduled")).values()) == {1}
    game, status = [event for event in season if event.game_id == "777464"]
    assert status.status == "final"
    assert game.starts_at.date() == game.official_date == date(2025, 6, 19)


def test_a_rain_out_is_postponed_on_its_own_date_and_its_make_up_comes_after(events):
    game, postponed = events("2024-06-05")
    assert (game.official_date, postponed.status) == (date(2024, 6, 5), "postponed")
    make_up, status = [event for event in events("2024-08-26") if event.game_id == "746628"]
    assert (make_up.official_date, status.status) == (date(2024, 8, 26), "scheduled")
    assert make_up.observed_at == status.observed_at > postponed.observed_at


def test_a_resumed_game_keeps_its_first_date_and_hides_no_other(events):
    day = events("2024-08-28")
    games = {game.game_id: game for game in of_type(day, "game.scheduled")}
    assert games["746752"].official_date == date(2024, 8, 28)
    assert games["746755"].official_date == date(2024, 8, 27)
    statuses = [e for e in of_type(day, "game.status_changed") if e.game_id == "746755"]
    assert [event.status for event in statuses] == ["started", "final"]
    assert statuses[0].observed_at < datetime(2024, 8, 28, 6, tzinfo=UTC)


def test_an_unnamed_probable_pitcher_is_left_unnamed(events):
    games = of_type(events("2025-09-05"), "game.scheduled")
    starters = [side.probable_pitcher_id for game in games for side in (game.away, game.home)]
    assert (len(starters), starters.count(None)) == (30, 2)


def test_spring_games_do_not_count_whatever_their_date(events):
    assert events("2026-03-18") == []


def test_lineups_and_weather_are_read_where_the_schedule_has_them(events):
    game = events("PARTIAL_2026-10-05")
    assert (game[0].venue_id, game[0].game_type) == (5, "postseason")
    assert [lineup.batter_ids[1] for lineup in of_type(game, "lineup.posted")] == [691019, 608070]
    (weather,) = of_type(game, "weather.observed")
    assert (weather.temperature_f, weather.wind_mph, weather.wind_direction) == (
        60,
        12,
        "in_from_left",
    )


def test_one_bad_row_spoils_no_other(real_data):
    schedule = json.loads(recorded.body(real_data, "mlb/schedule/2025-09-06*"))
    del schedule["dates"][0]["games"][3]["teams"]
    slate = read_schedule(json.dumps(schedule).encode())
    (problem,) = slate.problems
    assert (len(slate.listings), problem.reason) == (14, "teams: Field required")


def test_a_schedule_saved_before_its_games_is_not_dated_in_the_future(real_data):
    now = datetime(2024, 6, 5, 15, tzinfo=UTC)
    for name in ("2024-06-05", "2024-08-26"):
        events, _ = read_saved(recorded.body(real_data, f"mlb/schedule/{name}*"), now)
        assert max(event.observed_at for event in events) == now
