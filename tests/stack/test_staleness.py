"""What the board says, and how it recovers, when a part of the stack stops."""

import asyncio
import signal
from datetime import timedelta
from functools import partial

import httpx
import pytest

from longball_services.api.service import run as run_api
from longball_services.feeds.playback import run_demo
from longball_services.runtime.bus import consuming
from longball_services.runtime.context import PATIENCE_S
from longball_services.runtime.halting import Faults
from longball_services.runtime.process import lifecycle
from longball_services.runtime.process.health import Health
from longball_services.runtime.process.ports import free_port, listening_socket
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys, sources
from longball_services.runtime.store.boards import read_board
from tests.events.made import weather
from tests.stack.fixtures import eventually, serving


@pytest.mark.parametrize("name", ["environment", "xwoba", "ledger"])
async def test_the_board_is_stale_while_a_consumer_is_stuck_or_dead(context, monkeypatch, name):
    monkeypatch.setattr(consuming, "_LAG_SAMPLE_S", 0.02)
    monkeypatch.setattr(sources, "_STALLED_AFTER_S", 0.3)
    unstuck = asyncio.Event()

    async def stalled_are(*names):
        board = await read_board(context.redis, None, context.clock.now())
        assert board["stale"] == bool(board["stalled"])
        return [each["name"] for each in board["stalled"]] == list(names)

    consumer = partial(
        consuming.consume, handler=lambda _: unstuck.wait(), owns=["longball.weather"]
    )
    async with serving(name, consumer):
        await eventually(lambda: context.redis.hexists(keys.KEPT_UP, name))
        await context.bus.publish([weather(0)])
        await eventually(lambda: stalled_are(name))
        unstuck.set()
        await eventually(stalled_are)
        await asyncio.sleep(0.4)
        await eventually(stalled_are)  # being idle is not being stuck
    await eventually(lambda: stalled_are(name))


async def test_a_consumer_that_never_started_is_stalled_and_a_demo_awaits_no_ledger(context):
    async def stalled_after(seconds):
        later = context.clock.now() + timedelta(seconds=seconds)
        return {each["name"]: each for each in await sources.read_stalled(context.redis, later)}

    await sources.expect_consumers(context, recorded=True)
    assert await stalled_after(1) == {}
    stalled = await stalled_after(20)
    assert list(stalled) == ["environment", "ledger", "lineups", "xwoba"]
    assert stalled["xwoba"] == {"name": "xwoba", "last_ok_at": None, "reason": "has not started"}
    await sources.expect_consumers(context, recorded=False)
    assert list(await stalled_after(20)) == ["environment", "lineups", "xwoba"]


async def test_a_halted_service_is_not_ready(context):
    health = Health(context, recorded=True)
    health.listen(port := free_port())
    context.ready.set()
    beating = asyncio.create_task(health.beat())
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}") as client:

        async def readiness_is(code):
            return (await client.get("/readyz")).status_code == code

        await eventually(lambda: readiness_is(200))
        await Faults(context).report(KeyError(), "its work")
        await eventually(lambda: readiness_is(503))
    beating.cancel()


async def test_the_api_answers_while_redis_is_frozen_from_its_start(redis_server, monkeypatch):
    monkeypatch.setitem(PATIENCE_S, "api", 0.2)
    monkeypatch.setattr(lifecycle, "configure_logs", lambda *_: None)
    monkeypatch.setattr(lifecycle, "settle_memory", lambda: None)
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
