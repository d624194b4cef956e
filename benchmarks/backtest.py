"""The pregame models: one game's board, `predict` on dates across the history, and the backtest."""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from datetime import time as clock_time
from itertools import count
from pathlib import Path

import orjson

from longball.conditions import Conditions, reported_wind
from longball.events.facts import GameFacts, Starter, TeamFacts
from longball.history.store import History
from longball.parks import park
from longball.pregame.board import game_board, game_boards
from longball.pregame.ratings import Ratings, bundled_ratings
from longball.teams import TEAMS

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def best_ms(work: Callable[[], object], calls: int) -> float:
    return 1000 * min(timeit.repeat(work, timer=time.process_time, number=calls)) / calls


def wall_s(*arguments: object, home: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    variables = os.environ | {"LONGBALL_HOME": str(home)}
    subprocess.run(command, env=variables, check=True, capture_output=True)
    return time.perf_counter() - start


def time_boards() -> None:
    ratings, serial = bundled_ratings(), count()
    start = datetime.combine(ratings.through + timedelta(1), clock_time(18, 20), UTC)
    sides = [TeamFacts(each.team_id, Starter(ratings.rotation(each.team_id)[0])) for each in TEAMS]
    mornings = [
        GameFacts(str(number), start.date(), start, park(17), *sides[2 * number : 2 * number + 2])
        for number in range(15)
    ]

    def confirmed(side: TeamFacts) -> TeamFacts:
        return replace(side, lineup=ratings.projected_lineup(side.team_id), lineup_confirmed=True)

    facts = mornings[0]
    one_lineup = replace(facts, away=confirmed(facts.away))
    both_lineups = replace(one_lineup, home=confirmed(facts.home))

    def new_weather() -> object:
        wind = reported_wind(next(serial) % 20, "out_to_left")
        return game_board(replace(facts, conditions=Conditions(75, 50, wind)), ratings)

    def unseen(game: GameFacts) -> GameFacts:
        return replace(game, game_id=f"new {next(serial)}")

    def board_ms(game: GameFacts, after: GameFacts | None = None) -> float:
        def once() -> float:
            new = unseen(game)
            if after:
                game_board(replace(after, game_id=new.game_id), ratings)
            began = time.process_time()
            game_board(new, ratings)
            return time.process_time() - began

        return 1000 * min(once() for _ in range(200))

    board, stored = game_board(facts, ratings), ratings.to_bytes()
    text = orjson.dumps(board)
    day_ms = best_ms(lambda: game_boards([unseen(each) for each in mornings], ratings), 5)
    print(f"A board of {len(board['hitters'])} hitters, {len(text) / 1000:.0f} kB of JSON")
    print(f"  floor, parsing that JSON: {best_ms(lambda: orjson.loads(text), 200):.3f} ms")
    print(f"  after a weather change:   {best_ms(new_weather, 200):.3f} ms (target 0.3)")
    print(f"  from nothing:             {board_ms(facts):.3f} ms (target 2)")
    print(f"  after one lineup:         {board_ms(one_lineup, facts):.3f} ms")
    print(f"  after both lineups:       {board_ms(both_lineups, one_lineup):.3f} ms")
    print(f"  as one of a day's 15:     {day_ms / 15:.3f} ms")
    loading_ms = best_ms(lambda: Ratings.from_bytes(stored), 2)
    print(f"Loading {len(stored) / 1e6:.1f} MB of ratings: {loading_ms:.0f} ms")


def time_commands(history: Path, home: Path) -> None:
    (home / "history").symlink_to(history)
    longball = ("-m", "longball_services")
    backtest_s = wall_s(*longball, "backtest", "--seasons", "2023-2025", home=home)
    peak_gb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6
    print(f"backtest 2023-2025: {backtest_s:.1f} s, at most {peak_gb:.2f} GB (targets 60 and 4)")

    floor_s = wall_s("-c", "import numpy, polars, pydantic_settings, typer", home=home)
    print(f"predict (target 2 s); floor, importing its libraries: {floor_s:.2f} s")
    played: list[date] = History(history).games().select("date").collect()["date"].to_list()
    for first, last in ((1980, 1989), (1990, 2009), (2010, 2022), (2023, 2025)):
        day = random.choice([day for day in played if first <= day.year <= last])
        print(f"  {day}: {wall_s(*longball, 'predict', '--date', day, home=home):.2f} s")


def main() -> None:
    time_boards()
    with tempfile.TemporaryDirectory() as scratch:
        imported = Path(os.environ.get("LONGBALL_TEST_HOME") or Path(scratch, "imported"))
        if not imported.exists():
            if not REAL_DATA.is_dir():
                print("The rest needs the real seasons in ../shared/data.")
                return
            wall_s("-m", "longball_services", "data", "import", REAL_DATA, home=imported)
        time_commands(imported / "history", Path(scratch))
