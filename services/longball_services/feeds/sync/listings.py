"""MLB's schedule as the history wants it: for each date, the games that end on it."""

from datetime import UTC, date, datetime
from typing import Any

from longball.day_board import baseball_day
from longball.events.models import GameScheduled, LineupPosted, RoofChanged, WeatherObserved
from longball.history.schedules import ScheduledGame
from longball_services.feeds.mlb import terms
from longball_services.feeds.mlb.schedule import (
    Listing,
    read_listing,
    read_schedule,
    schedule_request,
)
from longball_services.feeds.replies import BadReplyError
from longball_services.feeds.sync.downloader import Downloader


async def fetch_listings(downloader: Downloader, days: list[date]) -> dict[date, list[Listing]]:
    """A game that was called off ends on no date, and a suspended one on the date it resumes."""
    url, query = schedule_request(downloader.settings.mlb_url, days[0], days[-1])
    query["hydrate"] = "lineups,probablePitcher,weather,venue"
    by_day: dict[date, list[Listing]] = {day: [] for day in days}
    for listing in await downloader.get(url, _read_whole, query):
        row = listing.row
        day = baseball_day(row.game_date) if row.resumed_from else listing.day
        goes_on_later = listing.status == "suspended" or (row.resume_game_date or day) > day
        if day in by_day and not goes_on_later and listing.status not in terms.CALLED_OFF:
            by_day[day].append(listing)
    return by_day


def _read_whole(body: bytes) -> tuple[Listing, ...]:
    """A row passed over would let its date seem complete without that game."""
    slate = read_schedule(body)
    if slate.problems:
        raise BadReplyError(slate.problems[0])
    return slate.listings


def scheduled_game(listing: Listing) -> ScheduledGame:
    """Only a final game's facts are kept, since any other's may yet change."""
    facts: dict[str, Any] = {}
    events = read_listing(listing, datetime.max.replace(tzinfo=UTC)).events
    for event in events if listing.status == "final" else ():
        match event:
            case GameScheduled():
                facts |= event.model_dump(
                    include={"starts_at", "game_number", "game_type", "day_night"}
                )
                facts["venue_id"] = listing.row.venue and listing.row.venue.id
            case LineupPosted():
                facts[f"{event.side}_batter_ids"] = event.batter_ids
            case WeatherObserved() | RoofChanged():
                facts |= event.model_dump(
                    include={"temperature_f", "wind_mph", "wind_direction", "roof"}
                )
    return ScheduledGame(listing.game_id, listing.day, **facts)


def names_in(listings: list[Listing]) -> dict[int, str]:
    people = [
        person
        for row in (listing.row for listing in listings)
        for person in (
            *row.lineups.away_players,
            *row.lineups.home_players,
            row.teams.away.probable_pitcher,
            row.teams.home.probable_pitcher,
        )
    ]
    return {person.id: person.full_name for person in people if person and person.full_name}
