"""Savant's search, which answers a timeout with a CSV and cuts long results without saying so."""

import codecs
import tempfile
from datetime import date
from pathlib import Path
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history import statcast, statcast_store
from longball.history.sheets import open_sheet
from longball_services.feeds.http import FetchError
from longball_services.feeds.replies import BadReplyError
from longball_services.feeds.sync.downloader import Downloader

MAX_DAYS: Final = 3  # a day is about 4,500 pitches


async def fetch_at_bats(downloader: Downloader, days: list[date]) -> pl.DataFrame:
    """Every at-bat from the first of these days to the last, asking for less if Savant must."""
    url = f"{downloader.settings.savant_url.rstrip('/')}/statcast_search/csv"
    query = {
        "all": "true",
        "type": "details",
        "player_type": "batter",
        "hfGT": "R|F|D|L|W|",  # left out, spring training would come too
        "game_date_gt": days[0].isoformat(),
        "game_date_lt": days[-1].isoformat(),
    }
    if (at_bats := await downloader.get(url, _read_unless_capped, query)) is not None:
        return at_bats
    if len(days) == 1:
        raise FetchError(f"Savant cut its reply for {days[0]} at its limit of rows")
    return pl.concat([await fetch_at_bats(downloader, [day]) for day in days])


def _read_unless_capped(body: bytes) -> pl.DataFrame | None:
    if not body.removeprefix(codecs.BOM_UTF8).strip():
        return pl.DataFrame(schema=statcast.AT_BATS)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "search.csv"
        path.write_bytes(body)
        try:
            if (sheet := open_sheet(path, statcast.is_statcast)) is None:
                raise LongballError("it is not a table of pitches")
            capped = sheet.height >= statcast_store.SAVANT_ROW_CAP
            return None if capped else statcast_store.read_games(sheet)
        except LongballError as error:
            raise BadReplyError(str(error).replace(str(path), "the table").rstrip(".")) from None
