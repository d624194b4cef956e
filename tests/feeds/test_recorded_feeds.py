"""Real game feeds, read into events."""

import json
from datetime import UTC, date, datetime

import polars as pl
import pytest

from longball.events.codec import decode, encode
from longball.vocabulary import IN_PLAY
from longball_services.feeds.mlb.game_feed import read_game_feed
from tests.feeds import recorded
from tests.feeds.recorded import of_type


@pytest.fixture
def events(real_data):
    return lambda game_pk: read(recorded.feed(real_data, game_pk)).events


def read(feed):
    return read_game_feed(json.dumps(feed).encode())


def test_every_recorded_feed_gives_events_that_the_bus_accepts(real_data):
    paths = sorted(real_data.glob("responses/mlb/feed_*/*"))
    assert len(paths) == 28
    for path in paths:
        reading = read_game_feed(recorded.read(path))
        assert [decode(encode(event)) for event in reading.events] == list(reading.events)
        assert str(reading.game.official_date) == path.name[:10]
        assert reading.game.game_id == path.name.split("_")[1]
        rosters = of_type(reading.events, "roster.posted")
        assert [len(roster.players) >= 24 for roster in rosters] == [True, True]
        assert all(p.name and p.bats and p.throws for r in rosters for p in r.players)


def test_finished_games_agree_with_their_box_scores(real_data):
    for path in real_data.glob("responses/mlb/feed_final/*"):
        body = recorded.read(path)
        (game,) = of_type(read_game_feed(body).events, "game.completed")
        for side, box in json.loads(body)["liveData"]["boxscore"]["teams"].items():
            outcomes = [each.outcome for each in game.plate_appearances if each.side == side]
            batting = box["teamStats"]["batting"]
            assert len(outcomes) == batting["plateAppearances"], path.name
            assert outcomes.count("home_run") == batting["homeRuns"]
            assert getattr(game, side).score == batting["runs"]
            assert len(getattr(game, side).positions) == 9
        assert game.finished_on is None


def test_a_finished_game_is_dated_from_its_first_pitch(events):
    game = events(746865)
    first_pitch = datetime(2024, 6, 15, 18, 20, 32, 268_000, UTC)
    assert [(e.status, e.observed_at) for e in of_type(game, "game.status_changed")] == [
        ("started", first_pitch),
        ("final", datetime(2024, 6, 15, 20, 50, 13, tzinfo=UTC)),
    ]
    (weather,) = of_type(game, "weather.observed")
    assert weather.reconstructed
    assert (first_pitch - weather.observed_at).total_seconds() == 1
    assert (weather.temperature_f, weather.wind_mph) == (78, 11)
    assert weather.wind_direction == "right_to_left"
    assert (game[0].home.probable_pitcher_id, game[0].home.probable_pitcher_throws) == (684007, "L")


def test_lineups_are_the_starters_and_not_the_final_batting_order(real_data):
    with_substitutes = 0
    for path in real_data.glob("responses/mlb/feed_final/*"):
        body = recorded.read(path)
        reading = read_game_feed(body)
        boxes = json.loads(body)["liveData"]["boxscore"]["teams"]
        for lineup in of_type(reading.events, "lineup.posted"):
            box = boxes[lineup.side]
            for batter_id in lineup.batter_ids:
                assert not box["players"][f"ID{batter_id}"]["gameStatus"]["isSubstitute"]
            with_substitutes += list(lineup.batter_ids) != box["battingOrder"]
    assert with_substitutes > 20


def test_batted_balls_match_savants(real_data, events):
    (batted,) = of_type(events(746865), "balls.batted")
    savant = pl.read_parquet(real_data / "statcast/2024.parquet").filter(game_pk=746865)
    rows = {row["at_bat_number"]: row for row in savant.iter_rows(named=True)}
    assert len(batted.balls) > 40
    for ball in batted.balls:
        row = rows[ball.at_bat_number]
        assert ball.batter_id == row["batter"]
        assert ball.launch_speed_mph == pytest.approx(row["launch_speed"], abs=0.01)
        assert ball.spray_angle_deg == pytest.approx(row["spray_angle"], abs=0.1)


def test_a_game_that_starts_after_midnight_in_utc_keeps_its_official_date(events):
    game = events(823163)[0]
    assert game.starts_at == datetime(2026, 3, 27, 2, 10, tzinfo=UTC)
    assert game.official_date == date(2026, 3, 26)


@pytest.mark.parametrize(
    ("game_pk", "roofs", "temperatures"),
    [
        (717055, ["open"], [75]),
        (745218, ["closed"], [59]),
        (718594, ["closed"], [72]),
        (746552, [], []),
    ],
)
def test_the_roof_is_todays_and_empty_weather_is_unknown(events, game_pk, roofs, temperatures):
    game = events(game_pk)
    assert [event.roof for event in of_type(game, "roof.changed")] == roofs
    assert [event.temperature_f for event in of_type(game, "weather.observed")] == temperatures


@pytest.mark.parametrize(
    ("game_pk", "team_id", "venue_id"), [(745444, 135, 5150), (631220, 147, 2681)]
)
def test_the_park_is_the_games_and_not_the_home_teams(events, game_pk, team_id, venue_id):
    game = events(game_pk)[0]
    assert (game.home.team_id, game.venue_id, game.game_type) == (team_id, venue_id, "regular")


def test_an_untracked_ball_has_no_speed_rather_than_zero(events):
    (batted,) = of_type(events(715720), "balls.batted")
    (ball,) = [ball for ball in batted.balls if ball.at_bat_number == 55]
    assert ball.outcome in IN_PLAY
    assert (ball.launch_speed_mph, ball.launch_angle_deg) == (None, None)


def test_an_inning_that_ends_on_the_bases_adds_no_plate_appearance(events):
    (game,) = of_type(events(718322), "game.completed")
    assert {50, 51, 52} & {each.at_bat_number for each in game.plate_appearances} == {50, 52}


def test_an_impossible_measurement_costs_only_itself(real_data):
    feed = recorded.feed(real_data, 746865)
    feed["liveData"]["plays"]["allPlays"][6]["playEvents"][-1]["hitData"]["launchSpeed"] = 688
    feed["gameData"]["weather"]["temp"] = "n/a"
    reading = read(feed)
    ball = reading.appearances[6]
    assert (ball.launch_speed_mph, ball.launch_angle_deg, ball.outcome) == (None, 23, "single")
    (weather,) = of_type(reading.events, "weather.observed")
    assert (weather.temperature_f, weather.wind_mph) == (None, 11)


@pytest.mark.parametrize(
    ("game_pk", "abstract", "code", "detail", "status"),
    [
        (746552, "Preview", "P", "Delayed Start: Rain", "delayed"),
        (746552, "Live", "P", "Warmup", "scheduled"),
        (746552, "Final", "D", "Postponed", "postponed"),
        (746552, "Final", "C", "Cancelled: Rain", "cancelled"),
        (746552, "Other", "X", "Something new", "scheduled"),
        (776792, "Live", "M", "Manager challenge: Force play", "started"),
        (776792, "Live", "I", "Delayed: Rain", "started"),
        (776792, "Live", "U", "Suspended: Rain", "suspended"),
        (776792, "Other", "X", "Something new", "started"),
    ],
)
def test_status_follows_the_code_whatever_the_wording(
    real_data, game_pk, abstract, code, detail, status
):
    feed = recorded.feed(real_data, game_pk)
    feed["gameData"]["status"].update(
        abstractGameState=abstract, codedGameState=code, detailedState=detail
    )
    events = read(feed).events
    assert of_type(events, "game.status_changed")[-1].status == status
    assert not of_type(events, "game.completed")
