"""A third model takes no edit to the board, the backtest or the track record."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest


def test_a_third_model_is_on_the_board_in_the_backtest_and_in_the_record(tmp_path):
    command = [sys.executable, "-m", "tests.pregame.third_model", tmp_path]
    root = str(Path(__file__).parents[2])
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": root})
    found, chance = json.loads(printed), pytest.approx(1 - 0.97**4, abs=1e-6)
    record = found["record"]
    assert list(set(found["board"])) == [chance]
    assert found["backtest"] == chance
    assert "flat" in found["columns"]
    assert record["models"]["flat"]["mean_predicted"] == chance
    assert record["days"][0]["expected"]["flat"] / 18 == chance
    assert list(record["starting"]["models"]) == ["fitted", "formula", "flat"]
