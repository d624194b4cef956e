"""A topic that is lost, made again or cut short is noticed, said, and recovered from."""

import asyncio
from contextlib import aclosing, closing, contextmanager

import pytest
from kafka import KafkaAdminClient, OffsetAndMetadata, TopicPartition

from longball_services.runtime.bus.base import Outgoing
from longball_services.runtime.bus.kafka import bus as kafka_bus
from longball_services.runtime.bus.kafka.clients import Clients
from longball_services.runtime.bus.kafka.topics import Topics
from longball_services.runtime.bus.kafka.watch import Watch
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import read_board
from longball_services.runtime.store.connection import current_epoch
from tests.stack.fixtures import eventually, serving
from tests.stack.test_bus_contract import WEATHER, collector, has_no_lag
from tests.stack.test_kafka_producers import librdkafka, produce


@pytest.fixture(autouse=True)
def watching_closely(monkeypatch):
    monkeypatch.setattr(kafka_bus, "_WATCH_S", 0.3)


@contextmanager
def kafka_admin():
    clients = Clients(Settings())
    with closing(KafkaAdminClient(**clients.blocking_options())) as admin:
        yield admin, clients.names[WEATHER], clients.group_id("group")


async def said(context):
    board = await read_board(context.redis, None, context.clock.now())
    return " ".join(loss["what"] for loss in board["losses"])


async def send(context, *payloads):
    await context.bus.send([Outgoing(WEATHER, "one game", payload) for payload in payloads])


@pytest.mark.parametrize("bus_kind", ["streams", "tansu"], indirect=True)
async def test_a_topic_deleted_under_a_consumer_is_made_again_and_producers_are_told(
    bus_kind, context
):
    seen, memory = [], keys.published("mlb", "900001")
    await context.redis.set(memory, "what the feed has sent")
    async with serving("group", collector(seen)):
        await send(context, b"before", b"before too")
        await eventually(lambda: has_no_lag(context))
        epoch = await current_epoch(context.redis)
        assert await said(context) == ""
        if bus_kind == "streams":
            await context.redis.delete(WEATHER)
        else:
            with kafka_admin() as (admin, topic, _):
                admin.delete_topics([topic])
        assert "weather was deleted" in await eventually(lambda: said(context))
        await send(context, b"after")
        await eventually(lambda: b"after" in seen)
        await eventually(lambda: has_no_lag(context))
    assert not await context.redis.exists(memory)
    assert await current_epoch(context.redis) != epoch


@pytest.mark.parametrize("bus_kind", ["tansu"], indirect=True)
async def test_a_topic_made_again_that_outgrows_the_old_offsets_is_read_from_its_start(
    bus_kind, context
):
    await context.bus.send([])
    await produce(librdkafka(), WEATHER, b"old")
    async with aclosing(Topics(clients := Clients(Settings()))) as topics:
        await Watch(clients, topics, context.redis, "group", [WEATHER]).look()
    await context.redis.set(keys.rebuilt("group"), await current_epoch(context.redis))
    with kafka_admin() as (admin, topic, group):
        admin.delete_topics([topic])
        await eventually(lambda: topic not in admin.list_topics())
        admin.create_topics({topic: {"num_partitions": 2}}, wait_for_metadata=True)
        assert not commit(admin, topic, group, 1)
    for payload in (b"new", b"newer"):
        await produce(librdkafka(), WEATHER, payload)
    seen = []
    async with serving("group", collector(seen)):
        await eventually(lambda: set(seen) == {b"new", b"newer"})
    assert "deleted and made again" in await said(context)


@pytest.mark.parametrize("bus_kind", ["tansu"], indirect=True)
async def test_a_topic_is_short_only_if_a_fetch_says_so_too(bus_kind, context):
    await context.bus.send([])
    await produce(librdkafka(**{"linger.ms": 200}), WEATHER, *[b"in one batch"] * 5)
    async with aclosing(Topics(clients := Clients(Settings()))) as topics:
        watch = Watch(clients, topics, context.redis, "group", [WEATHER])
        for end_seen, is_short in ((5, False), (6, True)):
            note = {f"{clients.names[WEATHER]}:0": f":{end_seen}"}
            await context.redis.hset(keys.partitions_seen("group"), mapping=note)
            await watch.look()
            assert ("is shorter than it was" in await said(context)) == is_short


def commit(admin, topic, group, offset):
    """Returns the error's number, or 0."""
    partition = TopicPartition(topic, 0)
    answers = admin.alter_group_offsets(group, {partition: OffsetAndMetadata(offset, "", -1)})
    return answers[partition].errno


@pytest.mark.parametrize("bus_kind", ["tansu", "librdkafka"], indirect=True)
async def test_an_offset_past_the_end_loses_no_new_event(bus_kind, context):
    await context.bus.send([])
    await produce(librdkafka(), WEATHER, b"old")
    with kafka_admin() as (admin, topic, group):
        assert not commit(admin, topic, group, 500)
    seen = []
    async with serving("group", collector(seen)):
        assert "is shorter than it was" in await said(context)
        await eventually(lambda: context.redis.exists(keys.rebuilt("group")))
        await produce(librdkafka(), WEATHER, b"new")
        await eventually(lambda: b"new" in seen)

        async def committed_to_the_true_end():
            with kafka_admin() as (admin, topic, group):
                offsets = await asyncio.to_thread(
                    admin.list_group_offsets, {group: [(partition := TopicPartition(topic, 0))]}
                )
            return offsets[group][partition].offset == 2

        await eventually(committed_to_the_true_end)


@pytest.mark.parametrize("bus_kind", ["streams", "librdkafka"], indirect=True)
async def test_records_dropped_before_a_consumer_read_them_are_said(bus_kind, context):
    if bus_kind == "streams":
        await send(context, b"read")
        await context.redis.xgroup_create(WEATHER, "group", id="0")
        await context.redis.xreadgroup("group", "gone", {WEATHER: ">"}, noack=True)
        await send(context, b"dropped", b"last")
        await context.redis.xtrim(WEATHER, maxlen=1, approximate=False)
    else:
        await context.bus.send([])
        producer = librdkafka()
        await produce(producer, WEATHER, b"read")
        with kafka_admin() as (admin, topic, group):
            assert not commit(admin, topic, group, 1)
            for _ in range(12):  # the mock cluster keeps only the last 5 MB
                await produce(producer, WEATHER, bytes(600_000))
            if Settings().kafka_api_version is None:
                admin.delete_records({TopicPartition(topic, 0): 12})
        await produce(producer, WEATHER, b"last")
    seen = []
    async with serving("group", collector(seen)):
        await eventually(lambda: b"last" in seen)
        await eventually(lambda: has_no_lag(context))
    assert "before group had read" in await said(context)
    assert bus_kind == "streams" or "no longer has the oldest events" in await said(context)


async def test_a_stream_deleted_in_a_consumer_s_absence_is_told_from_an_emptied_redis(context):
    async with serving("group", collector([])):
        pass
    await context.redis.delete(WEATHER)
    async with serving("group", collector([])):
        assert await said(context) == f"The stream {WEATHER} was deleted, with the events in it."
        await context.redis.flushall()
        assert await eventually(lambda: said(context)) == "Redis has lost the events that it held."
