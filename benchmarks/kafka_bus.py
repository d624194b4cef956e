"""`environment` on Kafka, beside a stock Faust agent that does nothing, on the same broker.

The broker is librdkafka's mock cluster, or the one in LONGBALL_TEST_KAFKA. Each consumer has a
process of its own. The idle agent is timed until it sees an event, and `environment` until a
subscriber has the new board. Redis syncs once a second, as it does beside Kafka in a deployment.
"""

import asyncio
import functools
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import aiokafka
import faust
import orjson
import redis
import uvloop
from confluent_kafka import Producer
from faust.contrib.asgi import faust_app_running

from benchmarks.live_stack import changing_weather, drain, morning, send, simulated
from longball.events.codec import encode
from longball_services.environment import service as environment
from longball_services.lineups import service as lineups
from longball_services.runtime.context import open_context
from longball_services.runtime.process import metrics
from longball_services.runtime.process.lifecycle import settle_memory
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.connection import current_epoch
from tests.stack.servers import RedisServer, kafka_broker, running

BACKLOG = 20_000
RATE_PER_S = 50
TIMED_EVENTS = 250
# The mock cluster never answers a fetch early, so both consumers must ask it often.
MOCK_FETCH_WAIT_MS = 5


@functools.cache
def weather_topic() -> str:
    return f"{Settings().kafka_prefix}.weather"


async def idle_agent() -> None:
    """Prints its backlog's seconds, and then the time at which it sees each later event."""
    app = faust.App(
        f"{Settings().kafka_prefix}-idle",
        broker=f"kafka://{Settings().kafka}",
        datadir=tempfile.mkdtemp(dir=os.environ["LONGBALL_HOME"]),
        stream_recovery_delay=0,
        topic_allow_declare=False,
        topic_disable_leader=True,
        value_serializer="raw",
        web_enabled=False,
    )

    @app.agent(app.topic(weather_topic()))
    async def do_nothing(stream):
        seen = 0
        async for payload in stream:
            seen += 1
            if seen == 1:
                began = time.monotonic()
            elif seen == BACKLOG:
                print(time.monotonic() - began, flush=True)
            elif seen > BACKLOG:
                print(time.monotonic(), orjson.loads(payload)["observed_at"], flush=True)

    async with faust_app_running(app, discover=False):
        settle_memory()
        await asyncio.Future()


async def real_consumer() -> None:
    """Prints its backlog's seconds, from joining the group."""
    async with open_context("environment", Settings()) as context, asyncio.TaskGroup() as tasks:
        # As after a restart: a Redis that is new would have the topics read twice.
        await context.redis.set(keys.rebuilt("environment"), await current_epoch(context.redis))
        tasks.create_task(environment.run(context))
        await context.ready.wait()
        settle_memory()
        began = time.monotonic()
        handled = {"service": "environment", "type": "weather.observed"}
        while (metrics.REGISTRY.get_sample_value("longball_events_total", handled) or 0) < BACKLOG:
            await asyncio.sleep(0.02)
        print(time.monotonic() - began, flush=True)


def run_consumer(name: str) -> None:
    if "LONGBALL_TEST_KAFKA" not in os.environ:
        construct = aiokafka.AIOKafkaConsumer.__init__

        @functools.wraps(construct)
        def asking_often(self, *topics, **options):
            construct(self, *topics, **options | {"fetch_max_wait_ms": MOCK_FETCH_WAIT_MS})

        aiokafka.AIOKafkaConsumer.__init__ = asking_often
    uvloop.run(globals()[name]())


@contextmanager
def consumer(name: str):
    code = f"import benchmarks.kafka_bus as b; b.run_consumer({name!r})"
    with running([sys.executable, "-c", code], stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout


def produce(producer: Producer, events) -> None:
    for event in events:
        producer.produce(weather_topic(), encode(event), event.game_id)
    producer.flush()


def latencies_ms(producer: Producer, events: list, next_arrival) -> list[float]:
    """Sends on a fixed schedule. `next_arrival` waits, and gives a time and an `observed_at`."""
    names = [orjson.loads(encode(event))["observed_at"] for event in events]
    sent_at, arrived_at = {}, {}

    def send_all() -> None:
        began = time.monotonic()
        for step, (name, event) in enumerate(zip(names, events, strict=True)):
            time.sleep(max(0, began + step / RATE_PER_S - time.monotonic()))
            sent_at[name] = time.monotonic()
            produce(producer, [event])

    threading.Thread(target=send_all, daemon=True).start()
    while names[-1] not in arrived_at:
        at, name = next_arrival()
        arrived_at[name] = float(at)
    return [1000 * (arrived_at[name] - sent_at[name]) for name in names if name in arrived_at]


def main() -> None:
    day = simulated()
    weather = changing_weather(day)
    with (
        tempfile.TemporaryDirectory() as home,
        RedisServer(Path(home) / "redis", "--appendfsync", "everysec") as server,
        kafka_broker("librdkafka") as variables,
    ):
        client = redis.from_url(server.url, protocol=2)
        send(client, morning(day))
        uvloop.run(drain(server.url, "lineups", lineups, ["longball.games", "longball.lineups"]))
        os.environ.update(variables, LONGBALL_HOME=home, LONGBALL_REDIS_URL=server.url)
        uvloop.run(make_topics())
        brokers = {"bootstrap.servers": variables["LONGBALL_KAFKA"], "socket.nagle.disable": True}
        produce(Producer(brokers), itertools.islice(weather, BACKLOG))
        producer = Producer(brokers | {"linger.ms": 0})

        with consumer("idle_agent") as lines:
            idle_rate = BACKLOG / float(lines.readline())
            events = list(itertools.islice(weather, TIMED_EVENTS))
            idle_ms = latencies_ms(producer, events, lambda: lines.readline().split())
        with consumer("real_consumer") as lines, client.pubsub() as updates:
            rate = BACKLOG / float(lines.readline())
            time.sleep(1)
            updates.subscribe(keys.UPDATES)
            messages = (each for each in updates.listen() if each["type"] == "message")

            def next_update():
                body = next(messages)["data"]
                return time.monotonic(), orjson.loads(body)["causes"][0]["observed_at"]

            events = list(itertools.islice(weather, TIMED_EVENTS))
            real_ms = latencies_ms(producer, events, next_update)

    print(f"A backlog of {BACKLOG:,} weather events")
    print(
        f"  environment {rate:,.0f} events/s; idle agent {idle_rate:,.0f}; "
        f"{rate / idle_rate:.1f} times"
    )
    print(f"Latency at {RATE_PER_S} events a second")
    for name, times_ms in (("idle agent", idle_ms), ("environment", real_ms)):
        p99_ms = statistics.quantiles(times_ms, n=100)[98]
        print(f"  {name:11} median {statistics.median(times_ms):5.2f} ms, p99 {p99_ms:5.2f} ms")
    print(
        f"  {statistics.median(real_ms) - statistics.median(idle_ms):+.2f} ms over the idle agent"
    )


async def make_topics() -> None:
    async with open_context("benchmark", Settings()) as context:
        await context.bus.send([])
