"""Bad events go to the dead-letter topic. Outages and our own faults never send one there."""

import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from longball.events.codec import InvalidEventError, encode
from longball_services.runtime.bus import consuming, stream_member
from longball_services.runtime.bus.base import Outgoing, PartlySentError
from longball_services.runtime.bus.consuming import consume
from longball_services.runtime.bus.dead_letters import read_dead_letters
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store.sources import read_stalled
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
            raise InvalidEventError("unlucky")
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
        encode(weather(1, temperature_f=13)): "unlucky",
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


@pytest.fixture
def quick_retries(monkeypatch):
    for module in (consuming, stream_member):
        monkeypatch.setattr(module, "REDELIVER_AFTER_S", 1)


def stalled(context):
    return read_stalled(context.redis, context.clock.now())


@pytest.mark.parametrize("bus_kind", ["streams", "librdkafka"], indirect=True)
async def test_a_bug_in_a_handler_halts_it_with_nothing_acknowledged(bus_kind, context):
    events = [weather(minute, game_id=f"game-{minute % 7}") for minute in range(-150, 0)]
    served = set()

    async def buggy(_):
        raise KeyError("a secret")

    async def mended(some):
        served.update(some)

    await context.bus.publish(events)
    async with serving("environment", consumer(buggy)):
        (halt,) = await eventually(lambda: stalled(context))
        await asyncio.sleep(1.5)  # longer than an acknowledgement takes
    assert halt["name"] == "environment"
    assert "halted by a fault (KeyError) on the weather.observed event" in halt["reason"]
    assert "secret" not in halt["reason"]
    assert await context.bus.lag("environment", [WEATHER]) == len(events)
    async with serving("environment", consumer(mended)):
        await eventually(lambda: served == set(events))
    assert await read_dead_letters(context.bus) == {}


async def test_one_event_that_trips_a_bug_waits_while_the_others_are_served(context, quick_retries):
    served, unlucky = set(), {13}

    async def handler(events):
        if any(event.temperature_f in unlucky for event in events):
            raise ZeroDivisionError
        served.update(event.temperature_f for event in events)

    async with serving("environment", consumer(handler)):
        await context.bus.publish([weather(0, temperature_f=each) for each in (12, 13, 14)])
        assert "game 900001" in (await eventually(lambda: stalled(context)))[0]["reason"]
        await context.bus.publish([weather(0, temperature_f=15)])
        await eventually(lambda: served == {12, 14, 15})
        unlucky.clear()
        await eventually(lambda: 13 in served)
    assert await read_dead_letters(context.bus) == {}


async def test_a_send_that_fails_midway_says_how_far_it_got(context):
    await context.redis.set("longball.roof", "not a stream")
    with pytest.raises(PartlySentError, match="WRONGTYPE") as failure:
        await context.bus.publish([weather(0), weather(1), roof(0, "open"), weather(2)])
    assert failure.value.sent == 2


@pytest.mark.parametrize("bus_kind", ["librdkafka"], indirect=True)
async def test_a_send_to_kafka_that_fails_midway_says_how_far_it_got(bus_kind, context):
    sizes = (10, 10, 5_000_000, 10)
    with pytest.raises(PartlySentError) as failure:
        await context.bus.send([Outgoing(WEATHER, "game", bytes(size)) for size in sizes])
    assert failure.value.sent == 2
    await context.bus.send([Outgoing(WEATHER, "game", b"and it can go on")])


async def test_what_was_sent_outlasts_a_redis_that_is_killed_outright(redis_server, context):
    assert await context.bus.is_durable()
    await context.bus.publish([weather(minute) for minute in range(50)])
    redis_server.process.kill()
    redis_server.process.wait()
    redis_server.start()
    assert await through_outages(lambda: context.redis.xlen(WEATHER)) == 50
    await context.redis.config_set("appendfsync", "everysec")
    assert not await context.bus.is_durable()
