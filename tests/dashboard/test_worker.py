"""The worker's limits, with its real process."""

import asyncio

import orjson
import psutil
import pytest
from fastapi import HTTPException

from longball_services.api.research.worker import Worker


@pytest.fixture
async def started():
    tasks = []

    def start(time_limit_s):
        worker = Worker(time_limit_s)
        tasks.append(asyncio.create_task(worker.run()))
        return worker

    yield start
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


def processes():
    return [
        each for each in psutil.Process().children() if "research.jobs" in " ".join(each.cmdline())
    ]


async def test_a_job_over_its_time_is_stopped(started, tmp_path):
    with pytest.raises(HTTPException, match=r"504: Stopped after 0\.05 s"):
        await started(0.05).ask("players", history_dir=tmp_path, version=0, text="ruth")
    assert processes() == []


async def test_answers_are_cached_and_a_dead_process_is_replaced(started, tmp_path):
    worker = started(120)

    def search(text):
        return worker.ask("players", history_dir=tmp_path, version=0, text=text)

    first, shared = await asyncio.gather(search("babe ruth"), search("babe ruth"))
    assert first is shared
    assert orjson.loads(first)["players"][0]["home_runs"] == 714

    (process,) = processes()
    process.suspend()
    assert await search("babe ruth") is first
    asyncio.get_running_loop().call_later(0.1, process.kill)
    with pytest.raises(HTTPException, match="500"):
        await search("hank aaron")
    assert orjson.loads(await search("hank aaron"))["players"][0]["home_runs"] == 755
