"""Nothing is lost while consumers are killed, Redis restarts and poison arrives.

`make chaos` sets LONGBALL_CHAOS_EVENTS for the long version.
"""

import asyncio
import itertools
import os
import random
import time
from datetime import timedelta

from longball.pregame.ratings import bundled_ratings
from longball.simulation.day import simulated_day
from longball.xwoba.release import load_release
from longball_services.runtime.bus.base import TOPICS, Outgoing
from longball_services.runtime.bus.dead_letters import read_dead_letters
from longball_services.runtime.outages import through_outages
from longball_services.runtime.store import keys
from tests.stack.fixtures import eventually
from tests.stack.offline import (
    expected_board,
    expected_xwobas,
    logs_by_game,
    stored_xwobas,
    unstamped,
)
from tests.stack.processes import start_service

EVENTS = int(os.environ.get("LONGBALL_CHAOS_EVENTS", 1200))
CONSUMERS = ("lineups", "environment", "xwoba")


def jumbled_days(count, rng):
    """`count` distinct events, each a little out of order, and a tenth of them again."""
    ratings = bundled_ratings()
    days = (simulated_day(ratings, ratings.through + timedelta(n)) for n in itertools.count(1))
    events = list(itertools.islice(itertools.chain.from_iterable(days), count))
    places = [(place + rng.gauss(0, 200), event) for place, event in enumerate(events)]
    places += [
        (place + rng.uniform(0, 500), event) for place, event in rng.sample(places, count // 10)
    ]
    return [event for _, event in sorted(places, key=lambda pair: pair[0])]


async def test_every_board_ends_as_computed_offline(bus_kind, redis_server, context):
    rng = random.Random(7)
    events = jumbled_days(EVENTS, rng)
    rounds = max(3, EVENTS // 2500)
    poison = set()
    copies = [[name, start_service(name)] for name in CONSUMERS * 2]
    began = time.monotonic()
    try:
        for number in range(rounds):
            victim = copies[number % len(copies)]
            await eventually(lambda: through_outages(lambda: all_alive(context)), timeout_s=120)
            share = events[number * len(events) // rounds : (number + 1) * len(events) // rounds]
            bad = Outgoing(rng.choice(TOPICS[:-1]), "poison", b'{"poison": %d' % number)
            poison.add(bad.payload)
            mark = await context.redis.xrevrange(keys.UPDATES, count=1)
            await context.bus.send([bad])
            await context.bus.publish(share)
            await eventually(lambda: has_moved(context, mark), timeout_s=120)  # noqa: B023

            victim[1].kill()  # mid-stream: the first of its share is out, and the rest is not
            victim[1].wait()
            victim[1] = start_service(victim[0])
            if number % 3 == 1:
                redis_server.stop()
                redis_server.start()
            if bus_kind != "streams" and number % 9 == 2:
                await through_outages(context.redis.flushall)

        logs, release = logs_by_game(events), load_release()
        waiting = {
            game_id: (expected_board(log), expected_xwobas(log, release))
            for game_id, log in logs.items()
        }

        async def converged():
            for game_id, expected in list(waiting.items()):
                board, contacts = await context.redis.mget(
                    keys.game(game_id), keys.contacts(game_id)
                )
                if (unstamped(board), stored_xwobas(contacts)) != expected:
                    await asyncio.sleep(0.3)
                    return False
                del waiting[game_id]
            letters = await read_dead_letters(context.bus)
            return {letter.original() for letter in letters.values()} == poison

        async def all_facts_stored():
            counts = [await context.redis.llen(keys.facts("board", game_id)) for game_id in logs]
            return sum(counts) == len(
                {event for event in events if event.topic != "longball.balls"}
            )

        await eventually(lambda: through_outages(converged), timeout_s=100 + EVENTS / 50)
        await eventually(all_facts_stored)
        assert [name for name, process in copies if process.poll() is not None] == []
    finally:
        for _, process in copies:
            process.kill()
            process.wait()
    print(
        f"\n{bus_kind}: {len(events):,} deliveries, {len(logs)} games, "
        f"{rounds} kills, {time.monotonic() - began:.0f} s"
    )


async def all_alive(context):
    return await context.redis.exists(*map(keys.alive, CONSUMERS)) == len(CONSUMERS)


async def has_moved(context, mark):
    return await context.redis.xrevrange(keys.UPDATES, count=1) != mark
