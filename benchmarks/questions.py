"""The slate, what-ifs, players, leaders and parks: each route and command, and `import longball`.

What reads the history runs only if LONGBALL_HOME is a home that holds 2025.
"""

import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import redis

from benchmarks.interfaces import command, median_ms
from benchmarks.live_stack import changing_weather, morning, send, simulated, whole_stack
from longball.history.store import History
from longball.home import cache_dir, history_dir, home_dir

DAY = "2025-07-04"
VETERAN, ROOKIE = "Carlos Santana", "Nick Kurtz"
_IMPORT = "import time; t = time.perf_counter(); import longball; print(time.perf_counter() - t)"


def from_the_history() -> dict[str, float]:
    lines = {
        "predict": ["predict"],
        "predict --morning": ["predict", "--morning"],
        "slate": ["slate"],
        "what-if, a veteran": ["what-if", VETERAN, "--park", "COL", "--starter", "Skenes"],
        "what-if, a rookie": ["what-if", ROOKIE, "--park", "COL", "--starter", "Skenes"],
    }
    return {
        f"{name} (history)": median_ms(command(*words, "--date", DAY), 3)
        for name, words in lines.items()
    }


def about_a_season(history: Path) -> dict[str, float]:
    """The first of each works out its tables from nothing, and the rest find them kept."""
    questions = {
        "parks": ("parks",),
        "leaders": ("leaders",),
        "player, a veteran": ("player", VETERAN),
        "player, a rookie": ("player", ROOKIE),
    }
    times_ms = {}
    with whole_stack() as (up, _), httpx.Client(base_url=f"{up.url}/api/v1", timeout=60) as client:
        shutil.copytree(history, history_dir(home_dir()), dirs_exist_ok=True)
        for name, words in questions.items():
            if ROOKIE not in words:
                shutil.rmtree(cache_dir(home_dir()), ignore_errors=True)
                times_ms[f"{name}, the first"] = median_ms(command(*words), 1)
            times_ms[name] = median_ms(command(*words), 3)

            def get(path: str = "/".join(words)) -> None:
                client.get(path).raise_for_status()

            get()
            times_ms[f"GET {name}"] = median_ms(get, 11)
    return times_ms


def from_the_stack(forecasts: int) -> dict[str, float]:
    """Each what-if differs from the last, so that none is answered from a cache."""
    day = simulated()
    with whole_stack() as (up, url), httpx.Client(base_url=f"{up.url}/api/v1") as client:
        weather = list(itertools.islice(changing_weather(day), forecasts))
        send(redis.from_url(url), [*morning(day), *weather])
        last = weather[-1]
        board = up.board(
            lambda board: any(
                game["game_id"] == last.game_id
                and game["weather"]["temperature_f"] == round(last.temperature_f, 6)
                for game in board["games"]
            )
        )
        row = next(row for row in board["hitters"] if row["game_id"] == last.game_id)
        steps, parks = itertools.count(), itertools.cycle(["Coors", "Fenway", "Wrigley"])
        pitchers = itertools.cycle(["Skenes", "Skubal", "Chris Sale"])
        changes = {
            "wind": lambda: {"wind_mph": next(steps) % 30, "wind_direction": "out_to_left"},
            "park": lambda: {"park": next(parks)},
            "starter": lambda: {"starter": next(pitchers)},
            "slot": lambda: {"slot": 1 + next(steps) % 9},
        }

        def get(path: str, **query: object) -> None:
            client.get(path, params=query).raise_for_status()

        times_ms = {
            "GET what-if, the first": median_ms(lambda: get("what-if", game=last.game_id), 1)
        }
        for name, change in changes.items():
            times_ms[f"GET what-if, {name}"] = median_ms(
                lambda change=change: get("what-if", player=row["name"], **change()), 21
            )
        times_ms["GET slate"] = median_ms(lambda: get("slate"), 21)
        times_ms["GET board?team="] = median_ms(lambda: get("board", team=row["team"]), 21)
        times_ms["GET /healthz, the floor"] = median_ms(lambda: get(f"{up.url}/healthz"), 21)
        times_ms["slate (stack)"] = median_ms(command("slate"), 3)
        times_ms["what-if (stack)"] = median_ms(
            command("what-if", row["batter_id"], "--slot", 1), 3
        )
    return times_ms


def main() -> None:
    runs = [subprocess.check_output([sys.executable, "-c", _IMPORT]) for _ in range(5)]
    print(f"import longball: {1000 * sorted(map(float, runs))[2]:.1f} ms")
    if "LONGBALL_HOME" in os.environ and 2025 in History(history_dir(home_dir())).seasons():
        for name, time_ms in (from_the_history() | about_a_season(history_dir(home_dir()))).items():
            print(f"{name:32}{time_ms:14,.0f} ms")
    usual, tenfold = from_the_stack(500), from_the_stack(5000)
    print(f"{'ms':32}{'500 forecasts':>14}{'5,000':>10}")
    for name in usual:
        print(f"{name:32}{usual[name]:14,.1f}{tenfold[name]:10,.1f}")
