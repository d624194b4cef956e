"""The ledger's SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Final

from filelock import FileLock

from longball.errors import LongballError

FORMAT_VERSION: Final = 1
_FILE: Final = "ledger.sqlite"
_BUSY_TIMEOUT_S: Final = 30


class LedgerUnavailableError(OSError):
    """The file is locked, or its disk is full or failing. Trying again later may work."""


def exists(ledger_dir: Path) -> bool:
    return (ledger_dir / _FILE).exists()


def create(ledger_dir: Path) -> None:
    """Make the file unless it is there. No reader ever sees it half made."""
    ledger_dir.mkdir(parents=True, exist_ok=True)
    draft = ledger_dir / f"{_FILE}.new"
    with FileLock(ledger_dir / "create.lock"):
        if exists(ledger_dir):
            return
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as connection:
            schema = files(__package__).joinpath("schema.sql").read_text()
            connection.executescript(
                f"BEGIN; {schema} PRAGMA user_version = {FORMAT_VERSION}; COMMIT"
            )
            connection.execute("PRAGMA journal_mode = WAL")
        draft.rename(ledger_dir / _FILE)


@contextmanager
def transaction(ledger_dir: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """A consistent view, on a connection of its own. Writes are on disk when the block ends."""
    path = ledger_dir / _FILE
    try:
        with closing(sqlite3.connect(path, timeout=_BUSY_TIMEOUT_S)) as connection, connection:
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise LongballError(
                    f"{path} is in format {version}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade Longball."
                )
            yield connection
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise LongballError(f"{path} is damaged ({error}). Restore it from a copy.") from None
        if isinstance(error, sqlite3.OperationalError):
            raise LedgerUnavailableError(f"{path}: {error}") from None
        raise
