"""Every published board and every result, with grades that are kept in step with them."""

import sqlite3
import zlib
from collections.abc import Sequence
from datetime import date
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from longball.events.codec import encode
from longball.events.models import GameCompleted
from longball.record import database
from longball.record.grading import Board, grade, ungraded

Update = dict[str, Any]
"""One of the `board` messages on `longball:updates`."""

_hitter = itemgetter("side", "batter_id")
_identity = itemgetter("game_id", "revision", "updated_at")


class Bookmark(NamedTuple):
    epoch: str
    position: str


class Ledger:
    """Each method blocks, is one transaction, and is safe to repeat or to call from any thread."""

    def __init__(self, ledger_dir: Path) -> None:
        self.dir = ledger_dir
        database.create(ledger_dir)

    def add_updates(self, updates: Sequence[Update], bookmark: Bookmark | None = None) -> set[str]:
        """Keep the board that each update made. Returns the games with an update missing."""
        changed, gaps = set(), set()
        with database.transaction(self.dir, write=True) as sql:
            for update in updates:
                game = update["game"]
                if _is_kept(sql, game):
                    continue
                previous = _revision(sql, game["game_id"], game["revision"] - 1)
                if previous is None and game["revision"] > 1:
                    gaps.add(game["game_id"])
                else:
                    _keep(sql, _updated(previous, update))
                    changed.add(game["game_id"])
            for game_id in changed:
                _settle(sql, game_id)
            if bookmark:
                sql.execute("REPLACE INTO bookmark VALUES (1, ?, ?)", bookmark)
        return gaps

    def add_board(self, board: Board) -> None:
        """Keep a whole board, from which later updates can carry on."""
        with database.transaction(self.dir, write=True) as sql:
            if not _is_kept(sql, board):
                _keep(sql, board)
                _settle(sql, board["game_id"])

    def add_result(self, result: GameCompleted, *, in_history: bool = False) -> None:
        """A later result corrects the outcomes. Nothing changes the forecasts they grade."""
        observed_at = result.observed_at.isoformat(timespec="microseconds")
        with database.transaction(self.dir, write=True) as sql:
            sql.execute(
                """INSERT INTO results VALUES (?1, ?2, ?4, ?3)
                ON CONFLICT (game_id) DO UPDATE SET observed_at = ?2, in_history = ?4, event = ?3
                WHERE (?2, ?3) > (observed_at, event)""",
                (result.game_id, observed_at, zlib.compress(encode(result)), in_history),
            )
            _settle(sql, result.game_id)

    def bookmark(self) -> Bookmark | None:
        with database.transaction(self.dir) as sql:
            stored = sql.execute("SELECT epoch, position FROM bookmark").fetchone()
        return Bookmark(*stored) if stored else None

    def revisions(self, game_id: str) -> list[Board]:
        """The game's boards in the order that they were published."""
        with database.transaction(self.dir) as sql:
            return _boards(sql, game_id)

    def pending(self, through: date) -> list[Board]:
        """The latest board of each real game up to this date that is neither graded nor void."""
        with database.transaction(self.dir) as sql:
            query = """SELECT game_id FROM games
                WHERE state = 'pending' AND date <= ? AND NOT simulated"""
            game_ids = sql.execute(query, (through.isoformat(),)).fetchall()
            return [_boards(sql, game_id, last=1)[0] for (game_id,) in game_ids]

    def results_to_add(self, limit: int) -> list[GameCompleted]:
        """Real games whose latest result is not yet in the history."""
        with database.transaction(self.dir) as sql:
            stored = sql.execute(
                """SELECT event FROM results LEFT JOIN games USING (game_id)
                WHERE NOT in_history AND simulated IS NOT TRUE LIMIT ?""",
                (limit,),
            )
            return [_result(event) for (event,) in stored]

    def mark_added(self, results: Sequence[GameCompleted]) -> None:
        """A result that was corrected meanwhile stays to be added."""
        with database.transaction(self.dir, write=True) as sql:
            sql.executemany(
                "UPDATE results SET in_history = TRUE WHERE game_id = ? AND observed_at = ?",
                (
                    (each.game_id, each.observed_at.isoformat(timespec="microseconds"))
                    for each in results
                ),
            )


def _settle(sql: sqlite3.Connection, game_id: str) -> None:
    """Work the game's grades out afresh, so that boards and results may come in any order."""
    stored = sql.execute("SELECT event FROM results WHERE game_id = ?", (game_id,)).fetchone()
    result = _result(stored[0]) if stored else None
    boards = _boards(sql, game_id, last=-1 if result else 1)
    if not boards:
        return
    verdict = grade(boards, result) if result else ungraded(boards[-1])
    record = verdict.board or {}
    sql.execute(
        "REPLACE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (
            game_id,
            result.official_date.isoformat() if result else boards[-1]["date"],
            boards[-1]["simulated"],
            verdict.state,
            verdict.void_because,
            record.get("revision"),
            record.get("updated_at"),
        ),
    )
    for table, rows in (("forecasts", verdict.forecasts), ("start_chances", verdict.start_chances)):
        sql.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
        for row in rows:
            sql.execute(f"INSERT INTO {table} VALUES (?{', ?' * len(row)})", (game_id, *row))


def _updated(previous: Board | None, update: Update) -> Board:
    rows = {_hitter(row): row for row in (previous["hitters"] if previous else ())}
    for row in update["hitters"]:
        rows[_hitter(row)] = {name: row[name] for name in row if name != "previous_probability"}
    for row in update["removed"]:
        rows.pop(_hitter(row), None)
    return {**update["game"], "hitters": list(rows.values())}


def _is_kept(sql: sqlite3.Connection, board: Board) -> bool:
    query = "SELECT 1 FROM revisions WHERE game_id = ? AND revision = ? AND published_at = ?"
    return sql.execute(query, _identity(board)).fetchone() is not None


def _keep(sql: sqlite3.Connection, board: Board) -> None:
    packed = zlib.compress(orjson.dumps(board))
    sql.execute("INSERT INTO revisions VALUES (NULL, ?, ?, ?, ?)", (*_identity(board), packed))


def _revision(sql: sqlite3.Connection, game_id: str, revision: int) -> Board | None:
    query = "SELECT board FROM revisions WHERE game_id = ? AND revision = ? ORDER BY id DESC"
    stored = sql.execute(query, (game_id, revision)).fetchone()
    return _board(stored[0]) if stored else None


def _boards(sql: sqlite3.Connection, game_id: str, last: int = -1) -> list[Board]:
    query = "SELECT board FROM revisions WHERE game_id = ? ORDER BY id DESC LIMIT ?"
    return [_board(packed) for (packed,) in sql.execute(query, (game_id, last))][::-1]


def _board(packed: bytes) -> Board:
    board: Board = orjson.loads(zlib.decompress(packed))
    return board


def _result(packed: bytes) -> GameCompleted:
    return GameCompleted.model_validate_json(zlib.decompress(packed))
