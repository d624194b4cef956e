"""Bring whole seasons up to date, each from the best source that has it."""

from datetime import date, timedelta
from typing import Final

from longball.pregame.ratings import bundled_ratings
from longball_services.feeds.sync.archives import published_seasons, sync_archives
from longball_services.feeds.sync.dates import sync_dates
from longball_services.feeds.sync.downloader import Downloader

FIRST_SEASON: Final = 1980


async def sync_seasons(downloader: Downloader, seasons: list[int], today: date) -> None:
    """Retrosheet where it has a season; MLB and Savant, through yesterday, where it does not yet.

    The ratings use Statcast's measurements, so Savant is also asked for every season that is
    newer than the bundled ratings.
    """
    await sync_archives(downloader, seasons, today.year)
    unpublished = {today.year - 1, today.year} - published_seasons(downloader)
    last_rated = bundled_ratings().through.year
    for season in seasons:
        if season in unpublished or season > last_rated:
            last = min(date(season, 12, 31), today - timedelta(days=1))
            await sync_dates(downloader, date(season, 1, 1), last, thorough=True)
