"""Every published board and every result, with grades that are kept in step with them."""

import sqlite3
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from longball.events.codec import encode
from longball.events.models import GameCompleted
from longball.record import database
from longball.record.grading import Board, grade, ungraded


class Bookmark(NamedTuple):
    epoch: str
    position: str


class Ledger:
    """Each method blocks, is one transaction, and is safe to repeat or to call from any thread."""

    def __init__(self, ledger_dir: Path) -> None:
        self.dir = ledger_dir
        database.create(ledger_dir)

    def add_boards(self, boards: Sequence[Board], bookmark: Bookmark | None = None) -> None:
        with database.transaction(self.dir, write=True) as sql:
            sql.executemany(
                "INSERT OR IGNORE INTO revisions VALUES (NULL, ?, ?, ?, ?)",
                (
                    (each["game_id"], each["updated_at"], each["revision"], _packed(each))
                    for each in boards
                ),
            )
            for game_id in {board["game_id"] for board in boards}:
                _settle(sql, game_id)
            if bookmark:
                sql.execute("REPLACE INTO bookmark VALUES (1, ?, ?)", bookmark)

    def add_result(self, result: GameCompleted) -> None:
        """A later result corrects the outcomes. Nothing changes the forecasts they grade."""
        observed_at = result.observed_at.isoformat(timespec="microseconds")
        with database.transaction(self.dir, write=True) as sql:
            sql.execute(
                """INSERT INTO results VALUES (?1, ?2, FALSE, ?3)
                ON CONFLICT (game_id) DO UPDATE SET observed_at = ?2, in_history = FALSE, event = ?3
                WHERE (?2, ?3) > (observed_at, event)""",
                (result.game_id, observed_at, zlib.compress(encode(result))),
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

    def latest_board(self, game_id: str) -> Board | None:
        with database.transaction(self.dir) as sql:
            return next(iter(_boards(sql, game_id, last=1)), None)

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
        "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)",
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


def _boards(sql: sqlite3.Connection, game_id: str, last: int = -1) -> list[Board]:
    newest_first = sql.execute(
        """SELECT board FROM revisions WHERE game_id = ?
        ORDER BY published_at DESC, revision DESC LIMIT ?""",
        (game_id, last),
    ).fetchall()
    return [orjson.loads(zlib.decompress(board)) for (board,) in reversed(newest_first)]


def _packed(board: Board) -> bytes:
    return zlib.compress(orjson.dumps(board))


def _result(packed: bytes) -> GameCompleted:
    return GameCompleted.model_validate_json(zlib.decompress(packed))
