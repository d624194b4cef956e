"""Bring whole seasons up to date, each from the best source that has it."""

from datetime import date, timedelta
from typing import Final

from longball.errors import LongballError
from longball_services.feeds.http import FetchError
from longball_services.feeds.sync.archives import published_seasons, sync_archives
from longball_services.feeds.sync.dates import sync_dates
from longball_services.feeds.sync.downloader import Downloader

FIRST_SEASON: Final = 1980


async def sync_seasons(downloader: Downloader, seasons: list[int], today: date) -> None:
    """Retrosheet where it has a season; MLB and Savant, through yesterday, where it does not yet.

    One source's failure does not stop the other. Both are reported at the end.
    """
    failures = []
    try:
        await sync_archives(downloader, seasons, today.year)
        published = published_seasons(downloader)
    except FetchError as error:
        failures.append(str(error))
        published = {today.year - 1}  # an outage is no reason to ask Savant for a whole season
    try:
        for season in sorted({today.year - 1, today.year} & set(seasons) - published):
            last = min(date(season, 12, 31), today - timedelta(days=1))
            await sync_dates(downloader, date(season, 1, 1), last, thorough=True)
    except FetchError as error:
        failures.append(str(error))
    if failures:
        raise LongballError("; ".join(failures))
