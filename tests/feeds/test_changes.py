"""Only what changed is published, and never anything older than what already was."""

import json
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events.log import FactLog
from longball_services.feeds.mlb.changes import Published, news
from longball_services.feeds.mlb.game_feed import read_game_feed
from tests.feeds import recorded
from tests.feeds.made_game import MadeGame, hitter, nine
from tests.feeds.recorded import of_type

START = datetime(2026, 4, 10, 23, tzinfo=UTC)


def at(minutes):
    return START + timedelta(minutes=minutes)


class Follower:
    def __init__(self):
        self.memory = None

    def read(self, body):
        before = self.memory and Published.model_validate_json(self.memory)
        events, after = news(read_game_feed(body), before)
        self.memory = after.model_dump_json()
        return events


def statuses(events):
    return [(event.status, event.observed_at) for event in of_type(events, "game.status_changed")]


def new_game():
    return MadeGame(1, date(2026, 4, 10), START, at(-600))


@pytest.fixture
def game():
    return new_game()


@pytest.fixture
def read(game):
    """Follows the game from the time that its lineups are posted."""
    follower = Follower()
    game.post_lineups(at(-180))
    follower.read(game.body)
    return follower.read


def test_a_newer_feed_with_the_same_facts_publishes_nothing(game, read):
    game.change(at(-100))
    assert read(game.body) == []


def test_a_scratch_publishes_that_side_alone_and_a_cached_reply_cannot_undo_it(game, read):
    cached = game.body
    game.swap(at(-30), "home", hitter(112, 3), hitter(112, 10))
    (lineup,) = read(game.body)
    assert (lineup.side, lineup.batter_ids[2], lineup.observed_at) == (
        "home",
        hitter(112, 10),
        at(-30),
    )
    assert read(cached) == []
    assert read(game.body) == []


def test_a_change_under_the_same_time_stamp_outranks_the_original_for_good(game, read):
    cached = game.body
    game.swap(at(-180), "home", hitter(112, 3), hitter(112, 10))
    (lineup,) = read(game.body)
    assert at(-180) < lineup.observed_at < at(-180) + timedelta(seconds=1)
    assert read(cached) == []


def test_a_player_called_up_today_comes_with_his_name_and_hands(game, read):
    game.swap(at(-60), "away", hitter(138, 9), hitter(138, 20))
    roster, _ = read(game.body)
    (newcomer,) = [player for player in roster.players if player.player_id == hitter(138, 20)]
    assert (newcomer.name, newcomer.bats, newcomer.position) == ("Player 9013820", "R", "1B")


def test_first_pitch_repeats_no_fact_that_was_seen_in_time(game, read):
    game.play(at(2), turns=1)
    events = read(game.body)
    assert [event.type for event in events] == ["game.status_changed", "balls.batted"]
    assert statuses(events) == [("started", at(2))]


def test_a_fact_missed_before_first_pitch_is_reconstructed_once(game):
    read = Follower().read
    read(game.body)
    game.post_lineups(at(-180))
    game.play(at(2), turns=1)
    lineups = of_type(read(game.body), "lineup.posted")
    assert [(list(each.batter_ids), each.reconstructed) for each in lineups] == [
        (nine(138), True),
        (nine(112), True),
    ]
    game.weather["temp"] = "50"
    game.change(at(30))
    assert read(game.body) == []


def test_measurements_that_arrive_late_update_the_one_ball(game, read):
    game.play(at(2), turns=1)
    pitch = game.plays[4]["playEvents"][0]
    measured = pitch.pop("hitData")
    game.change(at(2))
    (first,) = of_type(read(game.body), "balls.batted")
    assert (len(first.balls), first.balls[4].launch_speed_mph) == (18, None)
    pitch["hitData"] = measured
    game.change(at(2))
    (update,) = read(game.body)
    assert [(ball.at_bat_number, ball.launch_speed_mph) for ball in update.balls] == [(5, 84)]
    assert update.observed_at > first.observed_at


def test_a_ball_overturned_on_review_is_withdrawn(game, read):
    game.play(at(2), turns=1)
    read(game.body)
    game.plays[-1]["result"]["eventType"] = "hit_by_pitch"
    game.change(at(4))
    (update,) = read(game.body)
    assert [(ball.at_bat_number, ball.outcome) for ball in update.balls] == [(18, "hit_by_pitch")]


def test_a_scorers_correction_completes_the_game_again(game, read):
    game.finish(at(170))
    (first,) = of_type(read(game.body), "game.completed")
    game.plays[0]["result"]["eventType"] = "single"
    game.change(at(170))
    events = read(game.body)
    (second,) = of_type(events, "game.completed")
    assert second.observed_at > first.observed_at
    assert second.plate_appearances[0].outcome == "single"
    assert statuses(events) == []


def test_a_final_feed_counts_even_if_dated_before_the_last_live_one(game, read):
    game.play(at(2))
    game.change(at(171))
    live = game.body
    read(live)
    game.change(at(170), "F")
    ((status, observed_at),) = statuses(read(game.body))
    assert (status, observed_at > at(171)) == ("final", True)
    assert read(live) == []


def test_a_postponement_that_no_poll_saw_still_voids_the_old_day(game, read):
    game.reschedule(at(-20), date(2026, 4, 11), at(1200))
    events = read(game.body)
    assert statuses(events) == [
        ("postponed", at(-20) - timedelta(milliseconds=1)),
        ("scheduled", at(-20)),
    ]
    assert len(of_type(events, "roster.posted")) == 2
    game.post_lineups(at(1000))
    assert len(of_type(read(game.body), "lineup.posted")) == 2


def test_the_same_lineups_are_published_again_for_a_make_up(game, read):
    game.change(at(-20), "D")
    assert statuses(read(game.body)) == [("postponed", at(-20))]
    game.reschedule(at(60), date(2026, 4, 11), at(1200))
    game.post_lineups(at(1000))
    events = read(game.body)
    assert statuses(events) == [("scheduled", at(1000))]
    assert len(of_type(events, "lineup.posted")) == 2


@pytest.mark.parametrize("wording", ["Warmup", "Delayed Start: Rain"])
def test_a_start_that_mlb_takes_back_before_a_pitch_is_taken_back(game, read, wording):
    game.change(at(1), "I")
    start = read(game.body)
    assert statuses(start) == [("started", at(1))]
    game.lineups["home"][2] = hitter(112, 10)
    game.change(at(3), "P")
    events = read(game.body.replace(b"Pre-Game", wording.encode()))
    facts = FactLog([read_game_feed(new_game().body).game, *start, *events]).facts()
    assert (facts.first_pitch_at, facts.home.lineup[2]) == (None, hitter(112, 10))
    game.play(at(60))
    assert statuses(read(game.body)) == [("started", at(60))]


def test_a_run_that_scores_with_no_ball_in_play_is_still_published(game, read):
    def with_score(runs):
        feed = json.loads(game.body)
        teams = {"away": {"runs": runs}, "home": {"runs": 0}}
        feed["liveData"]["linescore"] = {"currentInning": 3, "isTopInning": True, "teams": teams}
        return json.dumps(feed).encode()

    game.play(at(2))
    log = FactLog([read_game_feed(game.body).game, *(first := read(with_score(1)))])
    assert (statuses(first), log.linescore().away_score) == ([("started", at(2))], 1)
    game.change(at(4))
    assert read(with_score(1)) == []
    game.change(at(5))
    (wild_pitch,) = read(with_score(2))
    log.add(wild_pitch)
    assert (log.linescore().away_score, log.facts().first_pitch_at) == (2, at(2))


def test_a_suspended_game_resumes_without_a_second_pregame(game, read):
    game.play(at(2))
    read(game.body)
    game.suspend(at(90), at(1200))
    assert statuses(read(game.body)) == [("suspended", at(90))]
    game.change(at(1100), "P")
    assert read(game.body) == []
    game.change(at(1201), "I")
    assert statuses(read(game.body)) == [("started", at(1201))]
    game.finish(at(1300))
    (completed,) = of_type(read(game.body), "game.completed")
    assert (completed.official_date, completed.finished_on) == (
        date(2026, 4, 10),
        date(2026, 4, 11),
    )


def test_two_real_states_of_one_game_differ_by_the_balls_between_them(real_data):
    read = Follower().read
    earlier, later = (
        recorded.body(real_data, f"mlb/feed_states/*746139*_{time}.*")
        for time in ("041248", "042717")
    )
    (before,) = of_type(read(earlier), "balls.batted")
    (after,) = read(later)
    assert min(ball.at_bat_number for ball in after.balls) > before.balls[-1].at_bat_number
    assert read(earlier) == []


@pytest.fixture(scope="module")
def states():
    game = new_game()
    steps = (
        lambda: None,
        lambda: game.post_lineups(at(-180)),
        lambda: game.swap(at(-30), "home", hitter(112, 3), hitter(112, 10)),
        lambda: game.play(at(2), turns=1),
        lambda: game.suspend(at(90), at(1200)),
        lambda: game.play(at(1201), turns=1),
        lambda: game.finish(at(1300)),
    )
    return [step() or game.body for step in steps]


@settings(max_examples=40)
@given(order=st.lists(st.integers(0, 6), max_size=10))
def test_replies_in_any_order_end_with_each_ball_once_and_the_right_lineup(states, order):
    read = Follower().read
    events = [event for index in [*order, 6] for event in read(states[index])]
    balls = [ball.at_bat_number for each in of_type(events, "balls.batted") for ball in each.balls]
    assert balls == list(range(1, 73))
    home = [each for each in of_type(events, "lineup.posted") if each.side == "home"]
    assert home[-1].batter_ids[2] == hitter(112, 10)
    moments = [moment for _, moment in statuses(events)]
    assert moments == sorted(moments)
    assert statuses(events)[-1] == ("final", at(1300))
