"""The live board, from the bundled ratings and made-up facts."""

import copy
import json
import math
import subprocess
import sys
from dataclasses import fields, replace
from datetime import UTC, date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.conditions import Conditions, compass_wind, reported_wind
from longball.events.facts import GameFacts, Starter, TeamFacts
from longball.events.models import RosterPlayer
from longball.pregame.board import game_board, game_boards
from longball.pregame.explanation import explain
from longball.pregame.ratings import bundled_ratings
from longball.teams import TEAMS
from tests.pregame.games import (
    CUBS,
    DODGERS,
    GUARDIANS,
    OHTANI,
    RAMIREZ,
    WRIGLEY,
    game,
    rows,
    team,
)

SEATTLE, HOUSTON, PETCO, OAKLAND, SACRAMENTO = 680, 2392, 2680, 10, 2529
SKENES, SKUBAL = 694973, 669373
GALE = Conditions(95, 80, reported_wind(20, "out_to_center"))


def env(facts, batter_id=OHTANI):
    return rows(facts)[batter_id]["factors"]["game_env"]


def test_every_team_has_a_board_as_soon_as_a_game_is_scheduled():
    for club in TEAMS:
        opponent = TeamFacts(CUBS if club.team_id != CUBS else DODGERS)
        board = rows(game(away=TeamFacts(club.team_id), home=opponent)).values()
        side = [row for row in board if row["side"] == "away"]
        nine, bench = side[:9], side[9:]
        assert [(row["slot"], row["lineup_status"]) for row in nine] == [
            (slot, "projected") for slot in range(1, 10)
        ]
        assert {(row["slot"], row["lineup_status"]) for row in bench} == {(None, "bench")}
        assert all(0 < row["probability"] < row["probability_if_starts"] for row in side)
        assert {row["formula"]["factors"]["confirmed_lineup_factor"] for row in side} == {0.85}
        assert all(row["formula"]["expected_pa"] < 3.8 for row in bench)
        assert not any(row["name"].startswith("Player") for row in side)


def test_a_scratch_leaves_the_hitter_out_and_moves_only_two_rows():
    before = game()
    stand_in = next(key for key, row in rows(before).items() if row["lineup_status"] == "out")
    lineup = tuple(stand_in if batter == OHTANI else batter for batter in before.away.lineup)
    after = rows(replace(before, away=replace(before.away, lineup=lineup)))
    assert {key for key, row in rows(before).items() if row != after[key]} == {OHTANI, stand_in}
    assert (after[OHTANI]["lineup_status"], after[OHTANI]["slot"]) == ("out", None)
    assert after[OHTANI]["probability"] == after[OHTANI]["formula"]["probability"] == 0
    assert after[stand_in]["probability"] == after[stand_in]["probability_if_starts"]


def test_a_stranger_who_was_listed_once_stays_on_the_board():
    row = rows(game(away=team(DODGERS, ever_listed=frozenset({7}))))[7]
    assert (row["lineup_status"], row["probability"], row["name"]) == ("out", 0, "Player 7")


def test_one_sides_lineup_leaves_the_other_sides_rows_alone():
    morning = game(away=team(DODGERS, confirmed=False), home=team(CUBS, confirmed=False))
    before, after = rows(morning), rows(replace(morning, away=team(DODGERS)))
    assert {row["side"] for key, row in before.items() if row != after[key]} == {"away"}


def test_a_hitter_traded_to_the_opponent_has_one_row():
    home = team(CUBS)
    home = replace(home, lineup=(OHTANI, *home.lineup[1:]))
    board = game_board(game(away=team(DODGERS, confirmed=False), home=home), bundled_ratings())
    assert [row["side"] for row in board["hitters"] if row["batter_id"] == OHTANI] == ["home"]


def test_a_projected_lineup_is_followed_but_not_taken_as_certain():
    unposted = rows(game(away=team(DODGERS, confirmed=False)))
    lineup = (*team(DODGERS).lineup[:0:-1], 7)
    posted = rows(game(away=team(DODGERS, confirmed=False, lineup=lineup)))
    assert [posted[batter]["slot"] for batter in lineup] == list(range(1, 10))
    assert posted[OHTANI]["lineup_status"] == "bench"

    def chance(board, batter):
        return board[batter]["factors"]["confirmed_lineup_factor"]

    assert chance(posted, OHTANI) < chance(unposted, OHTANI)
    assert chance(unposted, lineup[0]) < chance(posted, lineup[0]) < 1


def test_a_roster_says_who_is_active_and_describes_newcomers():
    rookie = RosterPlayer(player_id=7, name="New Hitter", bats="L", position="RF")
    arms = [RosterPlayer(player_id=8, position="P", throws="L"), RosterPlayer(player_id=SKENES)]
    kept = bundled_ratings().active_hitters(DODGERS)[:11]
    roster = (rookie, *arms, *(RosterPlayer(player_id=batter) for batter in kept))
    facts = game(away=team(DODGERS, confirmed=False, roster=roster, starter=Starter(8)))
    side = {key: row for key, row in rows(facts).items() if row["side"] == "away"}
    assert set(side) == {7, *kept}
    assert (side[7]["name"], side[7]["bats"]) == ("New Hitter", "L")
    chances = [row["factors"]["confirmed_lineup_factor"] for row in side.values()]
    assert sum(chances) == pytest.approx(9, abs=1e-3)
    assert game_board(facts, bundled_ratings())["away"]["starter"]["throws"] == "L"


def test_a_starter_counts_by_the_batters_he_is_expected_to_face():
    def starter_parts(faced):
        board = rows(game(home=team(CUBS, starter=Starter(SKENES, expected_batters_faced=faced))))
        return [row["parts"]["starter"] for row in board.values() if row["side"] == "away"][:9]

    usual, opener = starter_parts(None), starter_parts(4)
    assert all(ace < brief <= 1 for ace, brief in zip(usual, opener, strict=True))
    assert opener[0] < opener[8] == 1
    assert set(starter_parts(0)) == {1}


def test_a_switch_hitter_changes_sides_with_the_starter():
    def against(throws, bats):
        roster = (RosterPlayer(player_id=RAMIREZ, bats=bats),) if bats else None
        home = team(CUBS, starter=Starter(SKUBAL, throws=throws))
        row = rows(game(venue_id=7, away=team(GUARDIANS, roster=roster), home=home))[RAMIREZ]
        return row["parts"]["park"], row["formula"]["factors"]["pitching_factor"]

    assert against("R", None) == against("R", "L")
    assert against("L", None) == against("L", "R")
    assert all(a != b for a, b in zip(against("R", None), against("L", None), strict=True))


def test_a_two_way_player_hits_as_himself_and_a_pitcher_does_not():
    usual = rows(game())[OHTANI]
    assert rows(game(away=team(DODGERS, starter=Starter(OHTANI))))[OHTANI] == usual
    assert usual["factors"]["hitter_skill"] > 0.05
    lineup = (*team(DODGERS).lineup[:8], SKENES)
    pitcher = rows(game(away=team(DODGERS, starter=Starter(SKENES), lineup=lineup)))[SKENES]
    assert "pitcher_batting" in pitcher["flags"]
    assert pitcher["probability"] < 0.03


def test_weather_counts_under_an_open_roof_and_not_under_a_closed_one():
    def with_roof(roof, conditions=GALE):
        return env(game(SEATTLE, conditions=replace(conditions, roof=roof)))

    assert with_roof("closed") == with_roof("closed", Conditions(59))
    assert with_roof("closed") < with_roof(None) < with_roof("open")


def test_under_a_closed_roof_only_the_roof_gets_the_credit():
    parts = rows(game(SEATTLE, conditions=replace(GALE, roof="closed")))[OHTANI]["parts"]
    assert parts["temperature"] == parts["wind"] == parts["humidity"] == 1 != parts["roof"]


def test_an_unknown_roof_is_guessed_from_the_parks_habits_and_the_rain():
    def closed_chance(venue_id, **conditions):
        facts = game(venue_id, conditions=Conditions(**conditions))
        return game_board(facts, bundled_ratings())["roof_closed_chance"]

    assert closed_chance(SEATTLE) < 0.3 < 0.9 < closed_chance(HOUSTON)
    assert closed_chance(SEATTLE, rain_chance_pct=80) == 0.8
    assert closed_chance(WRIGLEY, rain_chance_pct=80) == closed_chance(HOUSTON, roof="open") == 0


def test_unknown_weather_is_the_parks_usual_for_the_month():
    april, july = (env(game(official_date=date(2026, month, 15))) for month in (4, 7))
    assert env(game(official_date=date(2026, 4, 15), conditions=Conditions(40))) < april < july


def test_wind_matters_most_at_wrigley():
    def lift(venue_id):
        winds = (reported_wind(10, way) for way in ("out_to_center", "in_from_center"))
        out, into = (env(game(venue_id, conditions=Conditions(wind=wind))) for wind in winds)
        return math.log(out / into) / 20

    assert 0 < lift(PETCO) < 0.012 < 0.018 < lift(WRIGLEY) < 0.03


def test_the_park_follows_the_venue_and_an_unknown_one_is_neutral():
    def park_figures(venue_id):
        row = rows(game(venue_id, home=team(133)))[OHTANI]
        return row["parts"]["park"], row["formula"]["factors"]["game_env"], row["flags"]

    assert park_figures(OAKLAND)[0] < 0.97 < park_figures(SACRAMENTO)[0]
    assert park_figures(999_999) == (1, 1, ["unknown_park"])
    assert rows(game(left_park_factor=1.25))[OHTANI]["parts"]["park"] == 1.25


def test_the_games_own_fields():
    pitch = datetime(2025, 7, 4, 18, 21, tzinfo=UTC)
    facts = game(official_date=pitch.date(), status="started", first_pitch_at=pitch)
    board = game_board(facts, bundled_ratings())
    assert board["first_pitch_at"] == "2025-07-04T18:21:00Z"
    assert board["frozen"] and board["hindsight"] and board["later_coefficients"]
    board = game_board(game(status="postponed"), bundled_ratings())
    assert not (board["frozen"] or board["hindsight"] or board["later_coefficients"])
    assert (board["ratings_through"], board["hitters"]) == ("2025-11-01", [])


@pytest.mark.parametrize(
    ("day", "game_type", "old"),
    [
        (date(2025, 9, 30), "postseason", False),
        (date(2025, 10, 24), "postseason", True),
        (date(2026, 3, 26), "regular", False),
        (date(2026, 4, 20), "regular", True),
        (date(2027, 3, 25), "regular", True),
        (date(2024, 7, 4), "regular", False),
    ],
)
def test_ratings_are_old_once_they_miss_days_of_a_season(day, game_type, old):
    ratings = replace(bundled_ratings(), through=date(2025, 9, 28))
    board = game_board(game(official_date=day, game_type=game_type), ratings)
    assert (board["old_ratings"], board["ratings_age_days"]) == (old, (day - ratings.through).days)


def test_changing_a_board_does_not_change_the_next():
    def wreck(value):
        for inner in value.values() if isinstance(value, dict) else value:
            if isinstance(inner, dict | list):
                wreck(inner)
        value.clear()

    board = game_board(game(), bundled_ratings())
    kept = copy.deepcopy(board)
    wreck(board)
    assert game_board(game(), bundled_ratings()) == kept


def test_the_live_path_needs_no_heavy_library():
    program = (
        "import sys, longball.pregame.board, longball.pregame.ratings as r; r.bundled_ratings();"
        "print(*{'polars', 'scipy', 'numba', 'matplotlib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"


def maybe(values):
    return st.none() | values


IDS = st.integers(-(2**31) + 1, 2**31 - 1)
SIDES = st.builds(
    TeamFacts,
    team_id=st.sampled_from([DODGERS, CUBS]) | IDS,
    starter=st.builds(
        Starter,
        maybe(st.just(SKENES) | IDS),
        throws=maybe(st.sampled_from("LR")),
        expected_batters_faced=maybe(st.floats(0, 45)),
    ),
    lineup=maybe(st.lists(st.just(OHTANI) | IDS, min_size=9, max_size=9, unique=True).map(tuple)),
    roster=maybe(
        st.lists(
            st.builds(RosterPlayer, player_id=IDS, birth_date=maybe(st.dates())), min_size=1
        ).map(tuple)
    ),
).flatmap(
    lambda side: st.booleans().map(
        lambda ok: replace(side, lineup_confirmed=ok and bool(side.lineup))
    )
)
GAMES = st.builds(
    game,
    venue_id=st.sampled_from([WRIGLEY, SEATTLE, 19]) | IDS,
    official_date=st.dates(date(1871, 1, 1), date(2200, 12, 31)),
    away=SIDES,
    home=SIDES,
    day_night=maybe(st.sampled_from(["day", "night"])),
    left_park_factor=maybe(st.floats(0.25, 4)),
    conditions=st.builds(
        Conditions,
        maybe(st.floats(-20, 135)),
        maybe(st.floats(0, 100)),
        maybe(st.builds(compass_wind, st.floats(0, 100), st.floats(0, 360), maybe(st.just(37)))),
        maybe(st.floats(0, 100)),
        maybe(st.sampled_from(["open", "closed"])),
    ),
)


@pytest.mark.filterwarnings("error")
@settings(max_examples=120)
@given(GAMES)
def test_any_facts_give_a_plain_board_whose_figures_add_up(facts):
    board = game_board(facts, bundled_ratings())
    assert json.loads(json.dumps(board, allow_nan=False)) == board
    for row in board["hitters"]:
        *per_pa, starting = row["factors"].values()
        if_starts = 1 - (1 - min(math.prod(per_pa), 0.5)) ** row["expected_pa"]
        assert row["probability_if_starts"] == pytest.approx(if_starts, abs=1e-4)
        assert row["probability"] == pytest.approx(if_starts * starting, abs=1e-4)
        assert 0 <= row["formula"]["probability"] < 1
        once, twice = row["probability"], row["probability_two_or_more"]
        assert 0 <= twice <= once <= once + twice <= row["expected_home_runs"] + 2e-6
        why = explain(row)
        assert 0.10 < why["average"] < 0.13
        added = sum(part["adds"] for factor in why["factors"] for part in factor["parts"])
        assert why["average"] + added == pytest.approx(row["probability"], abs=1e-9)


@settings(max_examples=25)
@given(st.lists(GAMES, max_size=4), st.booleans())
def test_games_worked_out_together_get_the_boards_that_they_would_alone(games, same_day):
    if same_day:
        games = [replace(each, official_date=date(2025, 9, 29)) for each in games]
    alone = [game_board(each, replace(bundled_ratings())) for each in games]
    assert game_boards(games, replace(bundled_ratings())) == alone


@settings(max_examples=25)
@given(GAMES, GAMES, st.sampled_from([each.name for each in fields(GameFacts)]))
def test_a_board_does_not_depend_on_the_one_before_it(facts, other, changed):
    game_board(facts, bundled_ratings())
    for later in (
        replace(facts, **{changed: getattr(other, changed)}),
        replace(facts, home=other.home),
    ):
        assert game_board(later, bundled_ratings()) == game_board(later, replace(bundled_ratings()))


def test_the_explanation_credits_each_part_in_its_own_direction():
    why = explain(rows(game(conditions=GALE, away=team(DODGERS, confirmed=False)))[OHTANI])
    parts = {part["name"]: part for factor in why["factors"] for part in factor["parts"]}
    assert parts["wind"]["adds"] > parts["temperature"]["adds"] > 0.01
    assert parts["chance_of_starting"]["adds"] < 0 == parts["roof"]["adds"]
    assert all((part["adds"] > 0) == (part["multiplier"] > 1) for part in parts.values())
