"""What the record is known to lack, and what is still to be done about it."""

from pathlib import Path

from longball.record import database


def note_loss(ledger_dir: Path, what: str) -> None:
    with database.transaction(ledger_dir, write=True) as sql:
        sql.execute("INSERT OR IGNORE INTO losses (what) VALUES (?)", (what,))


def unreported(ledger_dir: Path) -> list[str]:
    with database.transaction(ledger_dir) as sql:
        return [what for (what,) in sql.execute("SELECT what FROM losses WHERE NOT reported")]


def mark_reported(ledger_dir: Path, what: str) -> None:
    with database.transaction(ledger_dir, write=True) as sql:
        sql.execute("UPDATE losses SET reported = TRUE WHERE what = ?", (what,))


def is_replay_owed(ledger_dir: Path) -> bool:
    """Whether the file was restored, and may lack results that the bus still holds."""
    with database.transaction(ledger_dir) as sql:
        return sql.execute("SELECT 1 FROM replay_owed").fetchone() is not None


def mark_replayed(ledger_dir: Path) -> None:
    with database.transaction(ledger_dir, write=True) as sql:
        sql.execute("DELETE FROM replay_owed")
