"""The ratings that were lately published, kept so that they can be published again."""

from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from longball.record import database


class SavedRatings(NamedTuple):
    published_at: datetime
    through: date
    xwoba_map: bytes
    """Empty until the season's map activates."""
    ratings: bytes


def save(ledger_dir: Path, new: SavedRatings, keep: timedelta) -> bool:
    """False if it says the same as the last. Drops those that no game within `keep` can use."""
    with database.transaction(ledger_dir, write=True) as sql:
        last = sql.execute("SELECT xwoba_map, ratings FROM ratings ORDER BY published_at DESC")
        if last.fetchone() == (new.xwoba_map, new.ratings):
            return False
        sql.execute(
            "REPLACE INTO ratings VALUES (?, ?, ?, ?)",
            (_text(new.published_at), new.through.isoformat(), new.xwoba_map, new.ratings),
        )
        sql.execute(
            """DELETE FROM ratings WHERE published_at <
            (SELECT max(published_at) FROM ratings WHERE published_at <= ?)""",
            (_text(new.published_at - keep),),
        )
    return True


def newest_before(ledger_dir: Path, later: SavedRatings | None = None) -> SavedRatings | None:
    """Walks back through them one at a time, as each is large."""
    with database.transaction(ledger_dir) as sql:
        stored = sql.execute(
            """SELECT * FROM ratings WHERE ?1 IS NULL OR published_at < ?1
            ORDER BY published_at DESC""",
            (later and _text(later.published_at),),
        ).fetchone()
    if stored is None:
        return None
    return SavedRatings(
        datetime.fromisoformat(stored[0]), date.fromisoformat(stored[1]), *stored[2:]
    )


def _text(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds")
