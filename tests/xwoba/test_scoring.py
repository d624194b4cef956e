import json
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.conditions import Conditions, reported_wind
from longball.errors import LongballError
from longball.flight.carry_log import bundled_carry
from longball.flight.wall_files import load_walls
from longball.xwoba.barrels import is_barrel
from longball.xwoba.calibration.schedule import Schedule
from longball.xwoba.following import season_schedule, season_state
from longball.xwoba.frames import score_file, score_frame
from longball.xwoba.outcomes import PROBABILITIES, SCORE_COLUMNS
from longball.xwoba.release import load_release
from longball.xwoba.season_state import SeasonState
from longball.xwoba.study.metrics import measure
from longball.xwoba.totals import totals
from tests.xwoba.balls import MILD, as_events, ball, live
from tests.xwoba.league import savant_season

SCORES = [*PROBABILITIES, "xwoba"]
COORS, ORACLE = 19, 2395


def test_the_bundled_model_knows_baseball(bundled):
    crushed, popped, lined = live(bundled, [ball(112, 28, -25), ball(75, 70, 0), ball(90, 14, 0)])
    assert (crushed["barrel"], crushed["home_run_parks"]) == (True, 30) and crushed["xwoba"] > 1.9
    assert (popped["barrel"], popped["home_run_parks"]) == (False, 0) and popped["p_out"] > 0.97
    assert lined["p_single"] > 0.8

    def chance(**context):
        return live(bundled, [ball(103, 28, 0)], **context)[0]["p_home_run"]

    blowing_out, blowing_in = (
        reported_wind(15, way) for way in ("out_to_center", "in_from_center")
    )
    assert chance(venue_id=COORS) > chance(venue_id=ORACLE)
    assert chance(conditions=replace(MILD, temperature_f=92)) > chance()
    assert chance(conditions=replace(MILD, wind=blowing_out)) > chance()
    assert chance(conditions=replace(MILD, wind=blowing_in)) < chance()


@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.floats(0, 130), st.floats(-90, 90), st.floats(-180, 180)), max_size=4),
    st.sampled_from([17, 12, 5325, -5, None]),
    st.none() | st.floats(-20, 135),
)
def test_any_ball_gets_plain_probabilities_whatever_comes_with_it(bundled, hit, venue, degrees):
    balls, context = [ball(*each) for each in hit], {"conditions": Conditions(degrees)}
    together = live(bundled, balls, venue_id=venue, **context)
    assert json.loads(json.dumps(together, allow_nan=False)) == together
    for one, scores in zip(balls, together, strict=True):
        assert sum(scores[name] for name in PROBABILITIES) == pytest.approx(1)
        assert 0 <= scores["xwoba"] <= 2
        assert live(bundled, [one], venue_id=venue, **context) == [scores]


def test_a_home_run_that_was_not_tracked_is_in_its_hitters_line(bundled):
    lost = ball(None, None, None, outcome="home_run")
    [line] = totals([lost.model_dump() | live(bundled, [lost])[0]])["hitters"]
    assert (line["balls"], line["scored"], line["hits"], line["home_runs"]) == (1, 0, 1, 1)


def test_an_untracked_ball_is_unscored_but_its_hit_counts(bundled):
    balls = [
        ball(112, 28, -25, 1, outcome="home_run", batter_name="Slugger"),
        ball(None, None, 10, 2, outcome="single"),
        ball(99, 5, None, 3, outcome="out", batter_id=2, pitcher_id=8, side="home"),
        ball(80, 50, 0, 4, outcome="interference"),
        ball(75, 70, 0, 5, batter_id=3),
    ]
    scores = live(bundled, balls)
    assert set(scores[1].values()) == set(scores[2].values()) == {None}
    rows = [each.model_dump() | own for each, own in zip(balls, scores, strict=True)]
    summed = totals(rows)
    assert summed["hitters"][0] == {
        "batter_id": 1,
        "name": "Slugger",
        "side": "away",
        "balls": 2,
        "scored": 1,
        "xwoba": scores[0]["xwoba"],
        "woba": 2.0,
        "expected_hits": 1 - scores[0]["p_out"],
        "hits": 2,
        "expected_home_runs": scores[0]["p_home_run"],
        "home_runs": 1,
        "barrels": 1,
    }
    pitchers = [(line["pitcher_id"], line["side"], line["balls"]) for line in summed["pitchers"]]
    assert pitchers == [(9, "home", 3), (8, "away", 1)]
    assert summed["teams"]["home"]["xwoba"] is totals([])["game"]["xwoba"] is None
    assert summed["game"]["xwoba"] == (scores[0]["xwoba"] + scores[4]["xwoba"]) / 2
    assert summed["game"]["woba"] == 2.0
    assert totals(rows[::-1]) == summed


@pytest.mark.parametrize("model", ["default", "fair"])
def test_a_file_and_a_live_ball_get_the_same_carry_and_season_map(league, model):
    release, day = load_release(model=model), date(2033, 5, 15)
    game = savant_season(2033, extra_mph=8).filter(game_date=day).head(40)
    state = season_state(release, league, day - timedelta(1))
    assert SeasonState.from_bytes(state.to_bytes()) == state
    assert state.carry.through == day - timedelta(1) and state.carry.ball.ft > 3
    compared = [*SCORES, "carry_ft", "home_run_parks", "park_names"]

    def scores(state):
        context = {"game_date": day, "venue_id": COORS, "conditions": Conditions()}
        rows = live(release, as_events(game), state=state, **context)
        return [{name: row[name] for name in compared} for row in rows]

    assert scores(state) == score_frame(game, history=league, release=release)[compared].to_dicts()
    assert scores(None) == score_frame(game, release=release)[compared].to_dicts()
    unmapped = scores(replace(state, season_map=None))
    assert scores(state) != unmapped != scores(None)
    for unfit in ({"through": day}, {"through": date(2032, 9, 1)}, {"release_id": "another"}):
        assert scores(replace(state, season_map=replace(state.season_map, **unfit))) == unmapped
    assert scores(SeasonState(replace(state.carry, through=day))) == scores(None)


def test_a_season_state_is_empty_until_there_is_news_and_the_first_format_opens(bundled, league):
    assert season_state(bundled, league, date(2031, 3, 31)).to_bytes() == b""
    assert season_state(bundled, league, date(2040, 7, 1)).season_map is None
    knots = {"given": [0, 2], "mapped": [0, 1.9]}
    first = {"format_version": 1, "release_id": "a", "through": "2026-05-01", "scalar_map": knots}
    assert SeasonState.from_bytes(json.dumps(first).encode()).season_map.scalar_map(2.0) == 1.9
    with pytest.raises(LongballError, match="newer Longball"):
        SeasonState.from_bytes(b'{"format_version": 3}')


def test_a_kept_schedule_serves_until_what_it_rests_on_changes(
    bundled, league, tmp_path, monkeypatch
):
    def schedule(release=bundled, walls=None):
        return season_schedule(release, league, 2033, bundled_carry(), walls, tmp_path)

    (kept := tmp_path / "schedule-2033.json").write_text("damaged")
    built, content = schedule(), kept.read_bytes()
    monkeypatch.setattr(Schedule, "of", lambda *_: Schedule([]))
    assert schedule() == built and built.activated_on
    points = "venue_id,spray_deg,distance_ft,height_ft\n3,-45,300,4\n3,45,300,4\n"
    (tmp_path / "walls.csv").write_text(points)
    another = replace(bundled, manifest=bundled.manifest | {"release_id": "x"})
    for change in ({"release": another}, {"walls": load_walls(tmp_path)}):
        assert not schedule(**change).nights
        kept.write_bytes(content)
    monkeypatch.setattr(type(league), "fingerprint", lambda *_: "corrected")
    assert not schedule().nights


def test_a_balls_score_does_not_depend_on_what_else_is_in_its_file(bundled, league):
    every = pl.concat([savant_season(2031), savant_season(2033, extra_mph=8), savant_season(2024)])
    together = score_frame(every, history=league, release=bundled)
    for rows in ([5], [9000, 17_999], list(range(11_990, 12_030))):
        assert score_frame(every[rows], history=league, release=bundled).equals(together[rows])


def test_a_file_says_whose_ball_it_was_and_what_came_of_it(bundled):
    savant = (
        savant_season(2025)
        .head(2)
        .with_columns(
            batter=pl.Series([7, 8]),
            pitcher=9,
            player_name=pl.Series(["Witt Jr., Bobby", "Ng, Al"]),
        )
    )
    given, row = savant.row(0, named=True), score_frame(savant, release=bundled).row(0, named=True)
    assert (row["batter_id"], row["batter_name"], row["pitcher_id"]) == (7, "Bobby Witt Jr.", 9)
    assert (row["date"], row["venue_id"]) == (date(2025, 4, 1), COORS)
    assert row["launch_speed_mph"] == given["launch_speed"]
    assert row["outcome"] == given["events"].removeprefix("field_")


def test_frames_need_only_the_three_measurements(bundled):
    columns = {"launch_speed": [103, None], "launch_angle": [28, 4], "spray_angle": [-20, 0]}
    scored = score_frame(pl.DataFrame(columns), release=bundled)
    assert scored.columns == list(SCORE_COLUMNS)
    assert scored.columns[:8] == ["game_pk", "at_bat_number", *SCORES]
    assert scored["xwoba"].is_null().to_list() == [False, True]
    mixed = pd.DataFrame(columns | {"launch_speed": ["103", np.nan], "note": [1, "a"]})
    assert pl.from_pandas(score_frame(mixed, release=bundled))[SCORES].equals(scored[SCORES])
    assert score_frame(pl.DataFrame(columns).clear(), release=bundled).is_empty()


def test_scores_line_up_with_the_rows_that_were_given(bundled):
    newest_first = {
        "game_pk": 7,
        "at_bat_number": [3, 2, 1],
        "events": ["home_run", "walk", "field_out"],
        "launch_speed": [112, None, 60],
        "launch_angle": [28, None, 70],
        "spray_angle": [-20, None, 0],
    }
    scored = score_frame(pl.DataFrame(newest_first), release=bundled)
    assert scored["at_bat_number"].to_list() == [3, 1]
    frame = pd.DataFrame(newest_first, index=[1, 0, 9])
    frame["xwoba"] = score_frame(frame, release=bundled)["xwoba"]
    assert frame["xwoba"].round().fillna(-1).to_list() == [2, -1, 0]


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pl.DataFrame({"launch_speed": [99], "launch_angle": [20]}), "no column named hc_x, hc_y"),
        (pl.DataFrame({"launch_speed": [99], "spray_angle": [2]}), "no column named launch_angle"),
        (pl.DataFrame({"launch_speed": [990], "launch_angle": [2]}), "launch_speed"),
        ([{"launch_speed": 99}], "DataFrame, not list"),
    ],
)
def test_a_frame_that_cannot_be_scored_says_why(bundled, frame, message):
    with pytest.raises(LongballError, match=message):
        score_frame(frame, release=bundled)


def test_a_real_season_is_well_scored_with_no_history(bundled, real_data):
    file = real_data / "statcast" / "2025.parquet"
    classes = {name[2:]: number for number, name in enumerate(PROBABILITIES)}
    played = score_file(file, release=bundled).drop_nulls("xwoba")
    played = played.join(pl.read_parquet(file), on=["game_pk", "at_bat_number"])
    outcomes = played["events"].replace_strict(classes, default=0).to_numpy()
    figures = measure(played[PROBABILITIES].to_numpy(), played["xwoba"].to_numpy(), outcomes)
    assert played.height > 124_000
    assert figures["log_loss"] < 0.445 and figures["absolute_bias"] < 0.004


def test_barrels_are_savants(real_data):
    savant = pl.read_parquet(real_data / "statcast" / "2024.parquet")
    balls = savant.drop_nulls(["launch_speed_angle", "launch_speed", "launch_angle"])
    ours = is_barrel(balls["launch_speed"].to_numpy(), balls["launch_angle"].to_numpy())
    assert (ours == (balls["launch_speed_angle"] == 6).to_numpy()).mean() > 0.999


def test_fair_scores_as_it_did_in_the_first_release(bundled):
    balls = {
        "launch_speed": [103, 88, 95],
        "launch_angle": [28, -8, 14],
        "spray_angle": [-20, 5, 30],
    }
    scored = score_frame(pl.DataFrame(balls | {"home_team": "COL"}), release=bundled.fair())
    first = [1.8797582385259872, 0.18577330415190002, 0.7995236153981863]
    assert scored["xwoba"].to_list() == pytest.approx(first, abs=1e-12)
    with pytest.raises(LongballError, match='"default" or "fair", not'):
        load_release(model="best")


def test_a_ball_scores_the_same_to_the_last_bit_alone_or_in_company(bundled):
    launches = np.random.default_rng(3).uniform((55, -25, -45), (110, 40, 45), (700, 3))
    balls = [ball(*launch) for launch in launches]
    assert [live(bundled, [each])[0] for each in balls] == live(bundled, balls)
