"""One contract, against the embedded bus and both Kafka brokers."""

import asyncio
import secrets

import pytest

from longball_services.runtime.bus import stream_member
from longball_services.runtime.bus.base import Outgoing
from longball_services.runtime.bus.kafka import agent
from longball_services.runtime.context import open_context
from longball_services.runtime.settings import Settings
from tests.stack.fixtures import eventually, serving

pytestmark = pytest.mark.parametrize("bus_kind", ["streams", "tansu", "librdkafka"], indirect=True)

WEATHER, ROOF = "longball.weather", "longball.roof"


def records(topic, *payloads):
    return [Outgoing(topic, f"game-{index % 3}", payload) for index, payload in enumerate(payloads)]


def collector(seen, topics=(WEATHER,), before=None):
    async def deliver(batch):
        if before:
            await before(batch)
        seen.extend(record.payload for record in batch)

    return lambda own: own.bus.consume(own.service, topics, deliver, own.ready.set)


async def has_no_lag(context, group="group", topics=(WEATHER,)):
    return await context.bus.lag(group, topics) == 0


async def kept(context):
    return sorted([each.payload async for some in context.bus.read_all([WEATHER]) for each in some])


async def test_each_group_gets_its_topics_records_from_before_and_after_it_joined(
    bus_kind, context
):
    await context.bus.send(records(WEATHER, b"early", b"\xff binary") + records(ROOF, b"roof"))
    one, other = [], []
    async with serving("one", collector(one)), serving("other", collector(other, [WEATHER, ROOF])):
        await context.bus.send(records(WEATHER, b"late"))
        await eventually(lambda: b"late" in one and b"late" in other and len(set(other)) == 4)
        await eventually(lambda: set(one) == {b"early", b"\xff binary", b"late"})
    stored = [record async for batch in context.bus.read_all([WEATHER]) for record in batch]
    assert sorted(record.payload for record in stored) == [b"early", b"late", b"\xff binary"]
    assert len({record.position for record in stored}) == 3


async def test_a_group_resumes_with_what_it_had_not_finished(bus_kind, context):
    first, second = [], []
    stuck = asyncio.Event()

    async def hang_on_the_last(batch):
        if batch[0].payload == b"unfinished":
            stuck.set()
            await asyncio.Future()

    async with serving("group", collector(first, before=hang_on_the_last)):
        await asyncio.sleep(1)  # past the first look at what the topics already held
        await context.bus.send(records(WEATHER, b"finished"))
        await eventually(lambda: first)
        await eventually(lambda: has_no_lag(context))
        await context.bus.send(records(WEATHER, b"unfinished"))
        await stuck.wait()
    async with serving("group", collector(second)):
        await eventually(lambda: second)
    assert second == [b"unfinished"]


async def test_a_failed_delivery_is_raised_and_not_acknowledged(bus_kind, context):
    payload = secrets.token_bytes(8)

    async def fail(_):
        raise RuntimeError("the handler broke")

    async with open_context("group", Settings()) as own:
        consuming = asyncio.create_task(collector([], before=fail)(own))
        await own.ready.wait()
        await context.bus.send(records(WEATHER, payload))
        with pytest.raises((RuntimeError, ExceptionGroup)):
            await consuming
    seen = []
    async with serving("group", collector(seen)):
        await eventually(lambda: seen == [payload])


async def test_a_backlog_comes_in_batches_and_only_what_is_finished_is_acknowledged(
    bus_kind, context, monkeypatch
):
    monkeypatch.setattr(stream_member, "REDELIVER_AFTER_S", 1)
    monkeypatch.setattr(agent, "REDELIVER_AFTER_S", 1)
    sizes, tries = [], []
    mended = False

    async def deliver(batch):
        batch = [record for record in batch if not record.for_rebuild]
        sizes.append(len(batch))
        hard = [record for record in batch if record.payload == b"hard"]
        tries.extend(hard)
        return [] if mended else hard

    await context.bus.send(records(WEATHER, b"hard", *[b"easy"] * 300))
    async with serving(
        "group", lambda own: own.bus.consume("group", [WEATHER], deliver, own.ready.set)
    ):
        await eventually(lambda: len(tries) >= 3)
        assert max(sizes) > 10
        assert not await has_no_lag(context)
        mended = True
        await eventually(lambda: has_no_lag(context))
