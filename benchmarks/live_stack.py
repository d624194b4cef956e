"""What the live benchmarks share: a running stack, simulated games, and changing weather."""

import asyncio
import itertools
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import redis

from longball.events.codec import encode
from longball.events.models import Event, GameScheduled, WeatherObserved
from longball.parks import park
from longball.pregame.ratings import bundled_ratings
from longball.simulation.day import simulated_day
from longball_services.runtime.context import open_context
from longball_services.runtime.process.discovery import with_running_stack
from longball_services.runtime.process.lifecycle import settle_memory
from longball_services.runtime.settings import Settings
from tests.stack.processes import Up, longball_up


def simulated(days_on: int = 1, seed: int = 11) -> list[Event]:
    ratings = bundled_ratings()
    return simulated_day(ratings, ratings.through + timedelta(days_on), seed)


def morning(events: list[Event]) -> list[Event]:
    return [event for event in events if event.type in ("game.scheduled", "lineup.posted")]


def changing_weather(events: list[Event]) -> Iterator[WeatherObserved]:
    """Round the open-air games for ever, each event moving every hitter in its game."""
    games = [
        event
        for event in events
        if isinstance(event, GameScheduled) and park(event.venue_id).roof_type == "open"
    ]
    for step, game in enumerate(itertools.cycle(games)):
        yield WeatherObserved(
            game_id=game.game_id,
            observed_at=game.observed_at + timedelta(milliseconds=step),
            temperature_f=55 + step * 0.37 % 35,
            wind_mph=step % 17,
            wind_direction="out_to_center",
        )


def send(client: redis.Redis, events: list[Event]) -> None:
    pipeline = client.pipeline(transaction=False)
    for event in events:
        pipeline.xadd(event.topic, {"event": encode(event)})
    pipeline.execute()


async def drain(url: str, name: str, service, topics: list[str]) -> float:
    """Seconds from the service being ready until nothing waits or is unacknowledged."""
    async with open_context(name, Settings(redis_url=url, kafka=None)) as context:
        task = asyncio.create_task(service.run(context))
        await context.ready.wait()
        settle_memory()
        began = time.perf_counter()
        while await context.bus.lag(name, topics):
            await asyncio.sleep(0.01)
        task.cancel()
        return time.perf_counter() - began


@contextmanager
def whole_stack(**variables: str) -> Iterator[tuple[Up, str]]:
    """`longball up --no-feed` in a new home, with its Redis's URL. Every service is running."""
    for name in [name for name in os.environ if name.startswith("LONGBALL_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(variables, LONGBALL_HOME=home)
        with longball_up("--no-feed") as up:
            yield up, with_running_stack(Settings()).redis_url.get_secret_value()
