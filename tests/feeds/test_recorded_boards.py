"""From MLB's recorded replies all the way to a board, in the cases that others have got wrong."""

from datetime import UTC, datetime

import pytest

from longball.events.log import FactLog
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball_services.feeds.mlb.saved import read_saved
from tests.feeds import recorded
from tests.feeds.live_stack import row
from tests.feeds.recorded import of_type

RAMIREZ, KWAN, ADELL, ABRAMS = 608070, 680757, 666176, 682928


@pytest.fixture
def events(real_data):
    now = datetime(2026, 12, 1, tzinfo=UTC)
    return lambda pattern: read_saved(recorded.body(real_data, f"mlb/{pattern}"), now)[0]


def board(events, away=None, **changes):
    """With the changes made to the game, which is the first event, and to its away side."""
    game, *others = events
    changes["away"] = game.away.model_copy(update=away)
    facts = FactLog([game.model_copy(update=changes), *others]).facts()
    return game_board(facts, bundled_ratings())


def test_hitters_facing_an_unnamed_starter_face_an_average_one_and_say_so(events):
    slate = of_type(events("schedule/2025-09-05*"), "game.scheduled")
    hitters = [each for game in slate for each in board([game])["hitters"]]
    unnamed = [each for each in hitters if each["opposing_starter_id"] is None]
    assert len({each["team"] for each in unnamed}) == 2
    assert unnamed == [each for each in hitters if "no_starter" in each["flags"]]
    assert all(each["probability"] > 0 for each in unnamed)
    assert all(each["parts"]["starter"] == pytest.approx(1, abs=0.05) for each in unnamed)


def test_an_opener_weighs_as_the_few_batters_he_faces(events):
    game = events("feed_final/*776498*")

    def pitching(batters_faced):
        opened = board(game, away={"expected_batters_faced": batters_faced})
        assert opened["away"]["starter"]["name"] == "Lake Bachar"
        return row(opened, ABRAMS)["factors"]["pitching_factor"]

    unaided, opener, workhorse = pitching(None), pitching(8), pitching(24)
    assert abs(unaided - opener) < abs(unaided - workhorse) / 2


@pytest.mark.parametrize(
    ("throws", "same_side", "other_side"), [("L", ADELL, KWAN), ("R", KWAN, ADELL)]
)
def test_a_switch_hitter_takes_the_park_and_the_pitcher_from_the_side_he_bats(
    events, throws, same_side, other_side
):
    game = board(
        events("schedule/PARTIAL_2026-10-05*"),
        away={"probable_pitcher_throws": throws, "probable_pitcher_id": 668909},
    )
    for factor in ("game_env", "pitching_factor"):
        his, same, other = (
            row(game, each)["formula"]["factors"][factor]
            for each in (RAMIREZ, same_side, other_side)
        )
        assert his == same != other


def test_a_team_away_from_its_old_park_does_not_take_that_parks_factor(events):
    def park_parts(game, **changes):
        return {each["parts"]["park"] for each in board(game, **changes)["hitters"]}

    seoul = events("feed_final/*745444*")
    assert park_parts(seoul).isdisjoint(park_parts(seoul, venue_id=2680))
    slate = of_type(events("schedule/2025-09-09*"), "game.scheduled")
    athletics = [game for game in slate if game.home.team_id == 133]
    assert athletics[0].venue_id == 2529
    assert min(park_parts(athletics)) > max(park_parts(athletics, venue_id=10))
