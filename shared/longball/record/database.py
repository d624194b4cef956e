"""The ledger's SQLite file."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from longball.errors import LongballError

FORMAT_VERSION: Final = 2
_BUSY_TIMEOUT_S: Final = 30
_DAMAGE: Final = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")


class LedgerUnavailableError(LongballError, OSError):
    """The file is locked or too new, or its disk is full or failing. It may work later."""


class LedgerDamagedError(LongballError):
    def __init__(self, path: Path, how: str) -> None:
        super().__init__(f"{path} is {how}. `longball doctor` restores it from its backups.")
        self.path, self.how = path, how

    def __reduce__(self) -> tuple[type, tuple[Path, str]]:
        return type(self), (self.path, self.how)


def file_in(ledger_dir: Path) -> Path:
    return ledger_dir / "ledger.sqlite"


def backups_dir(ledger_dir: Path) -> Path:
    """Beside the ledger's folder, so that moving the folder leaves them behind."""
    return ledger_dir.with_name(f"{ledger_dir.name}-backups")


def backups(ledger_dir: Path) -> list[Path]:
    """Newest first. They are numbered, since a clock can be wrong."""
    return sorted(backups_dir(ledger_dir).glob(f"ledger-{'[0-9]' * 8}.sqlite"), reverse=True)


def exists(ledger_dir: Path) -> bool:
    """Whether there is a ledger here, or its backups show that there should be."""
    return file_in(ledger_dir).exists() or bool(backups(ledger_dir))


def format_of(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def columns_of(sql: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in sql.execute("SELECT name FROM pragma_table_info(?)", (table,))}


@contextmanager
def transaction(ledger_dir: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """A consistent view, on a connection of its own. Writes are on disk when the block ends."""
    with connection(file_in(ledger_dir)) as sql:
        sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        yield sql


@contextmanager
def connection(path: Path) -> Iterator[sqlite3.Connection]:
    """Commits when the block ends. It never makes an empty file in place of a missing one."""
    address = f"{path.absolute().as_uri()}?mode=rw"
    try:
        with closing(sqlite3.connect(address, _BUSY_TIMEOUT_S, uri=True)) as sql, sql:
            if (version := format_of(sql)) > FORMAT_VERSION:
                raise LedgerUnavailableError(
                    f"{path} is in format {version}, and this release reads up to "
                    f"{FORMAT_VERSION}. Upgrade Longball."
                )
            if version < 1:
                raise LedgerDamagedError(path, "damaged (it is empty)")
            yield sql
    except (zlib.error, UnicodeDecodeError) as error:
        raise LedgerDamagedError(path, f"damaged ({error})") from None
    except sqlite3.DatabaseError as error:
        if not path.exists():
            raise LedgerDamagedError(path, "missing") from None
        # The driver's own errors, such as for text that is not UTF-8, have no name.
        if getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith(_DAMAGE):
            raise LedgerDamagedError(path, f"damaged ({error})") from None
        if isinstance(error, sqlite3.OperationalError):
            raise LedgerUnavailableError(f"{path}: {error}") from None
        raise
