"""Working a game's grades out afresh, so that its boards and results may come in any order."""

import sqlite3
from collections.abc import Sequence
from datetime import datetime

from longball.documents.boards import GameBoard
from longball.events.timelines import LATEST
from longball.record import checksums, database, packing, results
from longball.record.grading import Cells, Verdict, grade, home_runs_by_starter, ungraded
from longball.record.in_time import Play, boards_in_time
from longball.record.results import Received


def settle(sql: sqlite3.Connection, game_id: str) -> None:
    received = results.received(sql, game_id)
    boards = boards_of(sql, game_id) if received else _first_and_last(sql, game_id)
    possible = results.possible(received, boards)
    standing = results.standing(possible)
    # A game that was real when it was first published cannot be made up afterward.
    simulated = bool(boards) and boards[0]["simulated"] and boards[-1]["simulated"]
    for_history = standing and not (standing.from_history or simulated)
    _owe_history(sql, game_id, standing.id if standing and for_history else None)
    if not boards:
        return

    query = "SELECT date, published_at FROM first_balls WHERE game_id = ?"
    first_ball = sql.execute(query, (game_id,)).fetchone()
    if not possible:
        verdict = ungraded(boards[-1], saw_play=first_ball is not None)
        write(sql, game_id, boards[-1]["date"], verdict, simulated=simulated)
        return
    # Taking a result back does not take the game out of the record, or bad days could be dropped.
    first, latest = possible[0], standing or possible[0]
    in_time = _chosen(sql, boards)
    if in_time is None:
        in_time = boards_in_time(boards, _play(first, first_ball))
    verdict = grade(in_time, first.result, latest.result)
    day = verdict.board["date"] if verdict.board else latest.result.official_date.isoformat()
    corrected = verdict.state == "graded" and (
        standing is None
        or home_runs_by_starter(first.result) != home_runs_by_starter(latest.result)
    )
    simulated = simulated and verdict.state != "graded"
    write(sql, game_id, day, verdict, simulated=simulated, corrected=corrected)


def write(
    sql: sqlite3.Connection,
    game_id: str,
    day: str,
    verdict: Verdict,
    *,
    simulated: bool,
    corrected: bool = False,
) -> None:
    state, void_because, board, forecasts, start_chances = verdict
    of_record = (board["revision"], board["updated_at"]) if board else (None, None)
    sql.execute(
        "REPLACE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, NULL)",
        (game_id, day, simulated, state, void_because, *of_record, corrected),
    )
    _replace_rows(sql, "forecasts", game_id, forecasts)
    _replace_rows(sql, "start_chances", game_id, start_chances)
    checksums.seal(sql, game_id)


def boards_of(sql: sqlite3.Connection, game_id: str) -> list[GameBoard]:
    query = "SELECT board FROM revisions WHERE game_id = ? ORDER BY id"
    return [packing.board(packed) for (packed,) in sql.execute(query, (game_id,))]


def _first_and_last(sql: sqlite3.Connection, game_id: str) -> list[GameBoard]:
    query = """SELECT board FROM revisions WHERE id IN (
        (SELECT min(id) FROM revisions WHERE game_id = ?1),
        (SELECT max(id) FROM revisions WHERE game_id = ?1)
    ) ORDER BY id"""
    return [packing.board(packed) for (packed,) in sql.execute(query, (game_id,))]


def _play(first: Received, first_ball: tuple[str, str] | None) -> Play:
    received_at = first.received_at or LATEST
    if first_ball is None:
        return Play(first.result.official_date.isoformat(), received_at)
    return Play(first_ball[0], min(datetime.fromisoformat(first_ball[1]), received_at))


def _chosen(sql: sqlite3.Connection, boards: Sequence[GameBoard]) -> list[GameBoard] | None:
    """The boards in time of a game that was graded before the ledger was upgraded."""
    query = "SELECT revision, published_at FROM chosen_boards WHERE game_id = ?"
    if (chosen := sql.execute(query, (boards[0]["game_id"],)).fetchone()) is None:
        return None
    for count, last in enumerate(boards, 1):
        if (last["revision"], last["updated_at"]) == chosen:
            that_day = (board for board in boards[:count] if board["date"] == last["date"])
            return [board for board in that_day if not (board["frozen"] or board["made_late"])]
    return []


def _owe_history(sql: sqlite3.Connection, game_id: str, result_id: int | None) -> None:
    sql.execute(
        """UPDATE history SET result_id = ?2, owed = 'replace'
        WHERE game_id = ?1 AND result_id IS NOT ?2""",
        (game_id, result_id),
    )
    if result_id is not None:
        sql.execute("INSERT OR IGNORE INTO history VALUES (?, ?, 'add')", (game_id, result_id))


def _replace_rows(sql: sqlite3.Connection, table: str, game_id: str, rows: Sequence[Cells]) -> None:
    sql.execute(f"DELETE FROM {table} WHERE game_id = ?", (game_id,))
    if names := list(dict.fromkeys(name for row in rows for name in row)):
        known = database.columns_of(sql, table)
        for name in (name for name in names if name not in known):
            sql.execute(f"ALTER TABLE {table} ADD COLUMN {name}")
        sql.executemany(
            f"INSERT INTO {table} (game_id, {', '.join(names)}) VALUES (?{', ?' * len(names)})",
            ((game_id, *map(row.get, names)) for row in rows),
        )
