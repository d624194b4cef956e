"""MLB's schedule as the history wants it: for each date, the games that end on it."""

from datetime import UTC, date, datetime
from typing import Any

from longball.day_board import baseball_day
from longball.events.models import GameScheduled, LineupPosted, RoofChanged, WeatherObserved
from longball.history.schedules import Schedule, ScheduledGame
from longball_services.feeds.http import FetchError
from longball_services.feeds.mlb import terms
from longball_services.feeds.mlb.schedule import (
    Listing,
    read_listing,
    read_schedule,
    schedule_request,
)
from longball_services.feeds.sync.downloader import Downloader


async def fetch_schedule(
    downloader: Downloader, days: list[date]
) -> tuple[Schedule, list[Listing]]:
    """A game that was called off ends on no date, and a suspended one on the date it resumes."""
    url, query = schedule_request(downloader.settings.mlb_url, days[0], days[-1])
    query["hydrate"] = "lineups,probablePitcher,weather,venue"
    slate = await downloader.get(url, read_schedule, query)
    schedule: dict[date, list[ScheduledGame]] = {day: [] for day in days}
    listings = []
    for listing in slate.listings:
        row = listing.row
        day = baseball_day(listing.starts_at) if row.resumed_from else listing.day
        goes_on_later = listing.status == "suspended" or (row.resume_game_date or day) > day
        if day in schedule and not goes_on_later and listing.status not in terms.CALLED_OFF:
            schedule[day].append(_scheduled_game(listing))
            listings.append(listing)
    # Left out, a row that cannot be read would let its date seem to have all of its games.
    for problem in slate.problems:
        if problem.day is None:
            raise FetchError(f"MLB's schedule has an unreadable row with no date: {problem}")
        if problem.day in schedule:
            schedule[problem.day].append(ScheduledGame(problem.game_id, problem.day))
    return schedule, listings


def _scheduled_game(listing: Listing) -> ScheduledGame:
    """Only a final game's facts are kept, since any other's may yet change."""
    facts: dict[str, Any] = {}
    events = read_listing(listing, datetime.max.replace(tzinfo=UTC)).events
    for event in events if listing.status == "final" else ():
        match event:
            case GameScheduled():
                facts |= event.model_dump(
                    include={"starts_at", "game_number", "game_type", "day_night"}
                )
                if event.start_time_tbd:
                    del facts["starts_at"]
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
