"""Players, leaders and parks over the real seasons, against the record books and other answers."""

import json
from datetime import date
from itertools import pairwise

import polars as pl
import pytest

import longball as front
from longball import LongballError
from longball.history.store import History
from longball.home import history_dir
from longball.studies import contact, expected
from longball.studies.split_halves import fit_season

JUDGE, PAREDES = 592450, 670623


@pytest.fixture(autouse=True)
def _in_the_real_home(real_home, monkeypatch, _own_home):
    monkeypatch.setenv("LONGBALL_HOME", str(real_home))


def test_a_sluggers_page_agrees_with_the_record_books():
    judge = front.player("judge")
    page = judge.hitting
    assert (judge.player_id, judge.team, judge.season, judge.notes) == (JUDGE, "NYY", 2025, [])
    assert judge.pitching is None
    assert page.seasons["home_runs"].to_list() == [4, 52, 27, 27, 9, 39, 62, 37, 58, 53]
    assert page.platoon["home_runs"].sum() == 368
    assert (page.contact["pa"], page.contact["home_runs"]) == (679, 53)
    assert page.contact["woba"] == pytest.approx(0.463, abs=0.002)
    assert page.contact["xwoba"] == pytest.approx(0.460, abs=0.02)
    assert page.talent["rank"] <= 6 and 1.9 < page.talent["index"] < 2.8
    assert page.trend["index"][-1] == page.talent["index"] and page.trend.height > 20
    assert page.rolling["xwoba"].mean() == pytest.approx(page.contact["xwoba"], abs=0.03)


def test_his_balls_leave_his_own_park_as_they_did():
    page = front.player(PAREDES).hitting
    at_home = page.balls.filter(venue_id=2392)
    leaves = at_home["park_names"].str.contains("Daikin Park")
    assert leaves.to_list() == (at_home["outcome"] == "home_run").to_list() and leaves.any()
    assert page.parks["home_runs"].sum() == page.balls["home_run_parks"].sum()
    # He pulls fly balls to the Crawford Boxes.
    assert "Daikin Park" in page.parks["name"][:5]


def test_the_forecasts_are_those_of_the_days_board():
    start = front.player(JUDGE).hitting.starts.filter(date="2025-07-04").row(0, named=True)
    on_the_board = front.predict("2025-07-04").filter(batter_id=JUDGE)["probability"].item()
    assert start["probability"] == pytest.approx(on_the_board, abs=1e-4)
    assert (start["opponent"], start["home_runs"], start["published"]) == ("NYM", 1, False)


def test_pitchers_are_ranked_among_their_own_kind_and_ohtani_is_both():
    skenes, ohtani = front.player("Skenes"), front.player("Ohtani")
    talent = skenes.pitching.talent
    assert skenes.hitting is None and talent["peers"] == "starters"
    assert talent["rank"] < 30 and 150 < talent["ranked"] < 300
    assert (skenes.pitching.forecasts["starts"], skenes.pitching.forecasts["home_runs"]) == (32, 11)
    assert skenes.pitching.parks["home_runs"].is_sorted()
    assert front.player("Mason Miller").pitching.talent["peers"] == "relievers"
    assert (ohtani.hitting.contact["home_runs"], ohtani.pitching.contact["home_runs"]) == (55, 3)
    against_left, against_right = ohtani.hitting.platoon["home_runs_per_600"]
    assert against_left < ohtani.hitting.talent["home_runs_per_600"] < against_right
    assert front.player("Kershaw").hitting is None and front.player(571771).pitching is None


def test_namesakes_are_told_apart():
    catcher = front.player("will smith")
    assert catcher.player_id == 669257 and "Will Smith (pitcher, KC, 2012-2024" in catcher.notes[0]
    with pytest.raises(LongballError, match=r"LAD, 2015-2025, id 571970.*ATH, 2025, id 691777"):
        front.player("Max Muncy")
    with pytest.raises(LongballError, match="Nick Kurtz has no game in 2019"):
        front.player("Kurtz", 2019)


def test_a_retired_player_is_rated_as_he_was_and_has_no_forecast_from_hindsight():
    jackson = front.player("Reggie Jackson", 1980)
    page = jackson.hitting
    assert page.seasons.filter(season=1980)["home_runs"].item() == 41
    assert page.talent["through"].startswith("1980") and page.talent["rank"] <= 5
    assert page.contact is None and page.starts.is_empty()
    assert "not tracked in 1980" in jackson.notes[0] and "no forecasts" in jackson.notes[1]


def test_each_expected_figure_is_that_of_its_own_model(real_home):
    table = front.leaders(2025, min_pa=0)
    balls = contact.tracked_balls(History(history_dir(real_home)), [2025])
    study = expected.hitter_seasons(fit_season(balls).balls).filter(batter_id=PAREDES)
    his = table.filter(player_id=PAREDES).row(0, named=True)
    assert his["expected_from_speed_and_angle"] == round(study["expected"].item(), 1) == 10.1
    assert his["expected_with_direction_and_park"] > 15
    assert his["over_speed_and_angle"] == pytest.approx(9.9)
    assert table["home_runs"].sum() == 5650
    assert table["expected_with_direction_and_park"].sum() == pytest.approx(5650, rel=0.03)


def test_leaderboards_are_ordered_and_qualified():
    most = front.leaders(by="home_runs", limit=4).select("name", "home_runs").rows()
    assert [count for _, count in most] == [60, 56, 55, 53] and most[0][0] == "Cal Raleigh"
    by_xwoba = front.leaders("2025", by="xwoba")
    assert by_xwoba["player_id"][0] == JUDGE and 340 <= by_xwoba["pa"].min() < 350
    stingiest = front.leaders(role="pitchers", by="xwoba", team="PIT")
    assert stingiest["xwoba"].is_sorted() and "Paul Skenes" in stingiest["name"][:2]
    assert any(later - rank > 1 for rank, later in pairwise(stingiest["rank"]))


def test_the_commands_print_what_the_functions_return(longball):
    def printed(*words):
        return json.loads(longball(*words, "--format", "json").stdout)

    page = front.player("Nick Kurtz").hitting
    assert printed("player", "Nick", "Kurtz")["hitting"]["balls"] == page.balls.to_dicts()
    assert printed("leaders", "--by", "xwoba")["leaders"] == front.leaders(by="xwoba").to_dicts()
    assert printed("parks")["parks"] == front.park_factors().to_dicts()
    text = longball("player", "ohtani").stdout
    assert "As a hitter" in text and "As a pitcher" in text and "speed and angle alone" in text
    rows = longball("player", "ohtani", "--table", "starts", "--format", "csv").stdout
    starts = pl.read_csv(rows.encode(), try_parse_dates=True)
    assert starts.filter(role="pitcher")["date"][0] == date(2025, 6, 16)
