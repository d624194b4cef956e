"""Checked copies of the ledger, and putting a new file together from them."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from longball.record import database, formats, packing
from longball.record.database import LedgerDamagedError
from longball.record.missed_results import is_from_history
from longball.record.settling import settle
from longball.record.store import keep_board, keep_result, keep_take_back

KEPT: Final = 3
_WHEN: Final = "%Y-%m-%d at %H:%M:%S UTC"
_PACKED: Final = {"revisions": "board", "results": "event", "take_backs": "event"}
_SIDE_FILES: Final = ("", "-wal", "-shm")


def verify(path: Path) -> None:
    """Raises LedgerDamagedError unless every page, board and result reads back whole."""
    with database.connection(path) as sql:
        sql.execute("BEGIN")
        if (verdict := sql.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise LedgerDamagedError(path, f"damaged ({verdict.splitlines()[-1]})")
        is_current = database.format_of(sql) == database.FORMAT_VERSION
        if is_current and not formats.has_schema(sql):
            raise LedgerDamagedError(path, "damaged (a table or column is gone)")
        for table, column in _PACKED.items():
            if is_current or table != "take_backs":
                for (packed,) in sql.execute(f"SELECT CAST({column} AS BLOB) FROM {table}"):
                    zlib.decompress(packed)


def back_up(ledger_dir: Path) -> Path:
    """Safe while the ledger is being written. A damaged copy never displaces a sound one."""
    folder, older = database.backups_dir(ledger_dir), database.backups(ledger_dir)
    folder.mkdir(exist_ok=True)
    number = int(older[0].stem.removeprefix("ledger-")) + 1 if older else 1
    draft = folder / "unfinished.sqlite"
    _remove(draft)
    path = database.file_in(ledger_dir)
    with database.connection(path) as sql, closing(sqlite3.connect(draft)) as copy:
        sql.backup(copy)
    try:
        verify(draft)
    except LedgerDamagedError as error:
        raise LedgerDamagedError(path, error.how) from None
    backup = draft.rename(folder / f"ledger-{number:08}.sqlite")
    for old in older[KEPT - 1 :]:
        _remove(old)
    return backup


def restore(ledger_dir: Path) -> list[str]:
    """Replace the file with the newest sound backup, and all that is readable in the old one."""
    path, now = database.file_in(ledger_dir), datetime.now(UTC)
    draft = path.with_suffix(".new")
    backup = _copy_newest_sound(ledger_dir, draft)
    if backup:
        made_at = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
        source, lacking = f"restored from its backup of {made_at:{_WHEN}}", "since then"
    else:
        source, lacking = "begun again, as it had no sound backup", "before that"
    was = "damaged" if path.exists() else "missing"
    loss = (
        f"On {now:{_WHEN}} the ledger was {was} and was {source}. It lacks whatever was "
        f"published {lacking} and could be read from neither the old file nor the bus."
    )
    with database.connection(draft) as sql:
        for game_id in _salvage(path, sql):
            settle(sql, game_id)
        sql.execute("INSERT OR IGNORE INTO losses (what) VALUES (?)", (loss,))
        sql.execute("REPLACE INTO replay_owed VALUES (1)")
    aside = path.with_name(f"damaged-{now:%Y%m%dT%H%M%S.%f}.sqlite")
    for suffix in _SIDE_FILES:
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    draft.rename(path)
    return [loss, f"The damaged file is kept as {aside}."] if aside.exists() else [loss]


def _copy_newest_sound(ledger_dir: Path, draft: Path) -> Path | None:
    _remove(draft)
    for backup in database.backups(ledger_dir):
        with suppress(LedgerDamagedError):
            verify(backup)
            shutil.copyfile(backup, draft)
            formats.upgrade(draft)
            return backup
    formats.create(draft)
    return None


def _salvage(damaged: Path, sql: sqlite3.Connection) -> set[str]:
    """Copy what can still be read. Returns the games that gained by it."""
    games = set()
    for packed in _readable(damaged, "revisions"):
        with suppress(zlib.error, TypeError):
            if keep_board(sql, board := packing.board(packed)):
                games.add(board["game_id"])
    for packed in _readable(damaged, "results"):
        with suppress(zlib.error, TypeError):
            result = packing.result(packed)
            if keep_result(sql, result, None, from_history=is_from_history(result)):
                games.add(result.game_id)
    for packed in _readable(damaged, "take_backs"):
        with suppress(zlib.error, TypeError):
            if keep_take_back(sql, take_back := packing.take_back(packed)):
                games.add(take_back.game_id)
    return games


def _readable(damaged: Path, table: str) -> Iterator[bytes]:
    """The table's rows, up to the first page that is past reading."""
    with suppress(LedgerDamagedError), database.connection(damaged) as sql:
        for (packed,) in sql.execute(f"SELECT CAST({_PACKED[table]} AS BLOB) FROM {table}"):
            yield packed


def _remove(path: Path) -> None:
    for suffix in _SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
