"""The running stack's commands and endpoints, on a usual day and with ten times the games."""

import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import httpx

from benchmarks.live_stack import simulated, whole_stack
from longball.events.codec import encode
from tests.stack.processes import COMMAND, Up, longball_up
from tests.stack.servers import kafka_broker

# The stream is timed by `serving`, and what reads the history by `questions` and `library`.
_TIMED_ELSEWHERE = re.compile(r"/api/v1/(stream|studies/|players?|leaders|parks)")


def median_ms(work: Callable[[], object], runs: int) -> float:
    times_ms = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times_ms.append(1000 * (time.perf_counter() - began))
    return statistics.median(times_ms)


def command(*arguments: object) -> Callable[[], object]:
    return lambda: subprocess.run([*COMMAND, *map(str, arguments)], check=True, capture_output=True)


def ask_everything(up: Up, game_id: str) -> dict[str, float]:
    game = up.get(f"/api/v1/games/{game_id}").json()
    batter_id, day = game["hitters"][0]["batter_id"], game["date"]
    lines = (
        *("--help", "board", "board --format json", "explain judge", "slate", "what-if judge"),
        *("events dead", "events list {}", "doctor --check"),
    )
    times_ms = {line: median_ms(command(*line.format(game_id).split()), 1) for line in lines}
    ball = up.get(f"/api/v1/games/{game_id}/contacts").json()["contacts"][0]["at_bat_number"]
    values = {"game_id": game_id, "batter_id": batter_id, "at_bat_number": ball, "day": day}
    with httpx.Client(base_url=up.url, timeout=60) as client:
        for route in ("/", *client.get("/openapi.json").json()["paths"]):
            if not _TIMED_ELSEWHERE.match(route):
                query = {"game": game_id} if "what-if" in route else None
                get = partial(client.get, route.format_map(values), params=query)
                if (status := get().status_code) != 200:
                    print(f"{route} answered {status}, and is not timed.")
                else:
                    times_ms[f"GET {route.removeprefix('/api/v1/')}"] = median_ms(get, 7)
    return times_ms


def time_day(slates: int, **variables: str) -> dict[str, float]:
    events = [
        event.model_copy(update={"game_id": f"{event.game_id}-{seed}"})
        for seed in range(slates)
        for event in simulated(seed=seed)
    ]
    with whole_stack(**variables) as (up, _), tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(b"\n".join(map(encode, events)))
        times_ms = {"events publish": median_ms(command("events", "publish", file.name), 1)}
        up.board(
            lambda board: [game["status"] for game in board["games"]] == ["final"] * 15 * slates
        )
        time.sleep(slates + 2)  # until the balls are scored too
        times_ms |= ask_everything(up, events[0].game_id)
        began = time.perf_counter()
    times_ms["Ctrl-C"] = 1000 * (time.perf_counter() - began)
    return times_ms


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with longball_up("--demo", env={"LONGBALL_HOME": home}) as up:
            up.board()
            print(
                f"`up --demo` until it is ready with a board: {time.perf_counter() - began:.1f} s"
            )
    columns = {"15 games": time_day(1), "150 games": time_day(10)}
    with kafka_broker("tansu") as variables:
        columns["15, Kafka"] = time_day(1, **variables)
    print(f"{'ms':56}" + "".join(f"{title:>11}" for title in columns))
    for name in columns["15 games"]:
        print(f"{name:56}" + "".join(f"{each[name]:11,.0f}" for each in columns.values()))
