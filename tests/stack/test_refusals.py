"""Bad events go to the dead-letter topic; outages never do."""

import asyncio
from datetime import UTC, datetime, timedelta

from longball.events.codec import encode
from longball_services.runtime.bus.base import Outgoing
from longball_services.runtime.bus.consuming import consume
from longball_services.runtime.bus.dead_letters import read_dead_letters
from tests.events.made import roof, weather
from tests.stack.fixtures import eventually, serving

WEATHER = "longball.weather"


def consumer(handler, **topics):
    return lambda own: consume(own, handler, **topics or {"owns": [WEATHER]})


async def test_each_bad_record_is_kept_once_with_its_reason_and_the_next_is_served(
    bus_kind, context
):
    served = []

    async def handler(events):
        if any(event.temperature_f == 13 for event in events):
            raise ZeroDivisionError("unlucky")
        served.extend(events)

    async def ignore(_):
        pass

    from_the_future = weather(0).model_copy(
        update={"observed_at": datetime.now(UTC) + timedelta(hours=1)}
    )
    reasons = {
        b"\xff not json": "Invalid JSON",
        b'{"type":"weather.observed"}': "game_id: Field required",
        encode(from_the_future): "in the future",
        encode(roof(0, "open")): "belongs on longball.roof",
        encode(weather(1, temperature_f=13)): "ZeroDivisionError('unlucky')",
    }
    payloads = [*reasons, encode(weather(2, temperature_f=70))]
    await context.bus.send([Outgoing(WEATHER, "900001", payload) for payload in payloads])

    async def all_refused():
        letters = await read_dead_letters(context.bus)
        return len(letters) >= len(reasons) and letters

    async with (
        serving("owner", consumer(handler)),
        serving("bystander", consumer(ignore, owns=[], also_reads=[WEATHER])),
    ):
        letters = await eventually(all_refused)
        await eventually(lambda: served)
    assert set(served) == {weather(2, temperature_f=70)}
    assert sorted(letter.original() for letter in letters.values()) == sorted(reasons)
    assert all(reasons[letter.original()] in letter.reason for letter in letters.values())


async def test_an_outage_is_waited_out(redis_server, context):
    interrupted = asyncio.Event()

    async def handler(_):
        if not interrupted.is_set():
            redis_server.stop()
            interrupted.set()
        await context.redis.set("handled", 1)

    async with serving("owner", consumer(handler)):
        await context.bus.publish([weather(0)])
        await interrupted.wait()
        await asyncio.sleep(0.5)
        redis_server.start()
        await asyncio.sleep(0.5)
        await eventually(lambda: context.redis.get("handled"))
    assert await read_dead_letters(context.bus) == {}
