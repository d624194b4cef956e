"""Polling the sources that add to MLB's games: the forecast and the operator's tables."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Final

from longball.errors import LongballError
from longball.parks import park
from longball_services.feeds.health import Health
from longball_services.feeds.http import Client, FetchError, backoff_s
from longball_services.feeds.mlb.reading import Reading
from longball_services.feeds.open_meteo import forecast_request, read_forecast
from longball_services.feeds.operator_tables import OperatorTables
from longball_services.feeds.outbox import Outbox
from longball_services.runtime.context import Context

Upcoming = Callable[[], list[Reading]]

TABLES_SOURCE: Final = "mysql"
_GLANCE_S: Final = 2  # at the list of games, so that a new one does not wait a whole interval
# Two days' games at this pace make 1,500 requests a day; the free tier allows 10,000.
_FORECAST_POLL_S: Final = 1800
_FORECAST_RETRY_S: Final = 120
_FORECAST_STALE_AFTER_S: Final = 3600
_TABLES_POLL_S: Final = 30
_TABLES_STALE_AFTER_S: Final = 180


async def poll_forecasts(
    context: Context, client: Client, outbox: Outbox, upcoming: Upcoming
) -> None:
    health = Health(context, "weather", _FORECAST_STALE_AFTER_S)
    clock = context.clock
    due_at: dict[tuple[str, datetime], datetime] = {}
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(health.keep_reporting())
        while True:
            games = {(each.game.game_id, each.game.starts_at): each for each in upcoming()}
            for gone in due_at.keys() - games.keys():
                del due_at[gone]
                health.forget(f"game {gone[0]}")
            for key, reading in games.items():
                now = clock.now()
                if due_at.get(key, now) <= now:
                    wait_s = await _forecast(context, client, outbox, health, reading)
                    due_at[key] = now + timedelta(seconds=wait_s)
            await clock.sleep(_GLANCE_S)


async def _forecast(
    context: Context, client: Client, outbox: Outbox, health: Health, reading: Reading
) -> float:
    """Returns the seconds until this game's next."""
    game = reading.game
    known = park(game.venue_id)
    latitude, longitude = known.latitude, known.longitude
    if latitude is None or longitude is None:
        latitude, longitude = game.venue_latitude, game.venue_longitude
    if latitude is None or longitude is None:
        return _FORECAST_RETRY_S  # its feed may yet say where it is
    url, query = forecast_request(context.settings, latitude, longitude, game.starts_at)
    try:
        weather = await client.get(
            url, partial(read_forecast, game=game, now=context.clock.now()), query
        )
    except FetchError as error:
        await health.failed(f"game {game.game_id}", error)
        return backoff_s(1, _FORECAST_RETRY_S)
    await outbox.publish_if_changed("forecast", game, weather)
    await health.succeeded(f"game {game.game_id}")
    return _FORECAST_POLL_S


async def poll_tables(
    context: Context, tables: OperatorTables, outbox: Outbox, upcoming: Upcoming
) -> None:
    health = Health(context, TABLES_SOURCE, _TABLES_STALE_AFTER_S)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(health.keep_reporting())
        while True:
            if not (readings := upcoming()):
                health.forget("tables")
                await context.clock.sleep(_GLANCE_S)
                continue
            try:
                await _copy_rows(context, tables, outbox, readings)
            except LongballError as error:
                await health.failed("tables", error)
            else:
                await health.succeeded("tables")
            await context.clock.sleep(_TABLES_POLL_S)


async def _copy_rows(
    context: Context, tables: OperatorTables, outbox: Outbox, readings: list[Reading]
) -> None:
    """Raises for the first bad row, once the good ones are published."""
    games = [reading.game for reading in readings]
    rows = await asyncio.to_thread(tables.read, games)
    problems = []
    for game in games:
        try:
            events = rows.events(game, now := context.clock.now())
            for event in events:
                # No roof event is empty, so a cleared roof has to be taken back.
                is_roof = event.type == "roof.changed"
                await outbox.publish_if_changed("operator", game, event, revocable=is_roof)
            if all(event.type != "roof.changed" for event in events):
                await outbox.take_back("operator", game.game_id, "roof.changed", now)
        except LongballError as error:
            problems.append(error)
    if problems:
        raise problems[0]
