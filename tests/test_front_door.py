"""`import longball`, as an analyst uses it."""

import asyncio
import io
import json
import pkgutil
import subprocess
import sys
from datetime import date, datetime
from importlib.metadata import version
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import longball as front
from longball import LongballError


def test_importing_it_loads_nothing_heavy():
    code = (
        "import sys; before = set(sys.modules); import longball; print(*set(sys.modules) - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    outside = {name for name in loaded if name.split(".")[0] not in sys.stdlib_module_names}
    assert outside == {"longball", "longball.errors"}


def test_every_name_is_a_function_that_type_checkers_see_and_no_module_hides():
    source = Path(front.__file__).read_text()
    modules = {module.name for module in pkgutil.iter_modules(front.__path__)}
    assert modules.isdisjoint(front.__all__)
    for name in front.__all__:
        assert callable(getattr(front, name)) and f"import {name} as {name}\n" in source
    assert front.__version__ == version("longball")
    assert not hasattr(front, "perdict")


def test_predict_is_the_commands_table_from_the_users_own_home(real_home, longball, monkeypatch):
    monkeypatch.setenv("LONGBALL_HOME", str(real_home))
    frame = front.predict("2025-07-04")
    printed = longball("predict", "--date", "2025-07-04", "--format", "csv").stdout
    assert_frame_equal(frame, pl.read_csv(io.StringIO(printed), schema=frame.schema))
    assert frame["probability"].is_sorted(descending=True) and frame["game_id"].n_unique() == 15

    wrigley = frame.filter(name="Seiya Suzuki").row(0, named=True)
    assert (wrigley["park"], wrigley["bats"]) == ("Wrigley Field", "R")
    assert (wrigley["ratings_through"], wrigley["opposing_starter_throws"]) == ("2025-07-03", "R")
    assert wrigley["temperature_f"] > 70


def test_a_day_and_a_home_may_be_given_in_any_usual_way(real_home, monkeypatch):
    monkeypatch.setenv("HOME", str(real_home.parent))
    expected = front.predict(date(2025, 7, 4), home=real_home)
    for day in (" 2025-07-04", datetime(2025, 7, 4, 19), pd.Timestamp("2025-07-04")):  # noqa: DTZ001
        assert_frame_equal(front.predict(day, home=f"~/{real_home.name}"), expected)


def test_a_board_narrows_to_a_team_a_game_and_a_limit(real_home):
    whole = front.predict("2025-07-04", home=real_home)
    yankees = whole.filter(team="NYY")
    for team in ("nyy", "Yankees", 147):
        assert_frame_equal(front.predict("2025-07-04", team=team, home=real_home), yankees)
    game = yankees["game_id"][0]
    top = front.predict("2025-07-04", game=int(game), limit=3, home=real_home)
    assert_frame_equal(top, whole.filter(game_id=game).head(3))
    with pytest.raises(LongballError, match=r"New York Mets.*New York Yankees|Yankees.*Mets"):
        front.predict("2025-07-04", team="new york", home=real_home)


def test_the_mornings_board_knows_no_lineup_or_weather(real_home):
    morning = front.predict("2025-07-04", morning=True, home=real_home)
    assert set(morning["lineup_status"]) == {"projected", "bench"}
    assert morning["temperature_f"].count() == 0 and morning["opposing_starter"].null_count() == 0
    assert (morning["probability"] < morning["probability_if_starts"]).all()


def test_seasons_load_as_a_number_text_or_a_list(real_home):
    games = front.load_games(2024, home=real_home)
    assert games.filter(game_type="regular").height == 2429
    assert_frame_equal(
        front.load_games("2023-2024", home=real_home),
        front.load_games([2024, 2023], home=real_home),
    )
    plays = front.load_plate_appearances("2024", home=real_home)
    regular = plays.join(games.filter(game_type="regular"), on="game_id", how="semi")
    assert regular.filter(outcome="home_run").height == 5453


def test_a_study_and_a_backtest_are_the_commands(real_home, longball):
    printed = longball("study", "runs", "--seasons", 2019, "--format", "json", home=real_home)
    assert (
        front.study("Runs", 2019, home=real_home).summary == json.loads(printed.stdout)["summary"]
    )
    result = front.backtest(2025, home=real_home)
    assert result.predictions.height == result.summary.starter_games > 43_000
    assert result.models.filter(model="fitted")["skill"].item() > 0.03


def test_contact_is_scored_from_a_file_or_either_kind_of_frame(tmp_path, monkeypatch):
    ball = {"launch_speed": [108.0], "launch_angle": [28], "spray_angle": [-20], "home_team": "COL"}
    pl.DataFrame(ball).write_csv(tmp_path / "ball.csv")
    monkeypatch.setenv("HOME", str(tmp_path))
    scores = [
        front.score_xwoba(each) for each in ("~/ball.csv", pl.DataFrame(ball), pd.DataFrame(ball))
    ]
    assert len({each["p_home_run"][0] for each in scores}) == 1
    assert scores[0]["p_home_run"][0] > 0.9 and isinstance(scores[2], pd.DataFrame)


def test_a_new_home_has_an_empty_track_record():
    record = front.track_record(since="2026-05-01")
    assert record.summary["empty"] and record.forecasts.is_empty()


def test_it_works_where_an_event_loop_is_running_as_in_a_notebook():
    async def cell():
        front.predict("tomorrow")

    with pytest.raises(LongballError, match="MLB could not be asked"):
        asyncio.run(cell())


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("predict", {"date": "July 4"}, "not a date"),
        ("predict", {"date": 20250704}, "not a date"),
        ("predict", {"date": pd.NaT}, "not a date"),
        ("predict", {"date": "2025-07-04"}, "data sync"),
        ("predict", {"date": "0001-01-01"}, "0001|season"),
        ("predict", {"date": "2025-07-04", "home": 7}, "not the path"),
        ("predict", {"date": "2025-07-04", "morning": "no"}, "morning"),
        ("load_games", {"seasons": 2024}, "no games from 2024"),
        ("load_games", {}, "no games"),
        ("load_games", {"seasons": 24}, "not a season"),
        ("load_plate_appearances", {"seasons": [2024.5]}, "not a season"),
        ("load_plate_appearances", {"seasons": True}, "not a season"),
        ("backtest", {"seasons": "last"}, "not a season"),
        ("backtest", {}, "data sync"),
        ("study", {"name": None}, "name"),
        ("study", {"name": "homers"}, "no study named"),
        ("score_xwoba", {"file_or_frame": "nowhere.csv"}, "nowhere.csv"),
        ("score_xwoba", {"file_or_frame": 3}, "DataFrame"),
        ("track_record", {"since": "May"}, "not a date"),
    ],
)
def test_a_wrong_argument_names_its_cause(name, arguments, cause):
    with pytest.raises(LongballError, match=cause):
        getattr(front, name)(**arguments)
