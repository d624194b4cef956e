"""A home that has graded a game is damaged in every part, and `up` and `doctor` deal with it."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import psutil
import pytest
import redis

from longball.day_board import baseball_day
from longball.events.codec import encode
from longball.pregame.coefficients import model_for, save_model
from tests.events.made import CUBS, SCRATCHED, completed, lineup, scheduled, status
from tests.stack.faults import cut, flip_a_bit, redis_file, zero_the_end
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for


def publish(longball, home, *events):
    now = datetime.now(UTC)
    lines = (encode(event.model_copy(update={"observed_at": now})).decode() for event in events)
    longball("events", "publish", "-", stdin="\n".join(lines), home=home)


def game(up, game_id, ready=lambda _: True):
    def look():
        answer = up.get(f"/api/v1/games/{game_id}")
        return answer.is_success and ready(answer.json()) and answer.json()

    return wait_for(look, f"game {game_id}")


def is_scratched(board):
    return any(row["batter_id"] == CUBS[0] and not row["probability"] for row in board["hitters"])


def record(up):
    return up.get("/api/v1/track-record.csv").text


@pytest.fixture(scope="module")
def used(longball, tmp_path_factory):
    """Game 1 has been graded. The last thing that the home heard was a scratch in game 2."""
    home, now = tmp_path_factory.mktemp("home"), datetime.now(UTC)
    today = {"official_date": baseball_day(now)}
    with longball_up("--no-feed", env={"LONGBALL_HOME": str(home)}) as up:
        for game_id in "12":
            schedule = scheduled(game_id=game_id, starts_at=now + timedelta(minutes=3), **today)
            publish(longball, home, schedule, lineup(0, game_id=game_id))
        game(up, 1, lambda board: board["hitters"][0]["lineup_status"] and board["revision"])
        publish(
            longball, home, status(0, "started", game_id="1"), completed(0, game_id="1", **today)
        )
        wait_for(lambda: str(CUBS[0]) in record(up), "the grade")
        wait_for(lambda: list(home.glob("history/**/*completed*.parquet")), "the history")
        publish(longball, home, scratch := lineup(0, SCRATCHED, game_id="2"))
        game(up, 2, is_scratched)
        return SimpleNamespace(home=home, record=record(up), scratch=scratch)


@pytest.fixture
def home(used, tmp_path):
    return shutil.copytree(used.home, tmp_path / "home")


@pytest.fixture
def doctor(longball):
    """The exit status, and each part that is not simply well with its states and sentences."""

    def run(*flags):
        done = longball("doctor", "--format", "json", *flags, check=False)
        found = {}
        for row in json.loads(done.stdout):
            if row["state"] != "ok":
                found[row["part"]] = (
                    f"{found.get(row['part'], '')}{row['state']}: {row['finding']}\n"
                )
        return done.returncode, found

    return run


def cut_off_the_scratch(home):
    path = redis_file(home / "redis", -1)
    stored = path.read_bytes()
    cut(
        path,
        len(stored)
        - stored.rindex(b"longball.lineups\r\n$", 0, stored.index(b"[%d" % SCRATCHED[0])),
    )


def flip_a_bit_in_the_ratings(home):
    with closing(sqlite3.connect(home / "ledger/ledger.sqlite")) as sql, sql:
        rowid, ratings = sql.execute("SELECT rowid, ratings FROM ratings").fetchone()
        flipped = bytearray(ratings)
        flipped[len(flipped) // 2] ^= 4
        sql.execute("UPDATE ratings SET ratings = ? WHERE rowid = ?", (flipped, rowid))


def test_up_serves_the_board_from_a_home_damaged_all_over(used, home, longball, doctor):
    cut_off_the_scratch(home)
    zero_the_end(home / "ledger/ledger.sqlite", 10**9)
    for table in home.glob("history/**/*.parquet"):
        flip_a_bit(table, random.Random(table.name))
    with longball_up("--no-feed") as up:
        assert "At least 1 event lost" in up.log()
        assert any("At least 1 event lost" in loss["what"] for loss in up.board()["losses"])
        assert not is_scratched(game(up, 2))
        publish(longball, home, used.scratch)
        game(up, 2, is_scratched)
        wait_for(lambda: record(up) == used.record, "the track record")

        flip_a_bit(redis_file(home / "redis", 0), random.Random(1))
        _, found = doctor()
        assert found["Redis's files"].startswith("repaired")
        assert "At least 1 event lost" in found["stack"]
        assert doctor("--check")[0] == 0

        family = psutil.Process(up.process.pid).children()
        next(each for each in family if "redis" in each.name() or "valkey" in each.name()).kill()
        game(up, 2, is_scratched)


def test_doctor_names_each_fault_and_repairs_what_it_can(home, doctor):
    assert doctor() == (0, {"stack": "note: Longball is not running in this home.\n"})

    (home / "ledger").chmod(0o755)
    flip_a_bit_in_the_ratings(home)
    flip_a_bit(next(home.glob("history/**/*completed*.parquet")), random.Random(1))
    cut_off_the_scratch(home)
    cut(model := save_model(model_for(2025), home / "models/pregame"), 40)
    damaged = {"permissions", "history", "ledger and ratings", "pregame models", "Redis's files"}

    def files():
        paths = (path for path in home.rglob("*") if path.suffix in (".aof", ".parquet", ".json"))
        return {path: path.read_bytes() for path in paths}

    before = files()
    status, found = doctor("--check")
    assert (status, {part for part in found if "wrong" in found[part]}) == (1, damaged)
    assert files() == before

    status, found = doctor()
    assert status == 1
    assert {part: found[part].split(":")[0] for part in damaged} == {
        "permissions": "repaired",
        "history": "lost",
        "ledger and ratings": "repaired",
        "pregame models": "wrong",
        "Redis's files": "lost",
    }
    model.unlink()
    cut(home / "ledger/ledger.sqlite", 5000)
    assert doctor()[1]["ledger and ratings"].startswith("lost")
    assert doctor()[0] == 0


def test_the_board_goes_on_when_the_ledger_cannot_be_opened(home, doctor):
    with closing(sqlite3.connect(home / "ledger/ledger.sqlite")) as sql:
        sql.execute("PRAGMA user_version = 999")  # as a later release would leave it
    with longball_up("--no-feed") as up:
        game(up, 2, is_scratched)
        wait_for(lambda: "format 999" in up.log(), "the ledger's complaint")
        status, found = doctor()
        assert (status, "format 999" in found["ledger and ratings"]) == (1, True)


def test_doctor_names_a_redis_of_your_own_that_would_lose_events(redis_server, doctor):
    with closing(redis.from_url(redis_server.url)) as client:
        client.config_set("appendfsync", "everysec")
    status, found = doctor()
    assert status == 1
    assert "`appendfsync everysec`" in found["stack"]
    assert "lineups is not running" in found["stack"]
