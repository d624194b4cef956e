"""Results beside forecasts."""

from datetime import date

import pytest

from longball.day_board import day_board, hitter_table
from longball.day_results import day_results, with_result
from longball.events.log import FactLog
from tests.events import made
from tests.events.made import CUBS
from tests.stack.offline import expected_board

START = (made.scheduled(), made.lineup(-90), made.status(0, "started"))
LINE = {"inning": 3, "half": "bottom", "away_score": 1, "home_score": 2}


def game_after(*events):
    log = FactLog(events)
    balls = {"contacts": [ball.model_dump() for ball in log.balls()], "score": log.score()}
    return with_result(expected_board(log), balls if log.saw_balls or log.score() else None)


def counts(game):
    return {row["batter_id"]: row["home_runs"] for row in game["hitters"] if row["home_runs"]}


def test_home_runs_are_null_before_first_pitch_and_then_counted():
    before = game_after(*START[:2])
    assert {row["home_runs"] for row in before["hitters"]} == {before["result"]} == {None}
    assert {row["home_runs"] for row in game_after(*START)["hitters"]} == {0}

    untracked = made.ball(40, 20, launch_speed_mph=None)
    during = game_after(*START, made.ball(5, 1), untracked, made.ball(50, 30, outcome="double"))
    assert counts(during) == {CUBS[0]: 2}
    assert [row | {"home_runs": None} for row in during["hitters"]] == before["hitters"]


def test_a_home_run_that_is_overturned_or_taken_back_no_longer_counts():
    homer = made.ball(5, 1)
    assert counts(game_after(*START, homer, made.ball(6, 1, outcome="double"))) == {}
    assert counts(game_after(*START, homer, made.taken_back(homer, 6))) == {}


def test_the_score_is_the_latest_told_unless_play_has_gone_past_it():
    told = made.status(50, "started", linescore=LINE)
    score = {"away": 1, "home": 2, "inning": 3, "half": "bottom"}
    assert game_after(*START, told, made.ball(40, inning=2))["result"]["score"] == score
    later = game_after(*START, told, made.ball(90, inning=6))["result"]["score"]
    assert later == {"away": None, "home": None, "inning": 6, "half": "bottom"}

    sides = made.completed(170).model_dump(include={"away", "home"})
    sides["away"]["score"], sides["home"]["score"] = 4, 7
    final = game_after(*START, told, made.completed(170, **sides))
    row = hitter_table(day_board(date(2026, 6, 13), [final])).filter(batter_id=CUBS[0])
    assert row.select("status", "home_runs", "away_score", "home_score").row(0) == (
        "final",
        1,
        4,
        7,
    )


def test_a_day_sums_only_the_finished_games_whose_plays_are_known():
    played = game_after(*START, made.completed(170, homered=CUBS[:2]))
    silent = game_after(*START, made.status(170, "final")) | {"game_id": "2", "hitters": []}
    going = game_after(*START, made.ball(5)) | {"game_id": "3", "hitters": []}
    summed = day_results(day_board(date(2026, 6, 13), [played, silent, going]))
    assert (summed["finished"], summed["games"], summed["games_counted"]) == (False, 3, 1)
    assert summed["home_runs"] == {"expected": played["expected_home_runs"], "actual": 2}
    expected = pytest.approx(sum(row["probability"] for row in played["hitters"]), abs=1e-4)
    assert summed["starters_who_homered"] == {"expected": expected, "actual": 2}
    assert summed["top_ten_who_homered"]["actual"] == 1
    assert [row["name"] for row in summed["long_shots"]] == ["Nico Hoerner"]
