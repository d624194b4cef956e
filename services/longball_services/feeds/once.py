"""A day's events from one pass over MLB and the forecast, for those who run no stack."""

import asyncio
from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from typing import Final

from longball.events.models import Event, GameScheduled
from longball.parks import park
from longball_services.feeds.http import Client, FetchError
from longball_services.feeds.mlb.game_feed import feed_url, read_game_feed
from longball_services.feeds.mlb.reading import Reading
from longball_services.feeds.mlb.schedule import (
    Listing,
    read_listing,
    read_schedule,
    schedule_request,
)
from longball_services.feeds.mlb.terms import CALLED_OFF, PREGAME
from longball_services.feeds.open_meteo import forecast_request, read_forecast
from longball_services.runtime.settings import Settings

_ATTEMPTS: Final = 2  # someone is waiting
_GAMES_AT_ONCE: Final = 5


async def read_day(
    settings: Settings, day: date, now: datetime, warn: Callable[[str], None]
) -> list[Event]:
    """Raises FetchError without the schedule. Whatever else is missing, `warn` is told of."""
    open_client = partial(Client, attempts=_ATTEMPTS, timeout_s=settings.feed_timeout_s)
    turns = asyncio.Semaphore(_GAMES_AT_ONCE)
    no_feed: list[FetchError] = []
    no_forecast: list[FetchError] = []

    async def events_of(listing: Listing) -> list[Event]:
        async with turns:
            try:
                reading = await _reading(mlb, settings, listing, now)
            except FetchError as error:
                no_feed.append(error)
                reading = read_listing(listing, now)
            # Once the forecast has failed, asking for each other game would only keep them waiting.
            if reading.status in PREGAME and no_forecast:
                no_forecast.append(no_forecast[0])
            elif reading.status in PREGAME:
                try:
                    return [*reading.events, *await _forecast(weather, settings, reading.game, now)]
                except FetchError as error:
                    no_forecast.append(error)
            return list(reading.events)

    async with open_client() as mlb, open_client() as weather:
        url, query = schedule_request(settings.mlb_url, day, day)
        schedule = await mlb.get(url, read_schedule, query)
        games = await asyncio.gather(*map(events_of, schedule.listings))
    for problem in schedule.problems:
        warn(f"A row of MLB's schedule cannot be read, for {problem}.")
    for errors, lack in ((no_feed, "only what the schedule says"), (no_forecast, "no forecast")):
        if errors:
            warn(f"For {len(errors)} of {len(games)} games there is {lack}: {errors[0]}.")
    return [event for events in games for event in events]


async def _reading(client: Client, settings: Settings, listing: Listing, now: datetime) -> Reading:
    """The game's feed, unless the schedule knows better: that it is off, or has been moved."""
    if listing.status not in CALLED_OFF:
        reading = await client.get(feed_url(settings.mlb_url, listing.game_id), read_game_feed)
        game = reading and reading.game
        if (
            reading
            and game
            and (game.game_id, game.official_date) == (listing.game_id, listing.day)
        ):
            return reading
    return read_listing(listing, now)


async def _forecast(
    client: Client, settings: Settings, game: GameScheduled, now: datetime
) -> list[Event]:
    known = park(game.venue_id)
    latitude = known.latitude or game.venue_latitude
    longitude = known.longitude or game.venue_longitude
    if latitude is None or longitude is None:
        return []
    url, query = forecast_request(settings, latitude, longitude, game.starts_at)
    return [await client.get(url, partial(read_forecast, game=game, now=now), query)]
