"""The formula against cases worked by hand. Every expected figure is arithmetic on the page."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from longball.conditions import Conditions, reported_wind
from longball.events.facts import Starter, TeamFacts
from longball.history.store import History
from longball.pregame.formula import counts, factors
from longball.pregame.inputs.matchups import usual_matchups
from longball.pregame.inputs.players import LEFT, NOBODY, RIGHT, SWITCH, Players
from longball.pregame.ratings import bundled_ratings
from longball.pregame.snapshots import ratings_before
from longball.stats.keyed import with_new_games
from longball.stats.keys import pair
from tests.pregame.games import CUBS, DODGERS, JUDGE, WRIGLEY, YANKEES, game, rows, team

HITTER, PITCHER = 1, 100
# 3% home runs, 35% flies, .400 slugging, 8% barrels.
LEAGUE = {
    "pa": 100_000, "hr": 3000, "flies": 24_500, "typed": 70_000, "bases": 36_000,
    "at_bats": 90_000, "barrels": 5600, "tracked": 70_000,
}  # fmt: skip
YEAR = {
    "pa": 520, "hr": 30, "flies": 147, "typed": 350, "bases": 225, "at_bats": 450, "barrels": 42,
    "tracked": 350,
}  # fmt: skip
CAREER = {
    "pa_left": 400, "hr_left": 12, "pa_right": 1450, "hr_right": 78, "pa_day": 700, "hr_day": 37,
    "pa_night": 1150, "hr_night": 53,
}  # fmt: skip
STARTER = {
    "pa_left": 300, "hr_left": 12, "pa_right": 400, "hr_right": 10, "flies": 196, "typed": 500,
}  # fmt: skip


def worked_ratings(bats=LEFT, year=YEAR, starter=STARTER, park_hr=(350, 260)):
    tables = dict(counts.blank())

    def put(name, key, figures):
        columns = {column: np.array([value]) for column, value in figures.items()}
        tables[name] = tables[name].updated(np.array([key]), columns)

    put("year_league", 0, LEAGUE)
    put("year_hitters", HITTER, year)
    put("careers", HITTER, CAREER)
    put("meetings", pair(HITTER, PITCHER), {"pa": 10, "hr": 2})
    put("year_pitchers", PITCHER, starter)
    put("year_bullpens", CUBS, {"pa_relief": 2000, "hr_relief": 72})
    left, right = park_hr
    park = {"hr_left": left, "expected_left": 300, "hr_right": right, "expected_right": 300}
    put("parks", pair(WRIGLEY, 2025), park)
    # Twelve games of four PA. The oldest two, with three home runs each, fall outside the ten.
    home_runs = np.array([3, 3, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0])
    tables["last_ten"] = with_new_games(
        tables["last_ten"],
        np.zeros(0, int),
        np.full(12, HITTER),
        np.arange(12)[::-1],
        {"pa": np.full(12, 4), "hr": home_runs},
    )
    facts = NOBODY.facts.updated(np.array([HITTER]), {"bats": np.array([bats])})
    return replace(bundled_ratings(), counts=tables, players=Players(facts, {}))


def formula(ratings=None, throws="R", slot=3, confirmed=True, **changes):
    lineup = list(range(2, 10))
    lineup.insert(slot - 1, HITTER)
    away = TeamFacts(DODGERS, lineup=tuple(lineup), lineup_confirmed=confirmed)
    facts = game(
        **{"away": away, "home": team(CUBS, starter=Starter(PITCHER, throws=throws))} | changes
    )
    row = rows(facts, ratings or worked_ratings())[HITTER]["formula"]
    return row | row["factors"]


def close(value):
    return pytest.approx(value, abs=1e-6)


BASE = (
    0.18 * (90 + 4.5) / 2000
    + 0.42 * (30 + 2.4) / 600
    + 0.10 * (3 + 1.5) / 90
    + 0.22 * (78 + 3) / 1550
    + 0.05 * (37 + 3) / 800
    + 0.03 * (2 + 4.5) / 160
)
SKILL = BASE * (0.42 / 0.35) ** 0.4 * (0.500 / 0.400) ** 0.7
FLIES_AND_BULLPEN = ((0.392 / 0.35) ** 0.30) ** 0.3 * ((0.036 / 0.03) ** 0.25) ** 0.2
PITCHING = ((0.04 / 0.03) ** 0.5) ** 0.7 * FLIES_AND_BULLPEN
PARK = 450 / 400


def test_a_whole_game():
    weather = Conditions(85, 70, reported_wind(10, "out_to_right"), roof="open")
    environment = PARK * 1.12 * 1.045 * 1.02
    found = formula(conditions=weather)
    assert found["hitter_skill"] == close(SKILL) == close(0.064637)
    assert found["pitching_factor"] == close(PITCHING)
    assert found["game_env"] == close(environment)
    assert found["probability"] == close(1 - (1 - SKILL * PITCHING * environment) ** 4.55)


def test_an_unconfirmed_lineup_scales_the_rate_per_plate_appearance():
    found, rate = formula(confirmed=False), SKILL * PITCHING * PARK
    assert found["confirmed_lineup_factor"] == 0.85
    assert found["probability"] == close(1 - (1 - 0.85 * rate) ** 4.55)
    assert found["probability_if_starts"] == close(1 - (1 - rate) ** 4.55)


def test_expected_plate_appearances_by_slot():
    by_slot = [formula(slot=slot)["expected_pa"] for slot in range(1, 10)]
    assert by_slot == [4.75, 4.65, 4.55, 4.45, 4.30, 4.15, 4.00, 3.90, 3.80]


@pytest.mark.parametrize(
    ("conditions", "factor"),
    [
        (Conditions(), 1),
        (Conditions(wind=reported_wind(8, "in_from_left")), 0.92),
        (Conditions(wind=reported_wind(20, "left_to_right")), 1),
        (Conditions(wind=reported_wind(30, "out_to_center")), 1.15),
        (Conditions(wind=reported_wind(30, "in_from_center")), 0.85),
        (Conditions(temperature_f=50), 0.94),
        (Conditions(temperature_f=0), 0.90),
        (Conditions(temperature_f=105), 1.08),
        (Conditions(humidity_pct=0), 0.97),
        (Conditions(humidity_pct=100), 1.03),
        (Conditions(100, 90, reported_wind(20, "out_to_left"), roof="closed"), 1),
    ],
)
def test_weather_and_its_caps(conditions, factor):
    assert formula(conditions=conditions)["game_env"] == close(PARK * factor)


@pytest.mark.parametrize(
    ("home_runs", "flies", "split_factor", "fly_factor"),
    [(40, 400, 1.20, 1.10), (0, 50, 0.85, 0.92)],
)
def test_pitching_caps(home_runs, flies, split_factor, fly_factor):
    ratings = worked_ratings(starter=STARTER | {"hr_left": home_runs, "flies": flies})
    expected = split_factor**0.7 * fly_factor**0.3 * 1.2**0.05
    assert formula(ratings)["pitching_factor"] == close(expected)


def test_park_caps_and_an_operators_own_factor():
    assert formula(worked_ratings(park_hr=(900, 0)))["game_env"] == 1.20
    assert formula(worked_ratings(RIGHT, park_hr=(900, 0)))["game_env"] == 0.85
    assert formula(left_park_factor=1.3, right_park_factor=0.7)["game_env"] == 1.3


def test_both_indices_are_one_below_fifty_plate_appearances():
    found = formula(worked_ratings(year=YEAR | {"pa": 49, "hr": 3}))
    assert found["hitter_skill"] == close(BASE + 0.42 * (5.4 / 129 - 32.4 / 600))


def test_a_switch_hitter_takes_the_side_opposite_the_starter():
    ratings = worked_ratings(SWITCH)
    against_right, against_left = formula(ratings, "R"), formula(ratings, "L")
    assert (against_right["game_env"], against_left["game_env"]) == (PARK, 360 / 400)
    assert against_right["pitching_factor"] == close(PITCHING)
    assert against_left["pitching_factor"] == close((0.025 / 0.03) ** 0.35 * FLIES_AND_BULLPEN)
    split_change = 0.22 * (15 / 500 - 81 / 1550)
    assert against_left["hitter_skill"] == close(SKILL * (BASE + split_change) / BASE)


def test_no_history_and_no_starter_are_league_average():
    away = TeamFacts(DODGERS, lineup=tuple(range(11, 20)), lineup_confirmed=True)
    row = rows(game(away=away, home=TeamFacts(YANKEES)), worked_ratings())[11]
    assert row["formula"]["factors"]["hitter_skill"] == 0.03
    assert row["formula"]["factors"]["pitching_factor"] == 1
    assert row["flags"] == ["unknown_hitter", "no_starter"]


def test_the_two_alternatives():
    known = worked_ratings()
    given = {"opponent_id": CUBS, "starter_id": PITCHER, "starter_throws": RIGHT, "day_game": 1}
    matchups = usual_matchups(known.players, date(2026, 6, 15), [HITTER], **given)
    staff = factors.pitching_factor(known, matchups, factors.Variant(staff_factor=True))
    assert staff[0] == close(((0.65 * 0.04 + 0.35 * 0.036) / 0.03) ** 0.5)
    barrels = factors.hitter_skill(known, matchups, factors.Variant(real_barrels=True))
    assert barrels[0] == close(BASE * 1.2**0.4 * (0.12 / 0.08) ** 0.7)


RON_GANT, SCHILLING = 114567, 121811


@pytest.mark.parametrize(
    ("day", "batter_id", "pitcher_id"),
    [(date(2025, 7, 4), JUDGE, 592332), (date(1997, 8, 1), RON_GANT, SCHILLING)],
    ids=["from the bundle", "from the history alone, for a hitter who missed 1994"],
)
def test_the_counts_are_those_of_a_plain_query(real_home, day, batter_id, pitcher_id):
    history = History(real_home / "history")
    tables = ratings_before(day, history).counts
    games = history.games().select("game_id", "finished_on", "day_night")
    plays = history.plate_appearances().join(games, on="game_id", maintain_order="left")
    plays = plays.filter(pl.col("finished_on") < day, ~pl.col("pitcher_batting"))
    in_year = pl.col("finished_on") >= day - timedelta(365)
    own = plays.filter(batter_id=batter_id).collect().lazy()
    last_ten = own.select(pl.col("game_id").unique(maintain_order=True).tail(10)).collect()

    def counted(chosen):
        return chosen.select(pl.len(), (pl.col("outcome") == "home_run").sum()).collect().row(0)

    def stored(table, key, suffix=""):
        return tuple(tables[table].at(key)[name + suffix] for name in ("pa", "hr"))

    assert stored("careers", batter_id, "_left") == counted(own.filter(throws="L"))
    assert stored("careers", batter_id, "_day") == counted(own.filter(day_night="day"))
    assert stored("year_hitters", batter_id) == counted(own.filter(in_year))
    met = counted(own.filter(pitcher_id=pitcher_id))
    assert stored("meetings", pair(batter_id, pitcher_id)) == met
    assert met[0] > 20
    ten = [each.sum() for each in stored("last_ten", batter_id)]
    assert tuple(ten) == counted(own.join(last_ten.lazy(), on="game_id"))
    year = plays.filter(pl.col("season") >= day.year - 1, in_year)
    assert stored("year_league", 0) == counted(year)
    to_righties = year.filter(pitcher_id=pitcher_id, bats="R")
    assert stored("year_pitchers", pitcher_id, "_right") == counted(to_righties)
