"""The front door, and the commands that need no stack, on a usual input and on a larger one.

LONGBALL_HOME must hold 2016-25. It is only read: the work is done in a copy.
"""

import os
import shutil
import tempfile
from datetime import date, timedelta
from functools import partial
from pathlib import Path

import polars as pl

import longball
from benchmarks.history import DATA
from benchmarks.interfaces import command, median_ms
from longball.home import history_dir, home_dir, ledger_dir
from tests.dashboard.graded import grade_days

DAY = "2025-07-04"
BALL = ("--speed-mph", 103, "--angle-deg", 28, "--spray-deg", -20)


def graded_home(folder: Path, days: int) -> Path:
    grade_days(ledger_dir(folder), [date(2026, 4, 1) + timedelta(each) for each in range(days)])
    return folder


def pairs(scratch: Path) -> dict[str, list]:
    """Each name gives the two sizes, and each value the work for them."""
    plays = pl.read_parquet(DATA / "statcast/2025.parquet")
    records = [graded_home(scratch / f"record-{days}", days) for days in (3, 30)]
    spans = (2025, "2016-2025")
    return {
        "predict: 1 game, 15": [partial(longball.predict, day) for day in ("2025-03-18", DAY)],
        "slate: 1 game, 15": [partial(longball.slate, day) for day in ("2025-03-18", DAY)],
        "what_if: a rookie, a veteran": [
            partial(longball.what_if, name, DAY, slot=1) for name in ("Kurtz", "Carlos Santana")
        ],
        "player: a rookie, a veteran": [
            partial(longball.player, name) for name in ("Nick Kurtz", "Carlos Santana")
        ],
        "leaders: 2025, 1998": [partial(longball.leaders, season) for season in (2025, 1998)],
        "park_factors": [longball.park_factors],
        "load_games: 1 season, 10": [partial(longball.load_games, each) for each in spans],
        "load_plate_appearances: 1, 10": [
            partial(longball.load_plate_appearances, each) for each in spans
        ],
        "study runs: 1 season, 10": [partial(longball.study, "runs", each) for each in spans],
        "score_xwoba: 18,000 plays, 180,000": [
            partial(longball.score_xwoba, plays.head(rows)) for rows in (18_000, 180_000)
        ],
        "track_record: 3 days, 30": [partial(longball.track_record, home=each) for each in records],
        "`study runs`: 1 season, 10": [command("study", "runs", "--seasons", s) for s in spans],
        "`track-record`": [command("track-record")],
        "`data status`": [command("data", "status")],
        "`doctor --check`": [command("doctor", "--check")],
        "`xwoba ball`": [command("xwoba", "ball", *BALL)],
        "`events from-mlb`: a whole game": [
            command("events", "from-mlb", min(DATA.glob("responses/mlb/feed_final/*")))
        ],
    }


def main() -> None:
    if "LONGBALL_HOME" not in os.environ or not DATA.is_dir():
        print(f"Skipped: needs LONGBALL_HOME, and the real seasons in {DATA}")
        return
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(history_dir(home_dir()), history_dir(Path(scratch)))
        os.environ["LONGBALL_HOME"] = scratch
        print(f"{'ms, as first call / second':40}{'usual':>16}{'larger':>16}")
        for name, sizes in pairs(Path(scratch)).items():
            cells = (f"{median_ms(work, 1):,.0f} / {median_ms(work, 1):,.0f}" for work in sizes)
            print(f"{name:40}" + "".join(f"{cell:>16}" for cell in cells), flush=True)
