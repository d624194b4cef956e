"""Checking the ledger and repairing it. Both are safe while the stack runs."""

from pathlib import Path

from longball.record import backups, checksums, database, formats, saved_ratings
from longball.record.database import LedgerDamagedError, LedgerUnavailableError
from longball.record.settling import settle


def check(ledger_dir: Path) -> list[str]:
    """What is wrong with the ledger or its saved ratings, as sentences. It changes nothing."""
    if not database.exists(ledger_dir):
        return []
    try:
        backups.verify(database.file_in(ledger_dir))
        games, ratings = _damaged_games(ledger_dir), saved_ratings.damaged(ledger_dir)
    except LedgerDamagedError as error:
        return [f"{error.path} is {error.how}."]
    except LedgerUnavailableError as error:
        return [str(error)]
    return [
        *(f"The grades of game {game_id} are damaged." for game_id in games),
        *(f"The saved ratings through {through} are damaged." for through in ratings.values()),
    ]


def repair(ledger_dir: Path) -> list[str]:
    """Put right whatever `check` finds, and say what was done and what may be lost."""
    if not database.exists(ledger_dir):
        return []
    path, done = database.file_in(ledger_dir), []
    with formats.lock(ledger_dir):
        try:
            backups.verify(path)
            formats.upgrade(path)
            games = _damaged_games(ledger_dir)
            saved_ratings.damaged(ledger_dir)
        except LedgerDamagedError:
            done += backups.restore(ledger_dir)
            games = _damaged_games(ledger_dir)
    for game_id in games:
        with database.transaction(ledger_dir, write=True) as sql:
            sql.execute("DELETE FROM games WHERE game_id = ?", (game_id,))
            settle(sql, game_id)
        done.append(f"Game {game_id} has been graded again from its boards.")
    return [*done, *saved_ratings.mend(ledger_dir)]


def _damaged_games(ledger_dir: Path) -> list[str]:
    with database.transaction(ledger_dir) as sql:
        return checksums.damaged_games(sql) if database.format_of(sql) > 1 else []
