"""What has been read and what is still unsent, on disk so that a restart changes nothing."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Final

from longball.errors import LongballError
from longball_services.alerts.alert import Alert
from longball_services.alerts.news import GameMemory

_FORMAT: Final = 1
_SCHEMA: Final = f"""
BEGIN EXCLUSIVE;
CREATE TABLE IF NOT EXISTS bookmark (id INTEGER PRIMARY KEY, position TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS games (game_id TEXT PRIMARY KEY, memory TEXT NOT NULL, seen_at REAL);
CREATE TABLE IF NOT EXISTS unsent (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    address TEXT NOT NULL,
    alert TEXT NOT NULL,
    made_at REAL
);
CREATE INDEX IF NOT EXISTS unsent_by_address ON unsent (address, number);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""


class Outbox:
    """Only one process can have it open, since two would each send every alert.

    Addresses are secrets, so it knows them only by their digests.
    """

    def __init__(self, path: Path | None) -> None:
        """With no path, nothing is kept."""
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self._db = sqlite3.connect(path or ":memory:", timeout=1)
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
            if self._db.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
                raise LongballError(f"{path} was written by a later release. Upgrade Longball.")
            self._db.execute("PRAGMA journal_mode = WAL")
            self._db.executescript(_SCHEMA)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise LongballError(f"Another alerts service is using {path}.") from None
            raise LongballError(
                f"Cannot open {path}: {error}. If it is damaged, delete it; "
                "that loses only the alerts that were waiting to be sent."
            ) from None

    def close(self) -> None:
        self._db.close()

    def position(self) -> str | None:
        """The last update that was read, or None before the first start."""
        row = self._db.execute("SELECT position FROM bookmark").fetchone()
        return str(row[0]) if row else None

    def memory(self, game_id: str) -> GameMemory:
        row = self._db.execute("SELECT memory FROM games WHERE game_id = ?", (game_id,)).fetchone()
        return GameMemory.model_validate_json(row[0]) if row else GameMemory()

    def advance(
        self,
        position: str,
        memories: Mapping[str, GameMemory],
        alerts: Sequence[Alert],
        addresses: Iterable[str],
        now: datetime,
    ) -> None:
        """Store the place reached together with all that follows from it, or none of it."""
        at = now.timestamp()
        with self._db:
            self._db.execute("REPLACE INTO bookmark VALUES (1, ?)", (position,))
            self._db.executemany(
                "REPLACE INTO games VALUES (?, ?, ?)",
                [(game_id, each.model_dump_json(), at) for game_id, each in memories.items()],
            )
            self._db.executemany(
                "INSERT INTO unsent (address, alert, made_at) VALUES (?, ?, ?)",
                [(to, alert.model_dump_json(), at) for to in addresses for alert in alerts],
            )

    def unsent(self, address: str, limit: int) -> dict[int, Alert]:
        """The oldest, by their numbers."""
        rows = self._db.execute(
            "SELECT number, alert FROM unsent WHERE address = ? ORDER BY number LIMIT ?",
            (address, limit),
        )
        return {number: Alert.model_validate_json(alert) for number, alert in rows}

    def mark_sent(self, address: str, through_number: int) -> None:
        with self._db:
            self._db.execute(
                "DELETE FROM unsent WHERE address = ? AND number <= ?", (address, through_number)
            )

    def forget_before(self, moment: datetime) -> int:
        """Returns how many alerts were given up unsent."""
        at = (moment.timestamp(),)
        with self._db:
            self._db.execute("DELETE FROM games WHERE seen_at < ?", at)
            return self._db.execute("DELETE FROM unsent WHERE made_at < ?", at).rowcount
