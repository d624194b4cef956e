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
from longball_services.feeds.mlb.game_feed import feed_url, read_game_feed
from longball_services.feeds.mlb.schedule import Listing
from longball_services.feeds.sync import savant
from longball_services.feeds.sync.downloader import Downloader, Sleep
from longball_services.feeds.sync.listings import fetch_schedule, names_in
from longball_services.runtime.settings import Settings

_SCHEDULE_DAYS: Final = 30
_FAILURES_OF_AN_OUTAGE: Final = 3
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
    """If `thorough`, also ask Savant for whole games that came from elsewhere.

    A game that cannot be fetched stops no other: the first failure is raised at the end.
    """
    history = downloader.history
    days = await asyncio.to_thread(_unsettled_days, history, span(first, last), thorough)
    savant_failures: list[FetchError] = []
    feed_failures: list[FetchError] = []
    for window in _groups(days, _SCHEDULE_DAYS):
        downloader.report(_LABEL, days.index(window[0]), len(days))
        schedule, listings = await fetch_schedule(downloader, window)
        await asyncio.to_thread(importing.record_schedule, history, schedule, names_in(listings))

        held = await asyncio.to_thread(_games_held, history, listings, thorough)
        wanted = [each for each in listings if each.status == "final" and each.game_id not in held]
        for group in _groups(sorted({listing.day for listing in wanted}), savant.MAX_DAYS):
            finals = [listing for listing in wanted if listing.day in group]
            try:
                await _from_savant(downloader, group, finals)
            except FetchError as error:
                savant_failures.append(error)
            feed_failures += await _from_feeds(downloader, finals)
            if len(savant_failures) == _FAILURES_OF_AN_OUTAGE:  # spare MLB a season of requests
                raise savant_failures[0]
            downloader.report(_LABEL, sum(day <= group[-1] for day in days), len(days))
    if days:
        downloader.report(_LABEL, len(days), len(days))
    for failure in savant_failures + feed_failures:
        raise failure


async def _from_savant(downloader: Downloader, days: list[date], finals: list[Listing]) -> None:
    at_bats = await savant.fetch_at_bats(downloader, days)
    final = pl.col("game_id").is_in([listing.game_id for listing in finals])
    await asyncio.to_thread(importing.add_final_at_bats, downloader.history, at_bats.filter(final))


async def _from_feeds(downloader: Downloader, finals: list[Listing]) -> list[FetchError]:
    """Savant runs hours late and is sometimes down, so MLB's feed supplies what it leaves out."""
    held = await asyncio.to_thread(_games_held, downloader.history, finals, measured=False)
    completed: list[GameCompleted] = []
    failures: list[FetchError] = []
    for game_id in (listing.game_id for listing in finals if listing.game_id not in held):
        try:
            url = feed_url(downloader.settings.mlb_url, game_id)
            if reading := await downloader.get(url, read_game_feed):
                completed += [each for each in reading.events if isinstance(each, GameCompleted)]
        except FetchError as error:
            failures.append(FetchError(f"game {game_id}: {error}"))
            if len(failures) == _FAILURES_OF_AN_OUTAGE:
                break
    if completed:
        await asyncio.to_thread(importing.add_completed_games, downloader.history, completed)
    return failures


def _unsettled_days(history: History, days: list[date], thorough: bool) -> list[date]:
    history = history.snapshot()
    listed = history.listed_games()
    lacking = set(history.missing_games()["date"])
    if thorough:
        measured = pl.col("game_id").is_in(history.statcast_game_ids().implode())
        lacking |= set(listed.filter(~measured)["date"])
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
