"""From publishing an event to a subscriber's receipt, on the embedded bus, with all services up.

The floor is a process that echoes from one stream to another through a consumer group, with the
same client, event loop and Redis, which writes to disk before each reply. Floor and product take
turns of a second, at 100 events a second.
"""

import asyncio
import statistics
import subprocess
import sys
import time

import orjson
import redis
import redis.asyncio
import uvloop

from benchmarks.live_stack import changing_weather, morning, send, simulated, whole_stack
from longball.events.codec import encode
from longball_services.runtime.store import keys

RATE_PER_S = 100
ROUNDS = 7


async def echo(url: str) -> None:
    client = redis.asyncio.from_url(url, protocol=2, socket_timeout=None)
    await client.xgroup_create("floor.in", "echo", id="0", mkstream=True)
    entries = []
    while True:  # one round trip, and so one write to disk, for all that has arrived
        pipeline = client.pipeline(transaction=False)
        for position, fields in entries:
            pipeline.xadd("floor.out", {"update": fields[b"event"]})
            pipeline.xack("floor.in", "echo", position)
        pipeline.xreadgroup("echo", "one", {"floor.in": ">"}, block=0)
        *_, ((_, entries),) = await pipeline.execute()


async def timed(client, topic: str, stream: str, payloads: list[bytes]) -> list[float]:
    """Sends on a fixed schedule, whether or not the answers keep up."""
    newest = await client.xrevrange(stream, count=1)
    position, arrivals = newest[0][0] if newest else "0", []

    async def receive(position) -> None:
        while True:
            for _, entries in await client.xread({stream: position}, block=0):
                arrived = time.perf_counter()
                position = entries[-1][0]
                arrivals.extend((arrived, fields[b"update"]) for _, fields in entries)

    receiving = asyncio.create_task(receive(position))
    sent_at, began = {}, time.perf_counter()
    for step, payload in enumerate(payloads, start=1):
        event = orjson.loads(payload)
        await asyncio.sleep(began + step / RATE_PER_S - time.perf_counter())
        sent_at[event["game_id"], event["observed_at"]] = time.perf_counter()
        await client.xadd(topic, {"event": payload})
    answered = None
    while answered != len(arrivals) or not answered:  # until all has been quiet for a while
        answered = len(arrivals)
        await asyncio.sleep(0.5)
    receiving.cancel()

    latest = [
        (update["game_id"], update.get("causes", [update])[0]["observed_at"], arrived)
        for arrived, update in ((arrived, orjson.loads(body)) for arrived, body in arrivals)
    ]
    # Events that were handled together are answered by the update for the newest of them.
    order = {name: place for place, name in enumerate(sent_at)}
    return [
        1000
        * (
            min(
                at
                for game, seen, at in latest
                if game == name[0] and order[game, seen] >= order[name]
            )
            - sent
        )
        for name, sent in sent_at.items()
    ]


async def compare(url: str, label: str, events: list) -> None:
    client = redis.asyncio.from_url(url, protocol=2, socket_timeout=None)
    floor, product = [], []
    for start in range(0, ROUNDS * RATE_PER_S, RATE_PER_S):
        payloads = [encode(event) for event in events[start : start + RATE_PER_S]]
        echoed = await timed(client, "floor.in", "floor.out", payloads)
        served = await timed(client, events[0].topic, keys.UPDATES, payloads)
        if start:  # the first round warms both up
            floor += echoed
            product += served
    for name, times_ms in (("floor", floor), (label, product)):
        p99_ms = statistics.quantiles(times_ms, n=100)[98]
        print(f"{name:>14}: median {statistics.median(times_ms):5.2f} ms, p99 {p99_ms:5.2f} ms")
    print(f"{'':>14}  {statistics.median(product) / statistics.median(floor):.1f} times the floor")
    await client.aclose()


def main() -> None:
    day = simulated()
    weather = changing_weather(day)
    with whole_stack() as (up, url):
        send(redis.from_url(url), morning(day))
        up.board(lambda board: len(board["games"]) == 15)
        code = f"import uvloop, benchmarks.latency as b; uvloop.run(b.echo({url!r}))"
        with subprocess.Popen([sys.executable, "-c", code]) as echoing:
            try:
                time.sleep(4)
                uvloop.run(
                    compare(url, "weather", [next(weather) for _ in range(ROUNDS * RATE_PER_S)])
                )
                uvloop.run(
                    compare(url, "batted ball", [e for e in day if e.type == "balls.batted"])
                )
            finally:
                echoing.kill()
