"""The worker's limits, with its real process."""

import asyncio
from contextlib import aclosing

import orjson
import psutil
import pytest
from fastapi import HTTPException

from longball.errors import LongballError
from longball_services.api.research import worker as workers
from longball_services.api.research.worker import Worker
from tests.stack.fixtures import eventually


def processes():
    children = psutil.Process().children()
    return [each for each in children if each.status() != psutil.STATUS_ZOMBIE and is_worker(each)]


def is_worker(process):
    return "spawn_main" in " ".join(process.cmdline())


async def test_a_job_over_its_time_is_stopped(tmp_path):
    async with aclosing(Worker(0.05)) as worker:
        with pytest.raises(HTTPException, match=r"504: Stopped after 0\.05 s"):
            await worker.ask("jobs.players", history_dir=tmp_path, version=0, text="ruth")
    assert processes() == []


async def test_answers_are_cached_and_a_dead_or_idle_process_is_replaced(tmp_path, monkeypatch):
    async with aclosing(Worker(120)) as worker:

        def search(text):
            return worker.ask("jobs.players", history_dir=tmp_path, version=0, text=text)

        first, shared = await asyncio.gather(search("babe ruth"), search("babe ruth"))
        assert first is shared
        assert orjson.loads(first)["players"][0]["home_runs"] == 714
        with pytest.raises(LongballError, match="at most 100 characters"):
            await search("a" * 101)

        (process,) = processes()
        process.suspend()
        assert await search("babe ruth") is first
        asyncio.get_running_loop().call_later(0.1, process.kill)
        with pytest.raises(HTTPException, match="500"):
            await search("hank aaron")

        monkeypatch.setattr(workers, "_IDLE_S", 0)
        assert orjson.loads(await search("hank aaron"))["players"][0]["home_runs"] == 755
        await eventually(lambda: not processes())


async def test_a_job_that_breaks_is_a_server_error():
    async with aclosing(Worker(120)) as worker:
        with pytest.raises(HTTPException, match="500"):
            await worker.ask("jobs.players")
