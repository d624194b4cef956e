"""What the board says, and how it recovers, when a part of the stack stops."""

import asyncio
import signal
from functools import partial

import httpx

from longball_services.api.service import run as run_api
from longball_services.feeds.playback import run_demo
from longball_services.runtime.bus import consuming
from longball_services.runtime.context import PATIENCE_S
from longball_services.runtime.process import lifecycle
from longball_services.runtime.process.ports import listening_socket
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import sources
from longball_services.runtime.store.boards import read_board
from tests.events.made import weather
from tests.stack.fixtures import eventually, serving


async def test_the_board_is_stale_while_a_consumer_is_stuck_or_dead(context, monkeypatch):
    monkeypatch.setattr(consuming, "_LAG_SAMPLE_S", 0.02)
    monkeypatch.setattr(sources, "_KEEPER_STALE_AFTER_S", 0.3)
    unstuck = asyncio.Event()

    async def stalled_are(*names):
        board = await read_board(context.redis, None, context.clock.now())
        assert board["stale"] == bool(board["stalled"])
        return [each["name"] for each in board["stalled"]] == list(names)

    consumer = partial(
        consuming.consume, handler=lambda _: unstuck.wait(), owns=["longball.weather"]
    )
    async with serving("environment", consumer):
        await context.bus.publish([weather(0)])
        await eventually(lambda: stalled_are("environment"))
        unstuck.set()
        await eventually(stalled_are)
        await asyncio.sleep(0.4)
        await eventually(stalled_are)  # being idle is not being stuck
    await eventually(lambda: stalled_are("environment"))


async def test_the_api_answers_while_redis_is_frozen_from_its_start(redis_server, monkeypatch):
    monkeypatch.setitem(PATIENCE_S, "api", 0.2)
    monkeypatch.setattr(lifecycle, "configure_logs", lambda *_: None)
    monkeypatch.setattr(lifecycle.gc, "freeze", lambda: None)
    redis_server.process.send_signal(signal.SIGSTOP)
    with listening_socket("127.0.0.1", 0) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        api = partial(run_api, listener=listener)
        running = asyncio.create_task(lifecycle.serve("api", api, Settings(), health_port=None))
        async with httpx.AsyncClient(base_url=url, timeout=20) as client:

            async def answers(path, code):
                return (await client.get(path)).status_code == code

            assert await answers("/healthz", 200)
            for path in ("/readyz", "/api/v1/board", "/api/v1/games/1"):
                assert await answers(path, 503)
            assert "longball_redis_up 0.0" in (await client.get("/metrics")).text
            redis_server.process.send_signal(signal.SIGCONT)
            await eventually(lambda: answers("/api/v1/board", 200))
        running.cancel()
        await asyncio.wait([running])


async def test_a_demo_starts_its_day_again_in_a_redis_that_lost_it(context):
    async with serving("feeds", partial(run_demo, speed=0.001)):
        first = await context.redis.xlen("longball.games")
        await context.redis.flushall()
        assert await eventually(lambda: context.redis.xlen("longball.games")) == first
