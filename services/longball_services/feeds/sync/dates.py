"""Recent games: MLB's schedule says which there were, and Savant what happened in them."""

import asyncio
from collections.abc import Iterator
from datetime import date
from typing import Final

import polars as pl
import structlog

from longball.events.models import GameCompleted
from longball.history import importing
from longball.history.calendar import could_have_games, span
from longball.history.store import History
from longball_services.feeds.mlb.game_feed import feed_url, read_game_feed
from longball_services.feeds.mlb.schedule import Listing
from longball_services.feeds.sync import savant
from longball_services.feeds.sync.downloader import Downloader, Sleep
from longball_services.feeds.sync.listings import fetch_schedule, names_in
from longball_services.feeds.sync.winds import sync_winds
from longball_services.runtime.settings import Settings

_SCHEDULE_DAYS: Final = 30
_SCHEDULE: Final = "MLB's schedule"
_FEEDS: Final = "MLB's game feeds"
_SAVANT: Final = "Savant"
_LABEL: Final = "Schedule and Savant"
log = structlog.get_logger()


async def catch_up(
    settings: Settings, first: date, last: date, sleep: Sleep = asyncio.sleep
) -> None:
    """Make these dates complete, as far as their games are final. Complete ones cost nothing.

    Raises LongballError at the end if a source failed; all that arrived is kept.
    """
    async with Downloader(settings, sleep=sleep) as downloader:
        await sync_dates(downloader, first, last, thorough=False)
        if obstacle := await sync_winds(downloader, list(range(first.year, last.year + 1))):
            log.info("could not fetch past winds", reason=obstacle)


async def sync_dates(downloader: Downloader, first: date, last: date, thorough: bool) -> None:
    """If `thorough`, also ask Savant for games from elsewhere, and where MLB cannot list them."""
    history = downloader.history
    days = await asyncio.to_thread(_unsettled_days, history, span(first, last), thorough)
    for window in _groups(days, _SCHEDULE_DAYS):
        downloader.report(_LABEL, days.index(window[0]), len(days))
        if (listings := await _from_schedule(downloader, window)) is None:
            if thorough:
                await _from_savant_alone(downloader, window)
            continue
        held = await asyncio.to_thread(_games_held, history, listings, thorough)
        wanted = [each for each in listings if each.status == "final" and each.game_id not in held]
        for group in _groups(sorted({listing.day for listing in wanted}), savant.MAX_DAYS):
            finals = [listing for listing in wanted if listing.day in group]
            final = pl.col("game_id").is_in([listing.game_id for listing in finals])
            await _from_savant(downloader, group, final)
            await _from_feeds(downloader, finals)
            downloader.report(_LABEL, sum(day <= group[-1] for day in days), len(days))
    if days:
        downloader.report(_LABEL, len(days), len(days))


async def _from_schedule(downloader: Downloader, days: list[date]) -> list[Listing] | None:
    if not downloader.failures.is_down(_SCHEDULE):
        with downloader.failures.noted(_SCHEDULE, f"from {days[0]}"):
            schedule, listings = await fetch_schedule(downloader, days)
            history, names = downloader.history, names_in(listings)
            await asyncio.to_thread(importing.record_schedule, history, schedule, names)
            return listings
    return None


async def _from_savant(downloader: Downloader, days: list[date], wanted: pl.Expr) -> None:
    if not downloader.failures.is_down(_SAVANT):
        with downloader.failures.noted(_SAVANT, f"from {days[0]}"):
            at_bats = (await savant.fetch_at_bats(downloader, days)).filter(wanted)
            await asyncio.to_thread(importing.add_final_at_bats, downloader.history, at_bats)


async def _from_savant_alone(downloader: Downloader, days: list[date]) -> None:
    """With no schedule the games can still be had, though their dates cannot be called complete."""
    history = downloader.history
    measured = pl.col("game_id").is_in(history.statcast_game_ids().implode())
    held = set(history.games().filter(measured).select("date").collect()["date"])
    unasked = [day for day in days if could_have_games(day) and day not in held]
    for group in _groups(unasked, savant.MAX_DAYS):
        await _from_savant(downloader, group, pl.lit(True))


async def _from_feeds(downloader: Downloader, finals: list[Listing]) -> None:
    """Savant runs hours late and is sometimes down, so MLB's feed supplies what it leaves out."""
    held = await asyncio.to_thread(_games_held, downloader.history, finals, measured=False)
    completed: list[GameCompleted] = []
    for game_id in (listing.game_id for listing in finals if listing.game_id not in held):
        if downloader.failures.is_down(_FEEDS):
            break
        with downloader.failures.noted(_FEEDS, f"game {game_id}"):
            url = feed_url(downloader.settings.mlb_url, game_id)
            if reading := await downloader.get(url, read_game_feed):
                completed += [each for each in reading.events if isinstance(each, GameCompleted)]
    if completed:
        await asyncio.to_thread(importing.add_completed_games, downloader.history, completed)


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
