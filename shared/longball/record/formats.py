"""Making a ledger's file, and bringing an older one up to date."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from filelock import FileLock

from longball.events.take_backs import event_id
from longball.record import checksums, database, packing


def lock(ledger_dir: Path) -> FileLock:
    """Held by whoever makes, upgrades or replaces the file."""
    ledger_dir.mkdir(parents=True, exist_ok=True)
    return FileLock(ledger_dir / "create.lock")


def prepare(ledger_dir: Path) -> None:
    """Make the file if there has never been one, or upgrade it. No reader sees it half done."""
    path = database.file_in(ledger_dir)
    with lock(ledger_dir):
        if not database.exists(ledger_dir):
            create(draft := path.with_suffix(".new"))
            draft.rename(path)
        upgrade(path)


def create(path: Path) -> None:
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as sql:
        version = f"PRAGMA user_version = {database.FORMAT_VERSION}"
        sql.executescript(f"BEGIN; {_script('schema.sql')} {version}; COMMIT")
        sql.execute("PRAGMA journal_mode = WAL")


def upgrade(path: Path) -> None:
    with database.connection(path) as sql:
        if database.format_of(sql) == 1:
            # Unpacked here, where damage is seen as such: SQLite hides a function's errors.
            stored = sql.execute("SELECT event FROM results")
            ids = {packed: event_id(packing.result(packed)) for (packed,) in stored}
            sql.create_function("event_id", 1, ids.get)
            sql.executescript(
                "BEGIN IMMEDIATE; ALTER TABLE results RENAME TO latest_results;"
                f"{_script('schema.sql')} {_script('from_format_1.sql')}"
            )
            for (game_id,) in sql.execute("SELECT game_id FROM games").fetchall():
                checksums.seal(sql, game_id)
            sql.execute(f"PRAGMA user_version = {database.FORMAT_VERSION}")


def has_schema(sql: sqlite3.Connection) -> bool:
    """Whether the file has every table and column that a new one would."""
    with closing(sqlite3.connect(":memory:")) as new:
        new.executescript(_script("schema.sql"))
        tables = new.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return all(
            database.columns_of(new, table) <= database.columns_of(sql, table)
            for (table,) in tables
        )


def _script(name: str) -> str:
    return files(__package__).joinpath(name).read_text()
