"""The ratings that were lately published, kept so that they can be published again."""

import zlib
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from longball import home
from longball.day_board import baseball_day
from longball.flight.wall_files import load_walls
from longball.history.store import History
from longball.pregame.ratings import Ratings
from longball.pregame.snapshots import ratings_before
from longball.record import database
from longball.xwoba.following import season_state
from longball.xwoba.release import load_release
from longball.xwoba.season_state import SeasonState


class SavedRatings(NamedTuple):
    published_at: datetime
    through: date
    xwoba_map: bytes
    """The carry and the season's map. Empty while they add nothing to what is bundled."""
    ratings: bytes


class _Row(NamedTuple):
    published_at: str
    through: str
    xwoba_map: bytes
    ratings: bytes


def work_out(day: date, home_dir: Path) -> tuple[Ratings, bytes]:
    """That morning's ratings, and the xwOBA map that goes with them."""
    history, models_dir = History(home.history_dir(home_dir)).snapshot(), home.models_dir(home_dir)
    walls = load_walls(home_dir)
    ratings = ratings_before(day, history, models_dir=models_dir, walls=walls)
    release, cache_dir = load_release(models_dir), home.cache_dir(home_dir) / "xwoba"
    return ratings, season_state(release, history, ratings.through, walls, cache_dir).to_bytes()


def save(ledger_dir: Path, new: SavedRatings, keep_from: datetime) -> bool:
    """False if it says the same as the last. Drops those that no game since `keep_from` can use."""
    with database.transaction(ledger_dir, write=True) as sql:
        last = sql.execute("SELECT xwoba_map, ratings FROM ratings ORDER BY published_at DESC")
        if last.fetchone() == (new.xwoba_map, new.ratings):
            return False
        sql.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", _sealed(new))
        sql.execute(
            """DELETE FROM ratings WHERE published_at <
            (SELECT max(published_at) FROM ratings WHERE published_at <= ?)""",
            (_text(keep_from),),
        )
    return True


def newest_before(ledger_dir: Path, later: SavedRatings | None = None) -> SavedRatings | None:
    """Walks back through them one at a time, as each is large."""
    with database.transaction(ledger_dir) as sql:
        stored = sql.execute(
            """SELECT published_at, through, xwoba_map, ratings FROM ratings
            WHERE ?1 IS NULL OR published_at < ?1 ORDER BY published_at DESC""",
            (later and _text(later.published_at),),
        ).fetchone()
    return _parsed(_Row(*stored)) if stored else None


def damaged(ledger_dir: Path) -> dict[int, str]:
    """The last day of each of the saved ratings that is damaged, by its row."""
    with database.transaction(ledger_dir) as sql:
        rows = sql.execute("SELECT rowid, * FROM ratings")
        return {row[0]: str(row[2]) for row in rows if not _is_sound(_Row(*row[1:5]), *row[5:])}


def mend(ledger_dir: Path) -> list[str]:
    """Work the damaged ones out again from the history. They keep their times of publication."""
    done = []
    for rowid, through in damaged(ledger_dir).items():
        with database.transaction(ledger_dir) as sql:
            query = "SELECT published_at, through FROM ratings WHERE rowid = ?"
            labels = sql.execute(query, (rowid,)).fetchone()
        try:
            old = _parsed(_Row(labels[0], labels[1], b"", b""))
        except (TypeError, ValueError):
            new = None
            done.append("Saved ratings whose dates were damaged have been dropped.")
        else:
            ratings, xwoba_map = work_out(baseball_day(old.published_at), ledger_dir.parent)
            if ratings.through > old.through:  # the history has caught up since
                ratings, xwoba_map = work_out(old.through + timedelta(days=1), ledger_dir.parent)
            new = old._replace(xwoba_map=xwoba_map, ratings=ratings.to_bytes())
            done.append(f"The saved ratings through {through} have been worked out again.")
        with database.transaction(ledger_dir, write=True) as sql:
            sql.execute("DELETE FROM ratings WHERE rowid = ?", (rowid,))
            if new:
                sql.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", _sealed(new))
    return done


def _is_sound(row: _Row, checksum: int | None = None) -> bool:
    """Format 1 kept no checksums, so its ratings are judged by whether they can be read."""
    try:
        if checksum is not None:
            return checksum == _checksum(row)
        Ratings.from_bytes(_parsed(row).ratings)
        if row.xwoba_map:
            SeasonState.from_bytes(row.xwoba_map)
    except Exception:  # damage can make a reader fail in any way at all
        return False
    return True


def _sealed(saved: SavedRatings) -> tuple[str, str, bytes, bytes, int]:
    row = _Row(_text(saved.published_at), str(saved.through), saved.xwoba_map, saved.ratings)
    return (*row, _checksum(row))


def _checksum(row: _Row) -> int:
    labels = f"{row.published_at} {row.through}".encode()
    return zlib.crc32(row.ratings, zlib.crc32(labels + row.xwoba_map))


def _parsed(row: _Row) -> SavedRatings:
    published_at, through = datetime.fromisoformat(row[0]), date.fromisoformat(row[1])
    return SavedRatings(published_at, through, row.xwoba_map, row.ratings)


def _text(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
