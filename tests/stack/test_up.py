"""The whole stack, through its commands."""

import json
import signal
import socket
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from longball.day_board import baseball_day
from longball.events.codec import encode
from longball_services.runtime.process.ports import free_port
from tests.events.made import CUBS, lineup, scheduled, weather
from tests.feeds.loopback import Loopback
from tests.feeds.made_game import MadeGame
from tests.stack.offline import unstamped
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for

HOME_RUNS_ON_THE_FOURTH = 48  # by Statcast's table


def lines(*events):
    return "".join(encode(event).decode() + "\n" for event in events)


def all_gone(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return wait_for(lambda: not any(map(alive, processes)), "the processes to end", timeout_s=15)


def test_with_nothing_at_all_a_simulated_board_moves_and_ctrl_c_leaves_nothing(longball, tmp_path):
    with longball_up(env={"PATH": str(tmp_path)}) as up:  # so there is no Redis to be found
        assert "MLB cannot be reached" in up.log()
        assert up.get("/readyz").status_code == 200
        first = up.board(lambda board: len(board["games"]) == 15)
        assert first["simulated"]
        assert all(game["simulated"] for game in first["games"])
        up.board(lambda board: board["hitters"] != first["hitters"])
        assert "SIMULATED" in longball("board").stdout
        real = longball("events", "publish", "-", stdin=lines(scheduled()), check=False)
        assert (real.returncode, "Nothing was sent" in real.stderr) == (1, True)
        assert "already running" in longball("up", "--port", 0, check=False).stderr
        family = psutil.Process(up.process.pid).children(recursive=True)
    assert up.process.returncode == 0
    assert all_gone(family)
    assert {path.name for path in (tmp_path / "home").iterdir()} <= {"stack.lock"}
    assert "not running" in longball("board", check=False).stderr


def test_a_bare_up_goes_live_when_there_are_games_and_never_simulates_there_again():
    now = datetime.now(UTC).replace(microsecond=0)
    with Loopback() as mlb:
        env = {"LONGBALL_MLB_URL": mlb.url, "LONGBALL_LIVE_CHECK_S": "0.2"}
        with longball_up(env=env) as up:
            assert "MLB has no games today." in up.log()
            assert up.board()["simulated"]
            mlb.add(MadeGame(900001, baseball_day(now), now + timedelta(hours=2), now))
            assert up.next_url() == up.url
            live = up.board()
            assert not live["simulated"]
            assert [game["game_id"] for game in live["games"]] == ["900001"]
    with longball_up() as up:  # MLB cannot be reached
        assert "following MLB" in up.log()
        assert [game["game_id"] for game in up.board()["games"]] == ["900001"]


def test_own_events_survive_a_killed_service_and_a_killed_stack(longball, tmp_path, monkeypatch):
    (tmp_path / "fastapi.py").write_text("raise SystemExit('a script of the user has been run')")
    monkeypatch.chdir(tmp_path)
    with longball_up("--no-feed", launcher=["nohup"]) as up:
        up.process.send_signal(signal.SIGHUP)
        saved_in_notepad = (
            "\ufeff" + lines(scheduled()) + '\r\n{"type": "lineup.posted"}\r\n' + lines(lineup(-90))
        )
        (tmp_path / "events.jsonl").write_text(saved_in_notepad)
        refused = longball("events", "publish", tmp_path / "events.jsonl", check=False)
        assert refused.returncode == 1
        assert "Published 2 events" in refused.stderr
        assert "line 3: game_id: Field required" in refused.stderr
        (letter,) = json.loads(longball("events", "dead", "--format", "json").stdout)
        assert letter["payload"] == '{"type": "lineup.posted"}'
        assert "still invalid" in longball("events", "resend", letter["id"], check=False).stderr

        family = psutil.Process(up.process.pid).children()
        next(each for each in family if "environment" in each.cmdline()).kill()
        longball("events", "publish", "-", stdin=lines(weather(-60, temperature_f=88)))
        before = up.board(lambda board: board["games"][0]["weather"]["temperature_f"] == 88)
        assert "longball_events_total" in up.get("/metrics").text
        steps = json.loads(longball("explain", CUBS[0], "--format", "json").stdout)
        row = next(each for each in before["hitters"] if each["batter_id"] == CUBS[0])
        assert steps[-1]["probability"] == pytest.approx(row["probability"])

        family = psutil.Process(up.process.pid).children(recursive=True)
        up.process.send_signal(signal.SIGKILL)
        assert all_gone(family)
    assert "not running" in longball("board", check=False).stderr
    (tmp_path / "home/been-live").unlink()  # release 0.1 left none for --no-feed
    with longball_up() as up:
        assert "simulated" not in up.log()
        assert (
            json.loads(longball("board", "--format", "json").stdout)["hitters"] == before["hitters"]
        )


def forecasts(rows):
    """Without the results, which only the running stack has."""
    return [
        {name: value for name, value in row.items() if name not in ("result", "home_runs")}
        for row in unstamped(rows)
    ]


def test_a_replay_ends_with_the_board_that_predict_prints(bus_kind, real_home, longball, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (home / "history").symlink_to(real_home / "history")
    predicted = json.loads(longball("predict", "--date", "2025-07-04", "--format", "json").stdout)
    assert len(predicted["games"]) == 15
    assert predicted["ratings_through"] == "2025-07-03"
    with longball_up("--replay", "2025-07-04", "--speed", 0) as up:
        up.board(lambda board: forecasts(board["games"]) == predicted["games"])
        printed = json.loads(longball("board", "--format", "json").stdout)
        assert forecasts(printed["hitters"]) == predicted["hitters"]

        def home_runs():
            games = (
                up.get(f"/api/v1/games/{game['game_id']}/contacts") for game in printed["games"]
            )
            return sum(game.json()["totals"]["game"]["home_runs"] for game in games)

        wait_for(lambda: home_runs() == HOME_RUNS_ON_THE_FOURTH, "every home run")
        day = up.get("/api/v1/results").json()
        assert (day["finished"], day["home_runs"]["actual"]) == (True, HOME_RUNS_ON_THE_FOURTH)
        cubs = up.board(lambda board: board["games"][0]["result"]["score"]["home"], team="CHC")
        assert cubs["games"][0]["result"]["score"]["home"] == 11
        assert {row["name"]: row["home_runs"] for row in cubs["hitters"]}["Michael Busch"] == 3
    assert not (home / "ledger").exists()


def test_a_busy_port_gets_a_plain_message(longball):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = longball("up", "--demo", "--port", port, check=False)
    assert done.returncode == 1
    assert done.stderr == f"longball: Port {port} is already in use. Choose another with --port.\n"


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        ("up --demo --live", {}, "only one of"),
        ("up --replay 2025-07-04 --port 0", {}, "no games on 2025-07-04"),
        ("predict --date 4/7/25", {}, "Write it like 2025-07-04"),
        ("up --port 0", {"LONGBALL_REDIS_URL": "redis://127.0.0.1:{closed}"}, "Cannot reach Redis"),
        ("up --port 0", {"LONGBALL_REDIS_URL": "localhost"}, "must look like redis://"),
        ("up --port 0 --no-feed", {"LONGBALL_KAFKA": "127.0.0.1:{closed}"}, "Kafka at 127.0.0.1"),
        ("board", {"LONGBALL_REDIS_URL": "redis://127.0.0.1:{closed}?tls=1"}, "must look like"),
        ("board", {"LONGBALL_KAFKA": "kafka://127.0.0.1:{closed}"}, "like host:9092"),
        ("serve lineups", {}, "set LONGBALL_REDIS_URL"),
        ("board", {"LONGBALL_RETENTION_DAYS": "soon"}, "LONGBALL_RETENTION_DAYS"),
        ("events publish missing.jsonl", {}, "missing.jsonl: No such file"),
    ],
)
def test_a_mistake_gets_one_plain_line(longball, arguments, env, message):
    env = {name: value.format(closed=free_port()) for name, value in env.items()}
    done = longball(*arguments.split(), env=env, check=False)
    assert done.returncode == 1
    assert message in done.stderr
    assert done.stderr.count("\n") == 1
