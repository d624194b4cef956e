"""Today and tomorrow with no servers: MLB is asked once, and nothing is stored."""

import json
from datetime import UTC, datetime, timedelta

import pytest

import longball as front
from longball.errors import LongballError
from longball_services.days import today
from tests.feeds.loopback import Loopback
from tests.feeds.made_game import MadeGame, hitter, nine

pytestmark = pytest.mark.filterwarnings("ignore:OLD RATINGS")


@pytest.fixture
def mlb(monkeypatch):
    """Today: a game with its lineups and one without. Tomorrow: one more."""
    now = datetime.now(UTC)
    earlier, later = now - timedelta(hours=3), now + timedelta(hours=2)
    with Loopback() as server:
        for service in ("MLB", "WEATHER"):
            monkeypatch.setenv(f"LONGBALL_{service}_URL", server.url)
        server.add(MadeGame(1, today(), later, earlier)).post_lineups(now - timedelta(hours=1))
        server.add(MadeGame(2, today(), later, earlier, 147, 111, 3))
        server.add(MadeGame(4, today() + timedelta(1), later + timedelta(1), earlier))
        yield server


def test_today_has_mlbs_lineups_and_the_forecast_from_one_request_each(mlb, longball, tmp_path):
    done = longball("predict", "--format", "json")
    board = json.loads(done.stdout)
    assert (board["date"], board["simulated"]) == (str(today()), False)
    assert done.stderr.startswith("OLD RATINGS") and done.stderr.count("\n") == 1
    posted, awaited = board["games"]
    assert (posted["weather"]["temperature_f"], awaited["weather"]["temperature_f"]) == (72, 80)
    confirmed = {
        row["batter_id"] for row in board["hitters"] if row["lineup_status"] == "confirmed"
    }
    assert confirmed == {*nine(138), *nine(112)}
    asked = sorted(path for path, _ in mlb.requests)
    feeds = [mlb.games[game_pk].path for game_pk in (1, 2)]
    assert asked == [*feeds, "/v1/forecast", "/v1/forecast", "/v1/schedule"]
    assert not list((tmp_path / "home").rglob("*.parquet"))


def test_every_question_can_be_asked_of_today_or_tomorrow(mlb, longball):
    assert set(front.predict("tomorrow")["game_id"]) == {"4"}
    assert sorted(front.slate().games["game_id"]) == ["1", "2"]
    answer = front.what_if(hitter(112, 1), temperature_f=100)
    assert answer.after["probability"] > answer.before["probability"]
    steps = json.loads(longball("explain", hitter(112, 1), "--format", "json").stdout)
    assert steps[-1]["probability"] == pytest.approx(answer.before["probability"])


def test_a_day_without_games_is_an_empty_board_with_the_usual_columns(mlb):
    far = today() + timedelta(5)
    assert front.predict(far).schema == front.predict().schema and front.predict(far).is_empty()
    assert front.slate(far).games.is_empty()


def test_a_missing_feed_or_forecast_is_named_and_the_board_is_still_made(mlb):
    mlb.bodies |= {"/v1/forecast": None, mlb.games[2].path: None}
    with pytest.warns(UserWarning) as warned:
        board = front.predict()
    feed, forecast, ratings = (str(each.message) for each in warned)
    assert "1 of 2 games there is only what the schedule says" in feed
    assert "2 of 2 games there is no forecast" in forecast and "404" in forecast
    assert "data sync" in ratings and set(board["game_id"]) == {"1", "2"}


def test_without_the_schedule_there_is_no_board(mlb):
    mlb.bodies["/v1/schedule"] = None
    with pytest.raises(LongballError, match=r"MLB could not be asked .* 404"):
        front.predict()
