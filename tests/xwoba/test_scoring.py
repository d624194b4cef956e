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
from longball.events.models import BattedBall
from longball.history.store import History
from longball.parks import home_venue_id
from longball.teams import TEAMS
from longball.xwoba.barrels import is_barrel
from longball.xwoba.contacts import as_balls, tracked_contacts
from longball.xwoba.frames import score_file, score_frame
from longball.xwoba.inputs import ANGLE
from longball.xwoba.metrics import measure
from longball.xwoba.outcomes import HOME_RUN, PROBABILITIES
from longball.xwoba.schedule import Schedule, season_schedule
from longball.xwoba.scoring import (
    FAINTEST_HOME_RUN,
    SeasonMap,
    fit_season_map,
    home_run_parks,
    score_balls,
)
from longball.xwoba.totals import totals
from tests.xwoba.league import savant_season

SCORES = [*PROBABILITIES, "xwoba"]
COORS, ORACLE = 19, 2395
MILD = Conditions(72, wind=reported_wind(0, "calm"), roof="open")


def ball(speed, angle, spray, number=1, **others):
    return BattedBall(
        **{"at_bat_number": number, "batter_id": 1, "pitcher_id": 9, "side": "away"} | others,
        launch_speed_mph=speed,
        launch_angle_deg=angle,
        spray_angle_deg=spray,
    )


def live(release, balls, **others):
    context = {"game_date": date(2025, 7, 4), "venue_id": 17, "conditions": MILD}
    return score_balls(release, balls, **context | others)


def as_events(savant):
    columns = "launch_speed", "launch_angle", "spray_angle", "at_bat_number"
    alignments = savant.select(
        infield_alignment="if_fielding_alignment", outfield_alignment="of_fielding_alignment"
    )
    rows = zip(savant.select(columns).rows(), alignments.to_dicts(), strict=True)
    return [ball(*measured, **aligned) for measured, aligned in rows]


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
        assert live(bundled, [one], venue_id=venue, **context) == [pytest.approx(scores, abs=1e-12)]


def test_the_count_of_parks_is_that_of_scoring_it_in_each(bundled):
    borderline = [ball(98, 30, -32), ball(104, 26, 3), ball(96, 34, 40)]
    homes = [live(bundled, borderline, venue_id=home_venue_id(t.team_id, 2025)) for t in TEAMS]
    expected = [sum(there[place]["p_home_run"] > 0.5 for there in homes) for place in range(3)]
    assert [scores["home_run_parks"] for scores in live(bundled, borderline)] == expected
    assert any(0 < count < 30 for count in expected)


def test_an_untracked_ball_is_unscored_and_drags_no_total_down(bundled):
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
        "hits": 1,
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


def test_a_file_and_a_live_ball_get_the_same_season_map(bundled, league):
    day, savant = date(2033, 5, 15), savant_season(2033, extra_mph=8)
    game = savant.filter(game_date=day).head(40)
    fitted = fit_season_map(bundled, league, day - timedelta(1))
    assert SeasonMap.from_json(fitted.to_json()) == fitted

    def xwoba(season_map):
        context = {"game_date": day, "venue_id": COORS, "conditions": Conditions()}
        scores = live(bundled, as_events(game), season_map=season_map, **context)
        return [each["xwoba"] for each in scores]

    assert xwoba(fitted) == pytest.approx(score_frame(game, history=league)["xwoba"], abs=1e-12)
    assert xwoba(None) == pytest.approx(score_frame(game)["xwoba"], abs=1e-12)
    assert xwoba(fitted) != xwoba(None)
    for unfit in ({"through": day}, {"through": date(2032, 9, 1)}, {"release_id": "another"}):
        assert xwoba(replace(fitted, **unfit)) == xwoba(None)
    assert fit_season_map(bundled, league, date(2033, 4, 3)) is None
    assert fit_season_map(bundled, league, date(2040, 7, 1)) is None
    with pytest.raises(LongballError, match="newer Longball"):
        SeasonMap.from_json('{"format_version": 2}')


def test_a_kept_season_map_serves_until_the_release_or_the_season_changes(
    bundled, league, tmp_path, monkeypatch
):
    def activated_on(release=bundled):
        return season_schedule(release, league, 2033, tmp_path).activated_on

    (tmp_path / "schedule-2033.parquet").write_text("damaged")
    built = season_schedule(bundled, league, 2033, tmp_path)
    monkeypatch.setattr(Schedule, "of", lambda *_: replace(built, activated_on=None))
    kept = season_schedule(bundled, league, 2033, tmp_path)
    assert kept.map_through(date(2033, 5, 14)) == built.map_through(date(2033, 5, 14)) is not None
    assert activated_on(replace(bundled, manifest=bundled.manifest | {"release_id": "x"})) is None
    monkeypatch.undo()
    assert activated_on() == built.activated_on
    monkeypatch.setattr(Schedule, "of", lambda *_: replace(built, activated_on=None))
    monkeypatch.setattr(type(league), "fingerprint", lambda *_: "corrected")
    assert activated_on() is None


def test_frames_need_only_the_three_measurements(bundled):
    columns = {"launch_speed": [103, None], "launch_angle": [28, 4], "spray_angle": [-20, 0]}
    scored = score_frame(pl.DataFrame(columns), release=bundled)
    assert scored.columns == ["game_pk", "at_bat_number", *SCORES]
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
    played = score_file(file, release=bundled).drop_nulls()
    played = played.join(pl.read_parquet(file), on=["game_pk", "at_bat_number"])
    outcomes = played["events"].replace_strict(classes, default=0).to_numpy()
    figures = measure(played[PROBABILITIES].to_numpy(), played["xwoba"].to_numpy(), outcomes)
    assert played.height > 124_000
    assert figures["log_loss"] < 0.455 and figures["absolute_bias"] < 0.004


def test_barrels_are_savants(real_data):
    savant = pl.read_parquet(real_data / "statcast" / "2024.parquet")
    balls = savant.drop_nulls(["launch_speed_angle", "launch_speed", "launch_angle"])
    ours = is_barrel(balls["launch_speed"].to_numpy(), balls["launch_angle"].to_numpy())
    assert (ours == (balls["launch_speed_angle"] == 6).to_numpy()).mean() > 0.999


def test_no_ball_spared_the_other_parks_would_have_left_one(bundled, real_home):
    contacts = tracked_contacts(History(real_home / "history"), [2025]).tail(40_000)
    inputs = bundled.encoder.encode(as_balls(contacts))
    inputs = inputs[inputs[:, ANGLE] > 10]
    chance = bundled.scores(inputs).probabilities[:, HOME_RUN]
    nearest = np.argsort(np.where(chance < FAINTEST_HOME_RUN, -chance, 0))[:500]
    assert {home_run_parks(bundled, row, 2025) for row in inputs[nearest]} == {0}


def test_a_ground_ball_scores_the_same_to_the_last_bit_alone_or_in_company(bundled):
    rng = np.random.default_rng(3)
    balls = [
        BattedBall(
            at_bat_number=1,
            batter_id=1,
            pitcher_id=2,
            side="home",
            launch_speed_mph=speed_mph,
            launch_angle_deg=angle_deg,
            spray_angle_deg=spray_deg,
        )
        for speed_mph, angle_deg, spray_deg in rng.uniform((55, -20, -45), (100, 0, 45), (3000, 3))
    ]
    game = {"game_date": date(2026, 6, 13), "venue_id": 17, "conditions": Conditions()}
    alone = [score_balls(bundled, [ball], **game)[0] for ball in balls]
    assert alone == score_balls(bundled, balls, **game)
