"""How fast one consumer drains a backlog on the embedded bus, beside a plain consumer.

The plain one takes each event in turn, recomputes its game with the same models, and writes each
hitter, in one pipeline. It keeps its facts in memory alone, which flatters it.
"""

import itertools
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import orjson
import redis
import uvloop

from benchmarks.live_stack import changing_weather, drain, morning, send, simulated
from longball.events.codec import decode
from longball.events.log import FactLog
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball_services.environment import service as environment
from longball_services.lineups import service as lineups
from longball_services.xwoba import service as xwoba
from tests.stack.servers import RedisServer

BACKLOG = 20_000
PLAIN_BACKLOG = 2000


def plain_consumer(client: redis.Redis, known: list) -> float:
    logs, ratings = defaultdict(FactLog), bundled_ratings()
    for event in known:
        logs[event.game_id].add(event)
    client.xgroup_create("longball.weather", "plain", id="0")
    began = time.perf_counter()
    ((_, entries),) = client.xreadgroup("plain", "one", {"longball.weather": ">"}, PLAIN_BACKLOG)
    for position, fields in entries:
        event = decode(fields[b"event"])
        logs[event.game_id].add(event)
        pipeline = client.pipeline(transaction=False)
        for hitter in game_board(logs[event.game_id].facts(), ratings)["hitters"]:
            pipeline.set(f"plain:{event.game_id}:{hitter['batter_id']}", orjson.dumps(hitter))
        pipeline.xack("longball.weather", "plain", position).execute()
    return len(entries) / (time.perf_counter() - began)


def main() -> None:
    day = simulated()
    with tempfile.TemporaryDirectory() as scratch, RedisServer(Path(scratch)) as server:
        client = redis.from_url(server.url, protocol=2)
        send(client, morning(day))
        uvloop.run(drain(server.url, "lineups", lineups, ["longball.games", "longball.lineups"]))
        send(client, list(itertools.islice(changing_weather(day), BACKLOG)))
        rate = BACKLOG / uvloop.run(
            drain(server.url, "environment", environment, ["longball.weather"])
        )
        plain_rate = plain_consumer(client, morning(day))
        print(f"One day's games, {BACKLOG:,} weather events")
        print(
            f"  environment {rate:7,.0f} events/s; plain {plain_rate:,.0f}; "
            f"{rate / plain_rate:.1f} times"
        )

        # The other extreme: so many games that each has only a few events to share one commit.
        client.flushall()
        fortnight = [event for days_on in range(1, 15) for event in simulated(days_on)]
        send(client, fortnight)
        print(f"A fortnight's 210 games from nothing, {len(fortnight):,} events")
        for name, service, kinds in (
            ("lineups", lineups, ("games", "lineups")),
            ("environment", environment, ("weather", "roof", "balls")),
            ("xwoba", xwoba, ("balls", "games", "weather", "roof")),
        ):
            topics = [f"longball.{kind}" for kind in kinds]
            count = sum(event.topic in topics for event in fortnight)
            seconds = uvloop.run(drain(server.url, name, service, topics))
            print(f"  {name:11} {count / seconds:7,.0f} events/s ({count:,} in {seconds:.1f} s)")
