"""The HTTP client against a server that misbehaves."""

import asyncio
import logging
import time
from email.utils import formatdate

import pytest

from longball_services.feeds.http import Client, FetchError, backoff_s
from longball_services.feeds.mlb.schedule import Slate, read_schedule
from tests.feeds.loopback import FAULTS, Loopback


@pytest.fixture
def sleeps():
    return []


@pytest.fixture
async def get(server, sleeps):
    async def sleep(seconds):
        sleeps.append(seconds)

    server.bodies["/empty"] = b'{"dates": []}'
    server.bodies["/large"] = b" " * 2000
    async with Client(attempts=3, timeout_s=1, max_bytes=1000, max_age_s=60, sleep=sleep) as client:
        yield lambda path: client.get(server.url + path, read_schedule, {"apikey": "hunter2"})


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_passing_fault_is_retried_and_never_taken_for_data(server, get, fault):
    server.faults["/empty"] = [fault]
    assert await get("/empty") == Slate((), ())
    assert server.count("/empty") == 2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("429", "answered 429 Too Many Requests"),
        ("500", "answered 500 Internal Server Error"),
        ("html", "sent a bad reply: Invalid JSON"),
        ("cut_off", "broke off its reply"),
    ],
)
async def test_a_lasting_fault_is_named_without_the_query(server, get, fault, cause, caplog):
    caplog.set_level(logging.DEBUG)
    server.outage = fault
    with pytest.raises(FetchError, match=cause) as failure:
        await get("/empty")
    assert server.count("/empty") == 3
    assert "hunter2" not in str(failure.value) + caplog.text


@pytest.mark.parametrize(("path", "cause"), [("/absent", "404"), ("/large", "limit of 1,000")])
async def test_what_cannot_get_better_is_asked_for_once(server, get, path, cause):
    with pytest.raises(FetchError, match=cause):
        await get(path)
    assert server.count(path) == 1


async def test_retry_after_is_read_as_seconds_or_as_a_date(server, get, sleeps):
    for server.retry_after in ("90", formatdate(time.time() + 300, usegmt=True)):
        server.faults["/empty"] = ["429"]
        await get("/empty")
    assert [pause for pause in sleeps if pause > 2] == [90, pytest.approx(300, abs=20)]


async def test_retry_after_holds_back_other_requests_too(server):
    elapsed = asyncio.Event()
    server.bodies["/one"] = server.bodies["/other"] = b"data"
    server.faults["/one"] = ["429"]
    async with Client(attempts=1, sleep=lambda _: elapsed.wait()) as client:
        with pytest.raises(FetchError):
            await client.get(f"{server.url}/one", bytes)
        other = asyncio.create_task(client.get(f"{server.url}/other", bytes))
        await asyncio.sleep(0.2)
        assert server.count("/other") == 0
        elapsed.set()
        assert await other == b"data"


async def test_an_address_that_cannot_work_is_named():
    with Loopback() as closed:
        pass
    async with Client(attempts=1) as client:
        with pytest.raises(FetchError, match=r"cannot reach 127\.0\.0\.1"):
            await client.get(closed.url, bytes)
        with pytest.raises(FetchError, match="starts with http"):
            await client.get("not-an-address/v1", bytes)


def test_backoff_doubles_up_to_a_ceiling_with_jitter():
    for failures, least in ((1, 1), (2, 2), (4, 8), (10_000, 120)):
        waits = {backoff_s(failures) for _ in range(20)}
        assert len(waits) > 1
        assert all(least <= wait <= 1.5 * least for wait in waits)
