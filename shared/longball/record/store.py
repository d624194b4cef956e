"""Every published board and every result, with grades that are kept in step with them."""

import sqlite3
from collections.abc import Sequence
from datetime import date, datetime
from operator import itemgetter
from typing import NamedTuple, cast

from longball.arguments import PathLike, as_path
from longball.documents.boards import Game, GameBoard
from longball.documents.hitters import HitterRow
from longball.documents.updates import BoardChanges, ContactsUpdate
from longball.events.models import EventTakenBack, GameCompleted
from longball.events.take_backs import event_id
from longball.record import database, formats, packing, settling
from longball.record.grading import Verdict
from longball.record.settling import settle

_hitter = itemgetter("side", "batter_id")
_identity = itemgetter("game_id", "revision", "updated_at")


class Bookmark(NamedTuple):
    epoch: str
    position: str


class Ledger:
    """Each method blocks, is one transaction, and is safe to repeat or to call from any thread."""

    def __init__(self, ledger_dir: PathLike) -> None:
        self.dir = as_path(ledger_dir)
        formats.prepare(self.dir)

    def add_updates(
        self,
        updates: Sequence[BoardChanges],
        bookmark: Bookmark | None = None,
        contacts: Sequence[ContactsUpdate] = (),
    ) -> set[str]:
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
                    _note_gap(sql, game)
                else:
                    keep_board(sql, _updated(previous, update))
                    _owe_wind(sql, game)
                    changed.add(game["game_id"])
            for ball in (update for update in contacts if update["contacts"]):
                first = ball["game_id"], ball["date"], ball["published_at"]
                if sql.execute(
                    "INSERT OR IGNORE INTO first_balls VALUES (?, ?, ?)", first
                ).rowcount:
                    changed.add(ball["game_id"])
            for game_id in changed:
                settle(sql, game_id)
            if bookmark:
                sql.execute("REPLACE INTO bookmark VALUES (1, ?, ?)", bookmark)
        return gaps

    def add_board(self, board: GameBoard) -> None:
        """Keep a whole board, from which later updates can carry on."""
        with database.transaction(self.dir, write=True) as sql:
            if keep_board(sql, board):
                _owe_wind(sql, board)
                settle(sql, board["game_id"])

    def add_result(
        self,
        result: GameCompleted,
        received_at: datetime | None = None,
        *,
        in_history: bool = False,
    ) -> None:
        """A later result corrects the outcomes. Nothing changes the forecasts they grade."""
        with database.transaction(self.dir, write=True) as sql:
            if keep_result(sql, result, received_at, from_history=in_history):
                settle(sql, result.game_id)

    def add_take_back(self, take_back: EventTakenBack) -> None:
        with database.transaction(self.dir, write=True) as sql:
            if keep_take_back(sql, take_back):
                settle(sql, take_back.game_id)

    def bookmark(self) -> Bookmark | None:
        with database.transaction(self.dir) as sql:
            stored = sql.execute("SELECT epoch, position FROM bookmark").fetchone()
        return Bookmark(*stored) if stored else None

    def revisions(self, game_id: str | int) -> list[GameBoard]:
        """The game's boards in the order that they were published."""
        with database.transaction(self.dir) as sql:
            return settling.boards_of(sql, str(game_id))

    def without_results(self, through: date) -> list[GameBoard]:
        """The latest board of each real game up to this date that is pending or was abandoned."""
        with database.transaction(self.dir) as sql:
            stored = sql.execute(
                """SELECT (
                    SELECT board FROM revisions WHERE game_id = games.game_id ORDER BY id DESC
                ) FROM games WHERE (state = 'pending' OR void_because = 'abandoned')
                AND date <= ? AND NOT simulated""",
                (through.isoformat(),),
            )
            return [packing.board(packed) for (packed,) in stored]


def keep_board(sql: sqlite3.Connection, board: GameBoard) -> bool:
    """False if it was kept already."""
    row = (*_identity(board), packing.pack(board))
    return bool(
        sql.execute("INSERT OR IGNORE INTO revisions VALUES (NULL, ?, ?, ?, ?)", row).rowcount
    )


def keep_result(
    sql: sqlite3.Connection,
    result: GameCompleted,
    received_at: datetime | None,
    *,
    from_history: bool,
) -> bool:
    """False if it was kept already."""
    when = received_at.isoformat() if received_at else None
    row = (result.game_id, event_id(result), from_history, when, packing.pack(result))
    return bool(
        sql.execute("INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?)", row).rowcount
    )


def keep_take_back(sql: sqlite3.Connection, take_back: EventTakenBack) -> bool:
    """False if it was kept already."""
    row = take_back.game_id, event_id(take_back), packing.pack(take_back)
    return bool(sql.execute("INSERT OR IGNORE INTO take_backs VALUES (?, ?, ?)", row).rowcount)


def _owe_wind(sql: sqlite3.Connection, game: Game) -> None:
    """A result can reach the history before the board that has its game's forecast wind."""
    if game["weather"].get("forecast_wind_mph") is not None:
        sql.execute(
            "UPDATE history SET owed = 'add' WHERE game_id = ? AND result_id AND owed IS NULL",
            (game["game_id"],),
        )


def _note_gap(sql: sqlite3.Connection, game: Game) -> None:
    """The game counts as void until one of its boards is kept, so that it is never forgotten."""
    game_id, day = game["game_id"], game["date"]
    if not game["simulated"]:
        what = (
            f"Some boards of game {game_id} on {day} left Redis before the ledger could keep them."
        )
        sql.execute("INSERT OR IGNORE INTO losses (what) VALUES (?)", (what,))
    if not sql.execute("SELECT 1 FROM games WHERE game_id = ?", (game_id,)).fetchone():
        settling.write(sql, game_id, day, Verdict("void", "lost"), simulated=game["simulated"])


def _updated(previous: GameBoard | None, update: BoardChanges) -> GameBoard:
    rows = {_hitter(row): row for row in (previous["hitters"] if previous else ())}
    for changed in update["hitters"]:
        row = {name: value for name, value in changed.items() if name != "previous_probability"}
        rows[_hitter(row)] = cast(HitterRow, row)
    for removed in update["removed"]:
        rows.pop(_hitter(removed), None)
    return {**update["game"], "hitters": list(rows.values())}


def _is_kept(sql: sqlite3.Connection, game: Game) -> bool:
    query = "SELECT 1 FROM revisions WHERE game_id = ? AND revision = ? AND published_at = ?"
    return sql.execute(query, _identity(game)).fetchone() is not None


def _revision(sql: sqlite3.Connection, game_id: str, revision: int) -> GameBoard | None:
    query = "SELECT board FROM revisions WHERE game_id = ? AND revision = ? ORDER BY id DESC"
    stored = sql.execute(query, (game_id, revision)).fetchone()
    return packing.board(stored[0]) if stored else None
