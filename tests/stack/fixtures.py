"""Fixtures for tests that need Redis or a bus. tests/conftest.py loads them for everyone."""

import asyncio
import time
from contextlib import asynccontextmanager, nullcontext, suppress

import pytest

from longball_services.runtime.context import open_context
from longball_services.runtime.settings import Settings
from tests.stack.servers import RedisServer, kafka_broker


@pytest.fixture
def redis_server(tmp_path, monkeypatch):
    with RedisServer(tmp_path / "redis-server") as server:
        monkeypatch.setenv("LONGBALL_REDIS_URL", server.url)
        yield server


@pytest.fixture(params=["streams", "tansu"])
def bus_kind(request, monkeypatch):
    """Sets the variables for each bus in turn. Parametrize it indirectly to choose others."""
    with (
        nullcontext({}) if request.param == "streams" else kafka_broker(request.param) as variables
    ):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        yield request.param


@pytest.fixture
async def context(redis_server):
    """The test's own connection, to whichever bus was set up before it."""
    async with open_context("test", Settings()) as opened:
        yield opened


@asynccontextmanager
async def serving(name, service, clock=None):
    """Run a service in this process, from when it is ready until the block ends."""
    async with open_context(name, Settings(), clock) as own:
        task = asyncio.create_task(service(own))
        try:
            await eventually(lambda: own.ready.is_set() or (task.done() and task.result()))
            yield own
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task


async def eventually(check, timeout_s=45):
    """The first true result of `check`, which may be a coroutine function."""
    deadline = time.monotonic() + timeout_s
    while True:
        result = check()
        if result := (await result if hasattr(result, "__await__") else result):
            return result
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.02)
