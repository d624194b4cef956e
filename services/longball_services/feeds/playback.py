"""The feed for a day that is not today's: a replay from the history, or simulated days."""

import asyncio
import itertools
from collections.abc import Callable, Coroutine, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any, Final

import structlog

from longball.events.models import Event
from longball_services.runtime.context import Context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.connection import epochs
from longball_services.runtime.store.snapshots import Snapshot, publish_snapshot

_DEMO_SPEED: Final = 90.0
_REPLAY_SPEED: Final = 600.0
_PAUSE_BETWEEN_DAYS_S: Final = 30
log = structlog.get_logger()


async def run_demo(context: Context, speed: float | None) -> None:
    """One simulated day after another, from the day after the bundled ratings end."""
    from longball.pregame.ratings import bundled_ratings
    from longball.simulation.day import simulated_day

    ratings = bundled_ratings()
    speed = _DEMO_SPEED if speed is None else speed

    async def play_days() -> None:
        for days_on in itertools.count(1):
            day = ratings.through + timedelta(days_on)
            if day >= context.clock.now().date() - timedelta(1):
                return  # its events would come from the future
            await _play(context, simulated_day(ratings, day), speed)
            await context.clock.sleep(_PAUSE_BETWEEN_DAYS_S)

    await _in_each_epoch(context, play_days)


async def run_replay(context: Context, day: date, speed: float | None) -> None:
    from longball.flight.wall_files import load_walls
    from longball.history.store import History
    from longball.pregame.snapshots import ratings_before
    from longball.replay import day_events

    settings = context.settings
    history = History(settings.history_dir).snapshot()
    events = await asyncio.to_thread(day_events, history, day)
    ratings = await asyncio.to_thread(
        ratings_before,
        day,
        history,
        models_dir=settings.models_dir,
        walls=load_walls(settings.home),
    )
    snapshot = Snapshot(ratings.through, published_at=events[0].observed_at)

    async def play_day() -> None:
        await through_outages(partial(publish_snapshot, context, snapshot, ratings.to_bytes()))
        await _play(context, events, _REPLAY_SPEED if speed is None else speed)

    await _in_each_epoch(context, play_day)


async def _in_each_epoch(context: Context, play: Callable[[], Coroutine[Any, Any, None]]) -> None:
    """A throwaway Redis that restarts has lost the day so far, so the day starts again."""
    async with asyncio.TaskGroup() as tasks:
        playing = None
        async for _ in epochs(context.redis):
            if playing:
                playing.cancel()
            playing = tasks.create_task(play())


async def _play(context: Context, events: Sequence[Event], speed: float) -> None:
    """`speed` is seconds of the day for each real second; 0 does not wait at all."""
    clock = context.clock
    began_at = clock.now()

    def wait_s(event: Event) -> float:
        into_day_s = (event.observed_at - events[0].observed_at).total_seconds()
        return (into_day_s / speed if speed else 0) - (clock.now() - began_at).total_seconds()

    played = 0
    while played < len(events):
        await clock.sleep(max(0, wait_s(events[played])))
        due = list(itertools.takewhile(lambda event: wait_s(event) <= 0, events[played:]))
        await through_outages(partial(context.bus.publish, due))
        played += len(due)
        if played:
            context.ready.set()
    log.info("played a whole day", events=played)
