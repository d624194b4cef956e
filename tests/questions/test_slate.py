"""The slate adds a board up by game, team and starter."""

from datetime import date

import polars as pl
import pytest

import longball as front
from longball.known_day import KnownDay
from longball.pregame.ratings import bundled_ratings
from longball.questions.slate import day_slate
from tests.events import made


def board_of(*events):
    return KnownDay.of(date(2026, 6, 13), events, bundled_ratings()).board()


def test_a_real_days_tables_agree_with_each_other(real_home):
    slate = front.slate("2025-07-04", home=real_home)
    assert [table.height for table in (slate.games, slate.teams, slate.starters)] == [15, 30, 30]
    for table in (slate.games, slate.teams, slate.starters, slate.hitters):
        assert table["expected_home_runs"].is_sorted(descending=True)
    games, teams, starters, hitters = (
        table["expected_home_runs"].sum()
        for table in (slate.games, slate.teams, slate.starters, slate.hitters)
    )
    assert slate.expected_home_runs == pytest.approx(games, abs=0.01) == teams
    assert 0.5 * games < starters < 0.7 * games
    assert slate.hitters["probability"].sum() < hitters < games < 1.1 * hitters
    assert slate.hitters.select(
        (pl.col("probability_two_or_more") < pl.col("probability") ** 2).all()
    ).item()


def test_the_wind_shows_in_what_park_and_weather_add():
    def game(direction):
        wind = made.weather(-60, wind_mph=18, wind_direction=direction, temperature_f=75)
        return day_slate(board_of(made.scheduled(), wind))["games"][0]

    out, inward = game("out_to_center"), game("in_from_center")
    assert inward["park_weather_factor"] < 0.9 and out["park_weather_factor"] > 1.1
    neutral = [each["expected_home_runs"] - each["park_weather_adds"] for each in (out, inward)]
    assert neutral[0] == pytest.approx(neutral[1], rel=0.02)


def test_what_will_not_happen_is_left_out():
    off = [made.scheduled(game_id="2"), made.status(-5, "postponed", game_id="2")]
    scratch = [made.lineup(-200), made.lineup(-100, made.SCRATCHED)]
    slate = day_slate(board_of(made.scheduled(pitcher=None), *scratch, *off))
    assert [game["game_id"] for game in slate["games"]] == ["900001"]
    assert [starter["team"] for starter in slate["starters"]] == ["CHC"]
    cubs = {hitter["batter_id"] for hitter in slate["hitters"] if hitter["team"] == "CHC"}
    assert cubs == set(made.SCRATCHED)


def test_a_board_that_lacks_the_figures_gives_no_total_that_is_too_low():
    board = board_of(made.scheduled(), made.scheduled(game_id="2"))
    del board["games"][0]["expected_home_runs"]
    slate = day_slate(board)
    assert slate["expected_home_runs"] is None and slate["games"][1]["park_weather_adds"] is None
