"""Importing, beside chadwickpy for Retrosheet and beside a bare read for Savant."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from longball.history.statcast import read_statcast
from longball.history.statcast_columns import HEADINGS

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
EXPORT = DATA / "statcast/exports/savant_2025-07-24_118col.csv"
SEASON = 2019


class Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    peak_mib: float

    def __str__(self) -> str:
        return f"{self.wall_s:6.2f} s, {self.cpu_s:6.2f} s of CPU, {self.peak_mib:5.0f} MiB"


def run(command: list[object], **options: Any) -> Cost:
    """A whole process with its children, start-up included."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), **quiet, **options) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak_mib)


def import_into(home: Path, path: Path) -> Cost:
    command = [sys.executable, "-m", "longball_services", "data", "import", path]
    return run(command, env=os.environ | {"LONGBALL_HOME": str(home)})


def one_season(scratch: Path) -> None:
    archive = DATA / f"retrosheet/{SEASON}eve.zip"
    zipfile.ZipFile(archive).extractall(scratch / "events")
    events = sorted(path.name for path in (scratch / "events").glob("*.EV?"))
    for package in ("shared", "services"):  # as an install leaves them, and chadwickpy
        compileall.compile_dir(ROOT / package, quiet=1)
    ours = min(import_into(scratch / f"home-{attempt}", archive) for attempt in range(3))
    print(f"{SEASON}, `data import`, best of 3   {ours}")
    for label, workers in (("one worker", ["-j", 1]), ("all cores", [])):
        cwevent = [Path(sys.executable).with_name("cwevent"), *workers, "-y", SEASON, *events]
        peer = run(cwevent, cwd=scratch / "events")
        ratios = f"{peer.wall_s / ours.wall_s:.1f}x ours, {peer.cpu_s / ours.cpu_s:.1f}x in CPU"
        print(f"{SEASON}, chadwickpy, {label:<13}  {peer}  ({ratios})")


def everything(scratch: Path) -> None:
    print(f"46 seasons and Statcast          {import_into(scratch / 'all', DATA)}")
    print(f"The same again                   {import_into(scratch / 'all', DATA)}")
    day = pl.read_csv(EXPORT, infer_schema=False).with_columns(launch_angle=pl.lit("12"))
    day.write_csv(scratch / "day.csv")
    print(f"One day, into a full season      {import_into(scratch / 'all', scratch / 'day.csv')}")


def a_season_of_pitches(scratch: Path) -> None:
    day, path = pl.read_csv(EXPORT, infer_schema=False), scratch / "pitches.csv"
    copies = (day.lazy().with_columns(pl.col("game_pk") + str(copy)) for copy in range(500))
    pl.concat(copies).sink_csv(path)
    columns = [name for name in HEADINGS if name in day]
    readers = {
        "read_statcast": lambda: read_statcast(path),
        "its columns as text": lambda: pl.read_csv(path, columns=columns, infer_schema=False),
    }
    for label, read in readers.items():
        began = time.perf_counter()
        read()
        print(f"{500 * len(day):,} pitches, {label:<20} {time.perf_counter() - began:.2f} s")


def main() -> None:
    if not DATA.is_dir():
        print(f"Skipped: needs the real seasons in {DATA}")
        return
    with tempfile.TemporaryDirectory() as folder:
        for measure in (one_season, everything, a_season_of_pitches):
            measure(Path(folder))
