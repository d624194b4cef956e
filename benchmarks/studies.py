"""The studies' three models beside mgcv, lme4 and JAGS on the same rows, then every command.

Fits are timed in processor seconds on one thread, from rows in memory to fitted values.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl

from longball.gam import Design
from longball.history.importing import import_paths
from longball.history.store import History
from longball.studies import contact, matchups, peak
from longball.studies.catalog import STUDIES
from longball.studies.models.cauchy_multilevel import sample_peak_model
from longball.studies.models.convergence import effective_draws

T = TypeVar("T")

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
CAREER_STUDIES = ("paths", "outlier", "peak")


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def run_r(script: str, rows: pl.DataFrame, folder: Path) -> dict[str, Any]:
    rows.write_csv(folder / "rows.csv")
    path = Path(__file__).with_name("r") / script
    command = ["Rscript", path, folder / "rows.csv", folder / "result.json"]
    subprocess.run(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}, check=True)
    return json.loads((folder / "result.json").read_text())


def print_speeds(ours_s: float, peer: str, theirs_s: float) -> None:
    print(f"  {ours_s:.2f} s; {peer} {theirs_s:.1f} s: {theirs_s / ours_s:.0f} times (target 30)")


def ball_model(history: History, folder: Path) -> None:
    balls = contact.tracked_balls(history, [2021])
    balls = balls.select("launch_angle_deg", "launch_speed_mph", pl.col("homered").cast(pl.Int8))

    def fit() -> np.ndarray:
        design = Design(balls, contact.BALL_MODEL)
        return design.fitted(design.fit(balls["homered"]))

    ours, took = timed(fit)
    theirs = run_r("ball_model.R", balls, folder)
    gaps = np.abs(ours - theirs["probability"])
    print(f"Ball model, {balls.height:,} balls of 2021")
    print_speeds(took, "gam", theirs["cpu_s"])
    print(f"  probabilities differ by {gaps.mean():.5f} on average,", end=" ")
    print(f"{np.quantile(gaps, 0.999):.4f} at the 99.9th percentile, {gaps.max():.3f} at most")


def crossed_effects(history: History, folder: Path) -> None:
    rows = matchups.season_matchups(history, 2019)
    ours, took = timed(lambda: matchups.fit_matchups(rows))
    theirs = run_r("matchups.R", rows, folder)
    print(f"Batter and pitcher effects, {rows.height:,} matchups of 2019")
    print_speeds(took, "glmer", theirs["cpu_s"])
    for name in ("sigma_batter", "sigma_pitcher"):
        print(f"  {name} {getattr(ours, name):.4f}; glmer {theirs[name]:.4f}")


def peak_model(history: History, folder: Path, lahman_id: str) -> None:
    career = peak.in_play_lines(history).filter(lahman_id=lahman_id)
    rows = career.select("age", "home_runs", "balls_in_play")
    (ours,), took = timed(lambda: sample_peak_model([tuple(rows)], seed=1))
    theirs = run_r("peak.R", rows, folder)
    their_rates = np.reshape(theirs["rates"], (theirs["chains"], -1, rows.height)).swapaxes(0, 1)
    their_scale = np.reshape(theirs["scale"], (theirs["chains"], -1)).T
    print(f"Peak model, {career['name'][0]} (warm-up included; the slowest-mixing quantity counts)")
    speeds = []
    for name, rates, scale, seconds in (
        ("ours", ours.rates, ours.scale, took),
        ("JAGS", their_rates, their_scale, theirs["cpu_s"]),
    ):
        best, age = rates.max(axis=2), rows["age"].to_numpy()[rates.argmax(axis=2)]
        speeds.append(effective_draws(np.dstack([rates, best, np.log(scale)])).min() / seconds)
        print(
            f"  {name}: peak {best.mean():.4f} ± {best.std():.4f} at age {age.mean():.2f};", end=" "
        )
        print(f"{speeds[-1]:,.0f} effective draws a second")
    print(f"  {speeds[0] / speeds[1]:.0f} times (target 5)")


def commands(home: Path, folder: Path) -> None:
    def seconds(*arguments: str) -> float:
        start = time.perf_counter()
        command = [sys.executable, "-m", "longball_services", "study", *arguments, "--out", folder]
        environment = os.environ | {"LONGBALL_HOME": str(home)}
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return time.perf_counter() - start

    print("Commands, with start-up and figures: one season or player (target 5 s), default (60 s)")
    for name in STUDIES:
        one = ("--player", "Hank Aaron") if name in CAREER_STUDIES else ("--seasons", "2025")
        print(f"  {name:11}{seconds(name, *one):5.1f} s{seconds(name):6.1f} s", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        home = Path(os.environ.get("LONGBALL_TEST_HOME", folder / "home"))
        history = History(home / "history")
        if not history.seasons():
            import_paths(history, [REAL_DATA])
        commands(home, folder)
        if not shutil.which("Rscript"):
            print("The comparisons need R with mgcv, lme4 and rjags.")
            return
        ball_model(history, folder)
        crossed_effects(history, folder)
        for lahman_id in ("mantlmi01", "bondsba01"):
            peak_model(history, folder, lahman_id)
