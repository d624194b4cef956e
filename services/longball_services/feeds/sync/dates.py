"""Recent games: MLB's schedule says which there were, and Savant what happened in them."""

import asyncio
from collections.abc import Iterator
from datetime import date
from typing import Final

import polars as pl

from longball.events.models import GameCompleted
from longball.history import importing
from longball.history.calendar import span
from longball.history.store import History
from longball_services.feeds.http import FetchError
from longball_services.feeds.mlb.game_feed import read_game_feed
from longball_services.feeds.mlb.schedule import Listing
from longball_services.feeds.sync import savant
from longball_services.feeds.sync.downloader import Downloader, Sleep
from longball_services.feeds.sync.listings import fetch_listings, names_in, scheduled_game
from longball_services.runtime.settings import Settings

_SCHEDULE_DAYS: Final = 30
_LABEL: Final = "Schedule and Savant"


async def catch_up(
    settings: Settings, first: date, last: date, sleep: Sleep = asyncio.sleep
) -> None:
    """Make these dates complete, as far as their games are final. Complete ones cost nothing.

    Raises FetchError if a source fails; what arrived before that is kept.
    """
    async with Downloader(settings, sleep=sleep) as downloader:
        await sync_dates(downloader, first, last, thorough=False)


async def sync_dates(downloader: Downloader, first: date, last: date, thorough: bool) -> None:
    """If `thorough`, also ask Savant for whole games that came from elsewhere."""
    history = downloader.history
    days = await asyncio.to_thread(_unsettled_days, history, span(first, last), thorough)
    for window in _groups(days, _SCHEDULE_DAYS):
        downloader.report(_LABEL, days.index(window[0]), len(days))
        by_day = await fetch_listings(downloader, window)
        listings = [listing for day in window for listing in by_day[day]]
        schedule = {day: list(map(scheduled_game, by_day[day])) for day in window}
        await asyncio.to_thread(importing.record_schedule, history, schedule, names_in(listings))

        held = await asyncio.to_thread(_games_held, history, listings, thorough)
        wanted = [each for each in listings if each.status == "final" and each.game_id not in held]
        for group in _groups(sorted({listing.day for listing in wanted}), savant.MAX_DAYS):
            await _fetch_games(downloader, group, [each for each in wanted if each.day in group])
            downloader.report(_LABEL, sum(day <= group[-1] for day in days), len(days))
    if days:
        downloader.report(_LABEL, len(days), len(days))


async def _fetch_games(downloader: Downloader, days: list[date], finals: list[Listing]) -> None:
    """Savant runs hours late and is sometimes down, so MLB's feed supplies what it leaves out."""
    history, failure = downloader.history, None
    try:
        at_bats = await savant.fetch_at_bats(downloader, days)
        final = pl.col("game_id").is_in([listing.game_id for listing in finals])
        await asyncio.to_thread(importing.add_final_at_bats, history, at_bats.filter(final))
    except FetchError as error:
        failure = error
    held = await asyncio.to_thread(_games_held, history, finals, measured=False)
    completed: list[GameCompleted] = []
    try:
        for game_id in (listing.game_id for listing in finals if listing.game_id not in held):
            url = f"{downloader.settings.mlb_url.rstrip('/')}/v1.1/game/{game_id}/feed/live"
            if reading := await downloader.get(url, read_game_feed):
                completed += [each for each in reading.events if isinstance(each, GameCompleted)]
    except FetchError as error:
        failure = failure or error
    await asyncio.to_thread(importing.add_completed_games, history, completed)
    if failure:
        raise failure


def _unsettled_days(history: History, days: list[date], thorough: bool) -> list[date]:
    history = history.snapshot()
    listed = history.listed_games()
    lacking = set()
    if thorough:
        measured = pl.col("game_id").is_in(history.statcast_game_ids().implode())
        lacking = set(listed.filter(~measured)["date"])
    settled = history.complete_dates() & set(listed["date"]) - lacking
    return [day for day in days if day not in settled]


def _games_held(history: History, listings: list[Listing], measured: bool) -> set[str]:
    games = history.games({listing.day.year for listing in listings}).filter("whole")
    whole = set(games.select("game_id").collect()["game_id"])
    return whole & set(history.statcast_game_ids()) if measured else whole


def _groups(days: list[date], most_days: int) -> Iterator[list[date]]:
    """Split ascending dates so that no group spans more than `most_days`."""
    while days:
        group = [day for day in days[:most_days] if (day - days[0]).days < most_days]
        yield group
        days = days[len(group) :]
