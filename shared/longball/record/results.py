"""Which of a game's results counts, for the record and for the history."""

import sqlite3
from collections.abc import Sequence
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from longball.documents.boards import GameBoard
from longball.events.checks import objection_to_result
from longball.events.codec import encode
from longball.events.models import Event, EventTakenBack, GameCompleted
from longball.events.take_backs import TakeBacks, target_id
from longball.record import database, packing


class Received(NamedTuple):
    id: int
    result: GameCompleted
    from_history: bool
    received_at: datetime | None
    taken_back: bool

    @property
    def sent_on(self) -> date:
        return (self.received_at or self.result.observed_at).date()


def received(sql: sqlite3.Connection, game_id: str) -> list[Received]:
    """In order of arrival."""
    take_backs = TakeBacks()
    for own_id, take_back in _take_backs(sql, game_id).items():
        take_backs.add(own_id, target_id(take_back))
    rows = sql.execute(
        """SELECT id, event, from_history, received_at, event_id FROM results
        WHERE game_id = ? ORDER BY id""",
        (game_id,),
    )
    return [
        Received(
            number,
            packing.result(packed),
            bool(from_history),
            datetime.fromisoformat(received_at) if received_at else None,
            event_id in take_backs,
        )
        for number, packed, from_history, received_at, event_id in rows
    ]


def possible(results: Sequence[Received], boards: Sequence[GameBoard]) -> list[Received]:
    """Those that fit any schedule that was published, so that a new one cannot disown them."""
    schedules: set[tuple[date | None, tuple[int, int] | None]] = {
        (date.fromisoformat(board["date"]), (board["away"]["team_id"], board["home"]["team_id"]))
        for board in boards
    }
    return [
        each
        for each in results
        if each.from_history
        or not all(
            objection_to_result(each.result, each.sent_on, *one)
            for one in schedules or [(None, None)]
        )
    ]


def standing(results: Sequence[Received]) -> Received | None:
    """The latest observed that has not been taken back."""
    return max(
        (each for each in results if not each.taken_back),
        key=lambda each: (each.result.observed_at, encode(each.result)),
        default=None,
    )


def events_of(ledger_dir: Path, game_id: str) -> list[Event]:
    """The results and take-backs that were sent for the game."""
    if not database.exists(ledger_dir):
        return []
    with database.transaction(ledger_dir) as sql:
        sent = [each.result for each in received(sql, game_id) if not each.from_history]
        return [*sent, *_take_backs(sql, game_id).values()]


def _take_backs(sql: sqlite3.Connection, game_id: str) -> dict[str, EventTakenBack]:
    rows = sql.execute("SELECT event_id, event FROM take_backs WHERE game_id = ?", (game_id,))
    return {own_id: packing.take_back(packed) for own_id, packed in rows}
