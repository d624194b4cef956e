"""What other people's producers send, with librdkafka as that producer."""

import asyncio
import os

import pytest
from confluent_kafka import Producer

from longball.errors import LongballError
from longball.events.codec import encode
from longball.events.log import FactLog
from longball_services.lineups import service as lineups
from longball_services.runtime.context import open_context
from longball_services.runtime.process.ports import free_port
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.losses import read_losses
from tests.events.made import SCRATCHED, lineup, scheduled
from tests.stack.fixtures import eventually, serving
from tests.stack.offline import expected_board, unstamped
from tests.stack.relay import like_apache_kafka
from tests.stack.servers import kafka_broker
from tests.stack.test_bus_contract import WEATHER, collector, has_no_lag, kept

CODECS = ("none", "gzip", "snappy", "lz4", "zstd")


def librdkafka(**options):
    return Producer({"bootstrap.servers": os.environ["LONGBALL_KAFKA"], "log_level": 0, **options})


async def produce(producer, topic, *payloads, partition=0):
    for payload in payloads:
        name = topic.replace("longball", Settings().kafka_prefix)
        producer.produce(name, payload, partition=partition)
    assert await asyncio.to_thread(producer.flush, 30) == 0


@pytest.mark.parametrize("bus_kind", ["tansu", "librdkafka"], indirect=True)
async def test_every_codec_is_read_by_the_group_and_by_a_rebuild(bus_kind, context, monkeypatch):
    if bus_kind == "librdkafka":  # longer than Faust's own request timeout
        monkeypatch.setenv("LONGBALL_KAFKA_SESSION_TIMEOUT_S", "120")
    seen, sent = [], []
    async with serving("group", collector(seen)):
        for codec in CODECS:
            payloads = [f"{codec} {number} ".encode() * 200 for number in range(3)]
            await produce(librdkafka(**{"compression.type": codec}), WEATHER, *payloads)
            sent += payloads
        await eventually(lambda: set(seen) == set(sent))
        await eventually(lambda: has_no_lag(context))
    assert await kept(context) == sorted(sent)
    assert await read_losses(context.redis, context.clock.now()) == []


@pytest.fixture
async def stricter_broker(monkeypatch):
    port = free_port()
    with kafka_broker("tansu", advertised_port=port) as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        if "LONGBALL_TEST_KAFKA" in os.environ:
            yield
            return
        async with like_apache_kafka(port, variables["LONGBALL_KAFKA"].split(":")[1]):
            yield


async def test_only_committed_transactions_are_read_and_their_markers_leave_no_lag(
    stricter_broker, redis_server
):
    seen = []
    async with (
        open_context("test", Settings()) as context,
        serving("group", collector(seen)),
    ):
        producer = librdkafka(**{"transactional.id": Settings().kafka_prefix})
        await asyncio.to_thread(producer.init_transactions, 30)
        for payload, end in (
            (b"first", producer.commit_transaction),
            (b"aborted", producer.abort_transaction),
            (b"second", producer.commit_transaction),
            (b"aborted last", producer.abort_transaction),
        ):
            producer.begin_transaction()
            await produce(producer, WEATHER, payload)
            assert payload not in await kept(context) + seen
            await asyncio.to_thread(end, 30)
        await eventually(lambda: b"second" in seen)
        await eventually(lambda: has_no_lag(context))
        assert set(seen) == {b"first", b"second"}
        assert await kept(context) == [b"first", b"second"]


async def test_a_session_timeout_that_the_broker_refuses_is_named(stricter_broker, redis_server):
    async with open_context("group", Settings(kafka_session_timeout_s=7200)) as context:
        with pytest.RaisesGroup(
            pytest.RaisesExc(LongballError, match="TIMEOUT_S: Kafka refused 7200 s")
        ):
            await collector([])(context)


@pytest.mark.parametrize("bus_kind", ["tansu"], indirect=True)
async def test_one_game_on_several_partitions_gives_one_board(bus_kind, context):
    events = [scheduled(), lineup(-100), lineup(-70), lineup(-50, SCRATCHED)]

    async def board_is_right():
        stored = await context.redis.get(keys.game("900001"))
        return unstamped(stored) == expected_board(FactLog(events))

    async with serving("lineups", lineups.run), serving("lineups", lineups.run):
        producer = librdkafka()
        for number, event in enumerate(reversed(events)):
            await produce(producer, event.topic, encode(event), partition=number % 2)
        await eventually(board_is_right)
        await eventually(
            lambda: has_no_lag(context, "lineups", ["longball.games", "longball.lineups"])
        )
        assert await board_is_right()
