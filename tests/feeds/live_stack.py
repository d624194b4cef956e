"""The real services on a real Redis, fed by the loopback server, on a clock that tests set."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from datetime import timedelta

import httpx
import orjson

from longball.events.codec import decode
from longball_services.api.app import build_app
from longball_services.api.mirror import Mirror
from longball_services.environment import service as environment
from longball_services.feeds.live import run_live
from longball_services.lineups import service as lineups
from longball_services.runtime.bus.base import TOPICS
from longball_services.runtime.clock import Clock
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import read_board
from tests.stack.fixtures import eventually, serving

_MOST_NUDGES = 40


class FakeClock(Clock):
    """Stands still until it is set."""

    def __init__(self, now):
        self._now = now
        self._moved = asyncio.Event()
        # Sleep counts from when its task last woke, so a task that is busy misses no jump.
        self._woke_at = ContextVar("woke_at", default=now)

    def now(self):
        return self._now

    def set(self, moment):
        self._now = max(moment, self._now)
        self._moved.set()
        self._moved = asyncio.Event()

    async def sleep(self, seconds):
        until = self._woke_at.get() + timedelta(seconds=seconds)
        while self._now < until:
            await self._moved.wait()
        self._woke_at.set(self._now)


class LiveStack:
    def __init__(self, context, clock):
        self.context, self.clock = context, clock
        self._running = {}

    async def start(self, name, service=run_live):
        self._running[name] = AsyncExitStack()
        await self._running[name].enter_async_context(serving(name, service, self.clock))

    async def stop(self, *names):
        for name in names or list(self._running):
            await self._running.pop(name).aclose()

    async def at(self, moment, check):
        """Jump to `moment` and wait for `check`, letting up to two more minutes tick by."""
        self.clock.set(moment)
        nudges = iter(range(_MOST_NUDGES))

        async def nudged():
            result = check()
            result = await result if hasattr(result, "__await__") else result
            if not result and next(nudges, None) is not None:
                self.clock.set(self.clock.now() + timedelta(seconds=3))
            return result

        return await eventually(nudged)

    async def shows(self, moment, game, check=bool):
        """The game's board, once it passes `check`."""

        async def passing():
            board = await self.game(game)
            with suppress(KeyError):  # a hitter who is not on it yet
                return board if board and check(board) else None

        return await self.at(moment, passing)

    async def game(self, game):
        stored = await self.context.redis.get(keys.game(game.game_id))
        return stored and orjson.loads(stored)

    async def source(self, name):
        board = await read_board(self.context.redis, None, self.clock.now())
        source = next((each for each in board["sources"] if each["name"] == name), {})
        assert board["stale"] or not source.get("stale")
        return source

    async def metrics(self):
        context = replace(self.context, clock=self.clock)
        transport = httpx.ASGITransport(build_app(context, Mirror(context), ready_with=[]))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            return (await client.get("/metrics")).text

    async def events(self):
        batches = self.context.bus.read_all(TOPICS)
        return [decode(record.payload) async for batch in batches for record in batch]


@asynccontextmanager
async def live_stack(context, server, monkeypatch, now):
    """With `lineups` and `environment` running. The test starts the feed and the ledger."""
    for service in ("MLB", "WEATHER", "SAVANT", "RETROSHEET", "REGISTER"):
        monkeypatch.setenv(f"LONGBALL_{service}_URL", server.url)
    stack = LiveStack(context, FakeClock(now))
    try:
        await stack.start("lineups", lineups.run)
        await stack.start("environment", environment.run)
        yield stack
    finally:
        await stack.stop()


def row(board, batter_id):
    return {each["batter_id"]: each for each in board["hitters"]}[batter_id]


def confirmed(board):
    sides_in = board["away"]["lineup_status"] == board["home"]["lineup_status"] == "confirmed"
    return sides_in and board["weather"]["temperature_f"] == 72 and board["roof"] is not None


def with_status(status):
    return lambda board: board["status"] == status
