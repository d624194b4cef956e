"""What the walls and the air do to a ball's score, and which parks it leaves."""

from datetime import date

import polars as pl
import pytest

from longball.conditions import Conditions
from longball.events.log import FactLog
from longball.flight.environment import WEATHER
from longball.flight.wall_files import load_walls
from longball.history.store import History
from longball.parks import park
from longball.xwoba.features.contacts import ALIGNMENT_COLUMNS
from longball.xwoba.frames import score_file, score_frame, score_tracked
from longball.xwoba.outcomes import PROBABILITIES
from longball.xwoba.scoring import GameScorer
from longball_services.ledger.venues import keep_venues
from tests.events import made
from tests.xwoba.balls import ball, live

FENWAY, KAUFFMAN, COORS, YANKEE, MEXICO_CITY = 3, 7, 19, 3313, 5340


def test_a_balls_own_distance_and_result_never_reach_its_score(bundled):
    told = [{}, {"distance_ft": 300, "outcome": "out"}, {"distance_ft": 450, "outcome": "home_run"}]
    scores = live(bundled, [ball(101, 29, -20, **each) for each in told])
    assert len({tuple(each[name] for name in (*PROBABILITIES, "xwoba")) for each in scores}) == 1
    assert scores[1]["home_run_parks"] == 0 < scores[0]["home_run_parks"]
    assert scores[2]["home_run_parks"] == len(scores[2]["parks"]) == 30


def test_what_happened_in_its_own_park_outranks_the_rule(bundled):
    short, long = {"distance_ft": 290}, {"distance_ft": 440}
    inside, robbed, pending = live(
        bundled,
        [
            ball(99, 14, 10, outcome="home_run", **short),
            ball(108, 28, -30, outcome="out", **long),
            ball(108, 28, -30, **long),
        ],
    )
    assert (inside["parks"], inside["park_names"]) == ([17], "Wrigley Field")
    assert set(pending["parks"]) - set(robbed["parks"]) == {17}


def test_a_home_run_in_a_park_that_is_not_one_of_the_thirty_counts_that_park(bundled):
    cheap = ball(90, 30, -20, outcome="home_run", distance_ft=350)
    huge = ball(116, 28, -20, outcome="home_run", distance_ft=500)
    scores = live(bundled, [cheap, huge], venue_id=MEXICO_CITY)
    assert [each["home_run_parks"] for each in scores] == [1, 30]
    assert scores[0]["parks"] == [MEXICO_CITY] == scores[1]["parks"][30:]
    [nowhere] = live(bundled, [ball(80, 12, 0, outcome="home_run")], venue_id=None)
    assert (nowhere["home_run_parks"], nowhere["parks"]) == (1, [])


def test_each_parks_air_is_allowed_for(bundled):
    def parks(venue_id):
        return live(bundled, [ball(101, 30, -20, distance_ft=390)], venue_id=venue_id)[0]["parks"]

    assert COORS in parks(YANKEE) and COORS not in parks(COORS)
    assert len(parks(COORS)) < len(parks(YANKEE)) - 8


def test_a_short_home_run_down_the_line_leaves_few_parks(bundled):
    porch = ball(99.8, 36, 46.6, distance_ft=326, outcome="home_run")
    [score] = live(bundled, [porch], venue_id=YANKEE, game_date=date(2025, 5, 20))
    assert YANKEE in score["parks"] and score["home_run_parks"] <= 3


@pytest.mark.parametrize("season", [1871, 1985, 2200])
def test_a_ball_of_any_season_is_tried_in_some_parks(bundled, season):
    [score] = live(bundled, [ball(115, 28, -20)], game_date=date(season, 6, 1))
    assert 26 <= score["home_run_parks"] <= 30


def test_a_file_with_no_deep_or_no_tracked_ball_still_has_every_column(bundled, league):
    for speed in (60, None):
        balls = {
            "launch_speed": [speed],
            "launch_angle": [-5],
            "spray_angle": [0],
            "game_year": 2033,
        }
        row = score_frame(pl.DataFrame(balls), history=league, release=bundled).row(0, named=True)
        assert (row["home_run_parks"], row["carry_ft"]) == (speed and 0, None)


def test_a_foul_ball_or_a_grounder_leaves_no_park(bundled):
    balls = [ball(110, 30, 70, distance_ft=420), ball(121, 4, 44, distance_ft=340)]
    assert [each["parks"] for each in live(bundled, balls)] == [[], []]


def test_fences_that_moved_and_a_park_never_played_in_change_the_chance(bundled):
    def chance(release, venue_id, season=2026):
        fly, day = ball(100, 29, -22), date(season, 7, 1)
        return live(release, [fly], venue_id=venue_id, game_date=day)[0]["p_home_run"]

    assert chance(bundled, KAUFFMAN) > chance(bundled, KAUFFMAN, 2025) + 0.12
    assert chance(bundled.fair(), KAUFFMAN) == chance(bundled.fair(), KAUFFMAN, 2025)
    assert chance(bundled, MEXICO_CITY) > 0.85 > 0.7 > chance(bundled, None)


def test_an_operators_wall_changes_the_score_without_any_training(bundled, tmp_path):
    points = "venue_id,spray_deg,distance_ft,height_ft\n3,-45,300,4\n3,45,300,4\n"
    (tmp_path / "walls.csv").write_text(points)
    fly = {"launch_speed": [94], "launch_angle": [30], "spray_angle": [10], "home_team": ["BOS"]}
    before = score_frame(pl.DataFrame(fly), release=bundled).row(0, named=True)
    after = score_frame(pl.DataFrame(fly), release=bundled, walls=load_walls(tmp_path))
    assert before["p_home_run"] < 0.1 and after["p_home_run"].item() > 0.8
    assert (before["park_names"], after["park_names"].item()) == ("", park(FENWAY).name)


async def test_a_venue_we_do_not_know_scores_from_its_file_as_it_did_live(bundled, tmp_path):
    described = {"venue_elevation_ft": 6000, "venue_distances": {"center_ft": 360}}
    schedule = made.scheduled(venue_id=99999, **described)
    fenway = made.scheduled(venue_id=FENWAY, venue_distances={"center_ft": 420})
    await keep_venues(tmp_path, [fenway])
    assert not list(tmp_path.iterdir())
    await keep_venues(tmp_path, [schedule, fenway])
    await keep_venues(tmp_path, [made.scheduled(venue_id=99999, venue_elevation_ft=6000)])

    day, fly = date(2026, 6, 1), ball(97, 30, 0)
    [scored] = GameScorer(bundled, day, FactLog([schedule]).facts().park, Conditions())([fly])
    row = {"launch_speed_mph": 97.0, "launch_angle_deg": 30.0, "spray_angle_deg": 0.0}
    tracked = pl.DataFrame(row | {"date": day, "venue_id": 99999, "outcome": "out"}).with_columns(
        pl.lit(None, pl.Float64).alias(name)
        for name in ("game_id", "distance_ft", *WEATHER, *ALIGNMENT_COLUMNS)
    )
    filed = score_tracked(tracked, None, bundled, load_walls(tmp_path), None)
    assert filed["p_home_run"].item() == scored["p_home_run"] > 0.5
    assert live(bundled, [fly], venue_id=99999, game_date=day)[0]["p_home_run"] < 0.2


def test_real_home_runs_each_leave_a_park_and_cheap_ones_few(bundled, real_data, real_home):
    file, history = real_data / "statcast" / "2025.parquet", History(real_home / "history")
    scored = score_file(file, release=bundled, history=history).drop_nulls("xwoba")
    home_runs = scored.filter(outcome="home_run")
    assert home_runs["home_run_parks"].min() == 1
    long = home_runs.filter(pl.col("distance_ft") >= 433, pl.col("venue_id") != COORS)
    assert long["home_run_parks"].min() >= 25
    porch = home_runs.filter(game_pk=777849, distance_ft=326).row(0, named=True)
    assert porch["batter_name"] == "Aaron Judge" and porch["home_run_parks"] <= 3
    assert "Yankee Stadium" in porch["park_names"]
    assert scored["p_home_run"].sum() == pytest.approx(home_runs.height, rel=0.02)
