"""Noticing damage to a game's grades, which SQLite would read back without complaint."""

import sqlite3
import zlib

_TABLES = ("games", "forecasts", "start_chances")


def seal(sql: sqlite3.Connection, game_id: str) -> None:
    checksum = _checksum(sql, game_id)
    sql.execute("UPDATE games SET checksum = ? WHERE game_id = ?", (checksum, game_id))


def damaged_games(sql: sqlite3.Connection) -> list[str]:
    sealed = sql.execute("SELECT game_id, checksum FROM games").fetchall()
    return [game_id for game_id, checksum in sealed if checksum != _checksum(sql, game_id)]


def _checksum(sql: sqlite3.Connection, game_id: str) -> int:
    """Nulls are left out, so that a column added later changes nothing."""
    cells = []
    for table in _TABLES:
        rows = sql.execute(f"SELECT * FROM {table} WHERE game_id = ?", (game_id,))
        names = [column[0] for column in rows.description]
        cells += [
            (name, value)
            for row in rows
            for name, value in zip(names, row, strict=True)
            if value is not None and name != "checksum"
        ]
    return zlib.crc32(repr(cells).encode())
