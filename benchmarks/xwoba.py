"""The xwOBA evaluator beside XGBoost, the live path, and `xwoba score` beside bare start-up."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from longball.conditions import Conditions, reported_wind
from longball.events.models import BattedBall
from longball.flight.environment import Game
from longball.parks import home_venue_id, park
from longball.teams import TEAMS
from longball.xwoba.features.encoder import Balls
from longball.xwoba.release import BOOSTER, Release, load_release
from longball.xwoba.scoring import GameScorer, warm_up
from longball.xwoba.totals import totals
from longball.xwoba.trees.backbone import load_booster

DAY = date(2025, 7, 4)
CONDITIONS = Conditions(81, wind=reported_wind(9, "out_to_left"), roof="open")
SEASON_BALLS = 125_000
GAME_BALLS = 55


def main() -> None:
    release = load_release()
    warm_up(release)
    balls = _made_up_balls(SEASON_BALLS)
    _evaluator(release, balls)
    _live(release, balls)
    _command(balls)


def _made_up_balls(count: int) -> pl.DataFrame:
    random, number = np.random.default_rng(1), np.arange(count)
    teams = [team.abbreviation for team in TEAMS]
    return pl.DataFrame(
        {
            "game_pk": 1 + number // GAME_BALLS,
            "at_bat_number": 1 + number % GAME_BALLS,
            "game_date": DAY.isoformat(),
            "home_team": np.take(teams, number // GAME_BALLS, mode="wrap"),
            "events": "field_out",
            "launch_speed": (118 - random.gamma(4, 7.4, count)).clip(20).round(1),
            "launch_angle": random.normal(13, 28, count).clip(-89, 89).round(),
            "spray_angle": random.normal(0, 28, count).round(1),
        }
    )


def _seconds(calls: list[Callable[[], Any]]) -> list[float]:
    taken = []
    for call in calls:
        started = time.perf_counter()
        call()
        taken.append(time.perf_counter() - started)
    return taken


def _evaluator(release: Release, balls: pl.DataFrame) -> None:
    games = [Game(DAY, home_venue_id(team.team_id, DAY.year), CONDITIONS) for team in TEAMS]
    measured = balls.select("launch_speed", "launch_angle", "spray_angle").to_numpy().T
    game_index = np.arange(balls.height) % len(games)
    inputs = release.encoder.encode(
        Balls(*measured, game_index, 0 * game_index, games, [(None, None)])
    )
    booster = load_booster(release.files[BOOSTER])
    booster.set_param({"nthread": 1})
    ours = release.forest.margins
    theirs = partial(booster.inplace_predict, predict_type="margin")
    gap = np.abs(ours(inputs[:2000]) - theirs(inputs[:2000])).max()
    print(f"{release.manifest['rounds']:,} rounds, one thread; largest gap in a margin {gap:.1g}")
    for size, repeats in ((1, 200), (10, 50), (100, 15), (1000, 5), (10_000, 1)):
        batches = [inputs[start * size : (start + 1) * size] for start in range(repeats)]
        own, peer = (
            statistics.median(_seconds([partial(predict, batch) for batch in batches])) / size
            for predict in (ours, theirs)
        )
        print(
            f"  {size:>6,} at once: {own * 1e6:6.1f} µs a ball; "
            f"inplace_predict {peer * 1e6:7.1f} µs; {peer / own:.0f} times as fast"
        )


def _live(release: Release, balls: pl.DataFrame) -> None:
    events = [
        BattedBall(
            at_bat_number=row["at_bat_number"],
            batter_id=number % 18,
            pitcher_id=100 + number % 8,
            side=("away", "home")[number % 2],
            outcome="out",
            launch_speed_mph=row["launch_speed"],
            launch_angle_deg=row["launch_angle"],
            spray_angle_deg=row["spray_angle"],
        )
        for number, row in enumerate(balls.head(1000).to_dicts())
    ]
    score = GameScorer(release, DAY, park(17), CONDITIONS)
    middle, slow = np.quantile(_seconds([partial(score, [ball]) for ball in events]), [0.5, 0.95])
    print(f"a live ball: median {middle * 1e6:.0f} µs, 95th percentile {slow * 1e6:.0f}")
    game = events[:GAME_BALLS]
    rows = [ball.model_dump() | scores for ball, scores in zip(game, score(game), strict=True)]
    taken = statistics.median(_seconds([partial(totals, rows)] * 99))
    print(f"totals of a game: {taken * 1e6:.0f} µs")


def _command(balls: pl.DataFrame) -> None:
    with tempfile.TemporaryDirectory() as folder:
        runs = {"importing numba and polars": ["-c", "import numba, polars"]}
        for name, count in (("a game", GAME_BALLS), ("a season", SEASON_BALLS)):
            balls.head(count).write_csv(file := Path(folder) / f"{count}.csv")
            runs[f"xwoba score, {name}"] = ["-m", "longball_services", "xwoba", "score", str(file)]
        runs["xwoba score, a season, as CSV"] = [*runs["xwoba score, a season"], "--format", "csv"]
        settings = os.environ | {"LONGBALL_HOME": folder}
        for name, arguments in runs.items():
            command = [sys.executable, *arguments]
            run = partial(subprocess.run, command, env=settings, check=True, capture_output=True)
            print(f"{name}: {statistics.median(_seconds([run] * 3)):.2f} s")
