"""The running stack's commands and endpoints, on a usual day and with ten times the games."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx

from benchmarks.live_stack import simulated, whole_stack
from longball.events.codec import encode
from tests.stack.processes import COMMAND, longball_up

GAME = "sim-20250929-01-0"


def median_ms(work: Callable[[], object], runs: int) -> float:
    times_ms = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times_ms.append(1000 * (time.perf_counter() - began))
    return statistics.median(times_ms)


def command(*arguments: object) -> Callable[[], object]:
    return lambda: subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True)


def time_day(slates: int) -> dict[str, float]:
    events = [
        event.model_copy(update={"game_id": f"{event.game_id}-{seed}"})
        for seed in range(slates)
        for event in simulated(seed=seed)
    ]
    with whole_stack() as (up, _), tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(b"\n".join(map(encode, events)))
        times_ms = {"events publish": median_ms(command("events", "publish", file.name), 1)}
        up.board(
            lambda board: [game["status"] for game in board["games"]] == ["final"] * 15 * slates
        )
        time.sleep(slates + 2)  # until the balls are scored too
        batter_id = up.get(f"/api/v1/games/{GAME}").json()["hitters"][0]["batter_id"]
        for line in ("--help", "board", "board --format json", "explain judge", "events dead"):
            times_ms[line] = median_ms(command(*line.split()), 3)
        game = f"/api/v1/games/{GAME}"
        paths = [
            "/",
            "/readyz",
            "/metrics",
            game,
            f"{game}/contacts",
            f"{game}/hitters/{batter_id}",
        ]
        paths += [
            f"/api/v1/{name}"
            for name in ("board", "board.csv", "dates", "moves", "news", "results", "track-record")
        ]
        with httpx.Client(base_url=up.url, timeout=60) as client:
            for path in paths:
                name = path.replace(GAME, "{id}").replace(str(batter_id), "{id}")
                times_ms[f"GET {name}"] = median_ms(
                    lambda p=path: client.get(p).raise_for_status(), 9
                )
        began = time.perf_counter()
    times_ms["Ctrl-C"] = 1000 * (time.perf_counter() - began)
    return times_ms


def main() -> None:
    usual, tenfold = time_day(1), time_day(10)
    print(f"{'ms':40}{'15 games':>10}{'150 games':>10}")
    for name in usual:
        print(f"{name:40}{usual[name]:10,.0f}{tenfold[name]:10,.0f}")
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with longball_up("--demo", env={"LONGBALL_HOME": home}) as up:
            up.board()
            print(
                f"`up --demo` until it is ready with a board: {time.perf_counter() - began:.1f} s"
            )
