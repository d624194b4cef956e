"""A home that the released Longball left in mid-morning opens, whole, and carries on."""

import json
from datetime import UTC, date, datetime

import pytest

from longball.events.codec import decode
from longball.events.log import FactLog
from longball.history.store import History
from longball.pregame.board import game_board
from longball.pregame.snapshots import ratings_before
from longball.record.store import Ledger
from longball.xwoba.release import load_release
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for


def differences(old, new, path=""):
    """Where `new` does not say what `old` did. A later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old:
            yield from differences(old[name], new.get(name, "missing"), f"{path}/{name}")
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}/{index}")
    elif path.endswith("calibration_slope") and new is None:
        return  # the release gave a slope even where hits and misses did not overlap
    else:
        # One game says so little of a slope that the point at which its solver stops shows.
        share = 0.05 if path.endswith("calibration_slope") else 1e-6
        if new != (pytest.approx(old, rel=share) if isinstance(old, float) else old):
            yield f"{path} was {old}, and is {new}"


def forecasts(board):
    return {
        row["batter_id"]: (row["probability"], row["formula"]["probability"])
        for row in board["hitters"]
    }


@pytest.fixture(scope="module")
def left(released, tmp_path_factory):
    home = tmp_path_factory.mktemp("released-home")
    return home, json.loads(released.run("leave_home.py", home=home))


@pytest.fixture(scope="module")
def upgraded(left, longball):
    """Today's stack in that home, once it has served the lineup that was awaited."""
    home, seen = left
    lineup = seen["next_lineup"] | {"observed_at": datetime.now(UTC).isoformat()}
    with longball_up("--no-feed", env={"LONGBALL_HOME": str(home)}) as up:
        longball("events", "publish", "-", home=home, stdin=json.dumps(lineup))
        wait_for(
            lambda: game(up, "waiting")["home"]["lineup_status"] == "confirmed", "the new lineup"
        )
        yield up, lineup


def game(up, path):
    return up.get(f"/api/v1/games/{path}").json()


def test_a_new_lineup_is_served_with_the_users_own_coefficients(left, upgraded, longball):
    (home, seen), (up, lineup) = left, upgraded
    facts = FactLog()
    for event in (*seen["events"], lineup):
        if event["game_id"] == "waiting":
            facts.add(decode(json.dumps(event).encode()))
    day, history = date.fromisoformat(seen["boards"]["waiting"]["date"]), History(home / "history")
    own, bundled = (
        game_board(facts.facts(), ratings_before(day, history, models_dir=models_dir))
        for models_dir in (home / "models", None)
    )
    assert own["ratings_through"] == "2026-03-27"
    assert forecasts(own) != forecasts(bundled)

    wait_for(lambda: forecasts(game(up, "waiting")) == forecasts(own), "the user's own forecasts")
    assert game(up, "waiting")["revision"] > seen["boards"]["waiting"]["revision"]
    assert json.loads(longball("events", "dead", "--format", "json", home=home).stdout) == []


def test_frozen_boards_do_not_move_as_their_games_go_on(left, upgraded, longball):
    (home, seen), (up, _) = left, upgraded
    heading = {"game_id": "playing", "observed_at": datetime.now(UTC).isoformat()}
    ball = seen["contacts"]["contacts"][0] | {"at_bat_number": 2, "outcome": "single"}
    events = (
        heading | {"type": "balls.batted", "balls": [ball]},
        heading | {"type": "game.status_changed", "status": "suspended"},
    )
    longball("events", "publish", "-", home=home, stdin="\n".join(map(json.dumps, events)))
    wait_for(lambda: game(up, "playing")["status"] == "suspended", "the game's status")
    wait_for(lambda: len(game(up, "playing/contacts")["contacts"]) == 2, "the next ball")

    for game_id in ("over", "playing"):
        assert forecasts(game(up, game_id)) == forecasts(seen["boards"][game_id])
    first = game(up, "playing/contacts")["contacts"][0]
    assert first["xwoba"] == pytest.approx(seen["contacts"]["contacts"][0]["xwoba"])
    assert json.loads(longball("events", "dead", "--format", "json", home=home).stdout) == []


def test_what_was_stored_is_served(left, upgraded):
    (_, seen), (up, _) = left, upgraded
    over = seen["boards"]["over"]
    batter_id = over["hitters"][0]["batter_id"]
    explained = game(up, f"over/hitters/{batter_id}")["explanation"]
    adds = sum(factor["adds"] for factor in explained["factors"])
    assert explained["average"] + adds == pytest.approx(over["hitters"][0]["probability"])
    table = up.get("/api/v1/board.csv", date=over["date"]).text
    assert table.startswith(seen["csv_header"])
    for path in ("board", "board.csv", "moves", "slate"):
        reply = up.get(f"/api/v1/{path}", date=over["date"])
        assert reply.status_code == 200 and str(batter_id) in reply.text


def test_the_track_record_is_unchanged(left, upgraded):
    (home, seen), (up, _) = left, upgraded
    old = seen["track_record"]
    assert old["hitters"]["graded"] == 18
    # The formula gives every hitter the same chance of starting, so no slope is reported for it.
    del old["starting"]["models"]["formula"]["calibration_slope"]
    assert list(differences(old, up.get("/api/v1/track-record").json())) == []
    kept = Ledger(home / "ledger").revisions("over")[: len(seen["revisions"])]
    assert list(differences(seen["revisions"], kept)) == []


def test_the_history_and_the_trained_xwoba_model_open(left, upgraded):
    home, seen = left
    opening = History(home / "history").plate_appearances([2026]).filter(date=date(2026, 3, 25))
    assert opening.collect().height == 15 * 72
    assert load_release(home / "models").release_id == seen["xwoba_release_id"]
