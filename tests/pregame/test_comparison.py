"""`backtest --compare`: reading someone's probabilities, matching them, and scoring them."""

import json
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from scipy import stats

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame.backtest.comparison import compare
from longball.pregame.backtest.rivals import matched, read_rival
from longball.pregame.backtest.walk import Forecasts
from tests.pregame.games import OHTANI, OPENING_DAY, add_days, days_from, games_on

DAY = date(2025, 7, 24)
STARTERS = pl.DataFrame(
    [(DAY, "10", 1), (DAY, "11", 1), (DAY, "10", 2), (DAY, "10", 3), (DAY, "10", 4)],
    ["date", "game_id", "batter_id"],
    orient="row",
)


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        (tmp_path / "theirs.csv").write_text(text)
        return read_rival(tmp_path / "theirs.csv")

    return from_text


def test_every_row_is_matched_or_says_why_not(read):
    rival = read(
        "date,game_pk,batter_id,probability\n"
        "2025-07-24,11,1,0.2\n"
        "2025-07-24,,2,0.1\n"
        "2025-07-24,,1,0.2\n"
        "2025-07-24,10,9,0.2\n"
        "2025-07-25,12,2,0.2\n"
        "2025-07-24,10,2,0.1\n"
        "2025-07-24,10,3,0.1\n"
        ",10,3,0.3\n"
        "2025-07-24,10,4,\n"
    )
    starts, unmatched = matched(rival, STARTERS)
    assert starts["game_id", "batter_id", "theirs"].rows() == [("11", 1, 0.2), ("10", 2, 0.1)]
    assert dict(unmatched["row", "reason"].rows()) == {
        4: "he started twice that day, so it needs a game id",
        5: "he did not start",
        6: "the backtest has no such game",
        7: "it repeats an earlier row",
        8: "another row gives that start a different probability",
        9: "another row gives that start a different probability",
        10: "it has no probability from 0 to 1",
    }


def test_a_file_as_a_spreadsheet_saves_it_reads_the_same(read):
    clean = read("date,batter_id,probability\n2025-07-24,592450,0.125\n")
    saved = read("My picks\nDate;Batter ID;Probability\n\n24.07.2025;592450;12,5 %\n")
    assert saved.drop("row").equals(clean.drop("row"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,batter_id\n2025-07-24,1\n", "no column named probability"),
        ("batter_id,probability\n1,0.1\n", "game_pk, game_id or date"),
        ("date,batter_id,probability\n2025-07-24,1,12.5\n", "row 2: .* is not from 0 to 1"),
        ("date,batter_id,probability\n,1,0.1\n", "neither game nor date"),
    ],
)
def test_a_file_that_cannot_be_scored_says_why(read, text, message):
    with pytest.raises(LongballError, match=message):
        read(text)


def made_up(ours_knows, theirs_knows, margin=0.0):
    """The truth has two independent parts, and each forecast knows some of them."""
    dice, size = np.random.default_rng(0), 20_000
    parts = dice.normal(0, 0.5, (2, size))
    rows = pl.DataFrame(
        {
            "date": [DAY + timedelta(row // 400) for row in range(size)],
            "game_id": "1",
            "batter_id": np.arange(size),
            "homered": dice.random(size) < stats.logistic.cdf(-2 + parts.sum(axis=0)),
            "probability": stats.logistic.cdf(-2 + np.dot(ours_knows, parts)),
            "theirs": stats.logistic.cdf(-2 + margin + np.dot(theirs_knows, parts)),
            "constant": 0.135,
        }
    )
    rival = rows.select("batter_id", "game_id", "date", "theirs").with_row_index("row")
    found = compare(Forecasts(rows.drop("theirs"), pl.DataFrame(), pl.DataFrame(), []), rival)
    return found, {(row["model"], row["against"]): row for row in found.gaps.to_dicts()}


def test_recalibrating_takes_out_a_margin():
    _, gaps = made_up((1, 1), (1, 1), margin=0.5)
    assert gaps["longball", "theirs"]["skill_low"] > 0.02
    assert gaps["longball recalibrated", "theirs recalibrated"]["skill"] == pytest.approx(
        0, abs=1e-6
    )


def test_a_blend_gains_what_only_the_other_forecast_knows():
    found, gaps = made_up((1, 0), (0, 1))
    assert gaps["blend", "longball recalibrated"]["skill_low"] > 0.02
    assert found.blend_weights == pytest.approx({"longball": 1, "theirs": 1}, abs=0.1)
    _, gaps = made_up((1, 1), (0, 1))
    assert gaps["blend", "longball recalibrated"]["skill"] < 0.0005


def test_the_command(longball, tmp_path):
    add_days(History(tmp_path / "home" / "history"), games_on(days_from(OPENING_DAY, 3)))
    ours, theirs = tmp_path / "ours.csv", tmp_path / "theirs.csv"
    longball("backtest", "--predictions", ours)
    theirs.write_text(f"{ours.read_text()}2026-03-25,,7,0,0.1,0.1\n")
    printed = json.loads(longball("backtest", "--compare", theirs, "--format", "json").stdout)
    found = printed["comparison"]
    assert (found["starter_games"], found["gaps"][0]["skill"]) == (108, 0)
    assert found["gaps"][0]["skill_low"] is None, "three days are too few for an interval"
    assert [(row["row"], row["reason"]) for row in found["unmatched"]] == [
        (110, "he did not start")
    ]

    theirs.write_text(f"date,batter_id,probability\n2019-07-24,{OHTANI},0.2\n")
    assert "no such game" in longball("backtest", "--compare", theirs, check=False).stderr
