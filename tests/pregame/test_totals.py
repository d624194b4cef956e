"""Expected home runs on the board: a hitter's, a team's, a starter's and a game's."""

import pytest

from longball.conditions import Conditions, reported_wind
from longball.events.facts import Starter, TeamFacts
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from tests.pregame.games import CUBS, DODGERS, OHTANI, game, rows, team

SKENES, COORS, ORACLE = 694973, 19, 2395


def board(**changes):
    return game_board(game(**changes), bundled_ratings())


def test_a_hitters_counts_are_a_little_above_those_of_independent_plate_appearances():
    row = rows(game())[OHTANI]
    factors, pa = row["factors"], row["expected_pa"]
    rate = factors["hitter_skill"] * factors["pitching_factor"] * factors["game_env"]
    independent = row["probability"] - pa * rate * (1 - rate) ** (pa - 1)
    assert independent < row["probability_two_or_more"] < 1.15 * independent
    assert rate * pa < row["expected_home_runs"] < 1.03 * rate * pa


def test_a_team_adds_its_substitutes_and_a_game_adds_its_teams():
    found = board()
    nine = sum(row["expected_home_runs"] for row in found["hitters"] if row["side"] == "away")
    away, home = (found[side]["expected_home_runs"] for side in ("away", "home"))
    assert away == pytest.approx(1.027 * nine, abs=1e-4)
    assert found["expected_home_runs"] == pytest.approx(away + home)


def test_a_team_is_expected_to_hit_about_as_many_before_its_lineup_as_after():
    before = board(away=team(DODGERS, confirmed=False))["away"]["expected_home_runs"]
    assert before == pytest.approx(board()["away"]["expected_home_runs"], rel=0.12)


def test_a_starter_allows_fewer_if_he_is_good_or_brief():
    def allowed(*starter, **workload):
        facts = team(CUBS, starter=Starter(*starter, **workload))
        return board(home=facts)["home"]["starter"]["expected_home_runs"]

    assert allowed(expected_batters_faced=0) == 0
    assert allowed(SKENES, expected_batters_faced=5) < allowed(SKENES) < allowed()
    assert allowed() < 0.7 * board()["away"]["expected_home_runs"]


def test_the_park_and_weather_factor_is_what_they_do_to_the_games_home_runs():
    gale = Conditions(90, wind=reported_wind(15, "out_to_center"))
    plain, windy = board(left_park_factor=1, right_park_factor=1), board(conditions=gale)
    moved = windy["park_weather_factor"] / plain["park_weather_factor"]
    assert windy["expected_home_runs"] / plain["expected_home_runs"] == pytest.approx(moved, 0.02)
    assert plain["park_factor"] == 1
    assert (
        board(venue_id=ORACLE)["park_factor"] < 0.95 < 1.05 < board(venue_id=COORS)["park_factor"]
    )


def test_nothing_is_expected_of_a_game_that_is_off_or_has_no_known_hitters():
    for found in (board(status="postponed"), board(away=TeamFacts(1), home=TeamFacts(2))):
        assert found["expected_home_runs"] == found["home"]["starter"]["expected_home_runs"] == 0
