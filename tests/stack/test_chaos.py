"""Whatever is killed, cut or corrupted, every board ends right, or the stack says what it lost.

`make chaos` sets LONGBALL_CHAOS_EVENTS for the long version.
"""

import asyncio
import os
import random
import time
from contextlib import suppress

import psutil
import pytest

from longball_services.cli.own_redis import OwnRedis
from longball_services.runtime.bus.base import DEAD_TOPIC, TOPICS, Outgoing
from longball_services.runtime.bus.dead_letters import read_dead_letters
from longball_services.runtime.context import open_context
from longball_services.runtime.outages import through_outages
from longball_services.runtime.privacy import new_secret
from longball_services.runtime.process.ports import free_port
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys
from longball_services.runtime.store.append_only.seals import now_ms, read_spans, sealed_names
from longball_services.runtime.store.losses import read_losses
from tests.stack.chaos_events import jumbled_games
from tests.stack.faults import SteppedClock, cut, flip_a_bit, redis_file, zero_the_end
from tests.stack.fixtures import eventually
from tests.stack.losses import said_lost
from tests.stack.offline import stored_xwobas, unstamped
from tests.stack.processes import start_service

EVENTS = int(os.environ.get("LONGBALL_CHAOS_EVENTS", 1500))
CYCLES = 1 if EVENTS < 10_000 else 3
PATIENCE_S = 90 + EVENTS / 200
CONSUMERS = ("lineups", "environment", "xwoba")
INPUTS = [topic for topic in TOPICS if topic != DEAD_TOPIC]


class Chaos:
    """`up`'s own Redis, the consumers as processes, and a producer that heeds what is said."""

    def __init__(self, context, redis, clock, rng):
        self.context, self.redis, self.clock, self.rng = context, redis, clock, rng
        self.on_kafka = bool(context.settings.kafka)
        names = CONSUMERS * 2 if CYCLES > 1 else (*CONSUMERS, "lineups")
        self.copies = [[name, start_service(name)] for name in names]
        self.sends, self.said, self.kills, self.lost = [], [], 0, 0
        self.start_redis()

    def start_redis(self):
        work = self.redis.run(asyncio.Event()), self.redis.watch(self.context.redis)
        self.tasks = list(map(asyncio.create_task, work))

    async def stop_redis(self):
        self.redis.is_open_to_readers = False
        for task in reversed(self.tasks):
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def ask(self, command, *arguments):
        return await through_outages(lambda: getattr(self.context.redis, command)(*arguments))

    async def send(self, records):
        for start in range(0, len(records), 2000):
            batch, began_ms = records[start : start + 2000], now_ms()
            await self.context.bus.send(batch)
            self.sends.append((began_ms, now_ms(), batch))

    async def is_keeping_up(self):
        """So that a fault finds the consumers at work on what was last sent, not long before."""
        recent = {record.key for record in self.sends[-1][2]}
        await asyncio.sleep(0.1)
        return await self.ask("exists", *(key for each in recent for key in keys.of_game(each)))

    async def kill_a_consumer(self):
        victim = self.copies[self.kills % len(self.copies)]
        self.kills += 1
        victim[1].kill()
        victim[1].wait()
        victim[1] = start_service(victim[0])

    async def kill_redis(self, damage=None):
        held = await self.events_held()
        await self.until_sealed()
        server = psutil.Process((await self.ask("info", "server"))["process_id"])
        assert server.ppid() == os.getpid()
        server.kill()
        await self.stop_redis()
        if damage:
            damage()
        self.start_redis()
        await eventually(lambda: self.redis.is_open_to_readers, PATIENCE_S)
        await self.make_good(held - await self.events_held())

    async def until_sealed(self):
        name = (path := self.last_file()).name
        size, directory = path.stat().st_size, self.redis.directory

        def is_sealed():
            spans = read_spans(directory, name)
            return (spans and spans[-1].end >= size) or not path.exists()

        await eventually(is_sealed, PATIENCE_S)

    async def make_good(self, lost):
        """Hold the stack to its word, and send again only what was sent in the times it names."""
        losses = await read_losses(self.context.redis, self.context.clock.now())
        news = [loss["what"] for loss in losses if loss["what"] not in self.said]
        self.said += news
        self.lost += lost
        assert news or not lost
        assert not (news and self.on_kafka)
        for sentence in news:
            said = said_lost(sentence)
            assert said.at_least == lost, sentence  # exact, since everything had been sealed
            for began_ms, ended_ms, batch in list(self.sends):
                if began_ms <= said.until_ms and said.since_ms <= ended_ms:
                    await self.send(batch)

    async def events_held(self):
        return sum([await self.ask("xlen", topic) for topic in INPUTS])

    async def cut_its_file(self):
        await self.kill_redis(lambda: cut(self.last_file(), self.rng.randrange(1, 2_000_000)))

    async def zero_its_end(self):
        await self.kill_redis(lambda: zero_the_end(self.last_file(), 300_000))

    async def flip_a_late_bit(self):
        await self.kill_redis(lambda: flip_a_bit(self.last_file(), self.rng, 20_000_000))

    async def flip_a_bit_in_its_base(self):
        directory = self.redis.directory
        before = sealed_names(directory)[0]
        await self.ask("bgrewriteaof")
        await eventually(lambda: sealed_names(directory)[0] != before)
        await self.kill_redis(lambda: flip_a_bit(redis_file(directory, 0), self.rng))

    async def empty_redis(self):
        if self.on_kafka:
            await self.ask("flushall")

    async def step_the_clock(self):
        async def is_ahead_by(days):
            seconds, _ = await self.ask("time")
            return round((seconds - time.time()) / 86_400) == days

        for days, lasting_s in ((30, 5 if CYCLES > 1 else 2), (0, 0)):
            self.clock.step_to(days)
            await eventually(lambda days=days: is_ahead_by(days))
            await asyncio.sleep(lasting_s)

    def last_file(self):
        return redis_file(self.redis.directory, -1)

    def faults(self):
        each_cycle = [
            *(self.kill_a_consumer, self.kill_redis, self.cut_its_file, self.step_the_clock),
            *(self.kill_a_consumer, self.zero_its_end, self.flip_a_late_bit),
        ]
        # These two make the consumers start from nothing, so they come while that is quick.
        return [
            each_cycle[0],
            self.empty_redis,
            self.flip_a_bit_in_its_base,
            *(each_cycle * CYCLES)[1:],
        ]


@pytest.fixture
async def chaos(bus_kind, need, tmp_path, monkeypatch):
    redis = OwnRedis(tmp_path / "redis", free_port(), True, new_secret(), bus_kind == "streams")
    clock = SteppedClock(tmp_path, need)
    for name, value in (clock.variables | {"LONGBALL_REDIS_URL": redis.writers_url}).items():
        monkeypatch.setenv(name, value)
    async with open_context("test", Settings()) as context:
        chaos = Chaos(context, redis, clock, random.Random(7))
        try:
            yield chaos
        finally:
            for _, process in chaos.copies:
                process.kill()
                process.wait()
            await chaos.stop_redis()


async def test_every_board_ends_as_computed_offline(bus_kind, chaos):
    began, faults = time.monotonic(), chaos.faults()
    games, records = await asyncio.to_thread(jumbled_games, EVENTS, chaos.rng)
    poison = [
        Outgoing(chaos.rng.choice(INPUTS), "poison", b'{"poison": %d' % number)
        for number in range(len(faults))
    ]
    # On Kafka each new Redis means reading everything again, so the shares start small.
    weights = [(n + 3) ** (CYCLES - 1) for n in range(len(faults))]
    ends = [len(records) * sum(weights[:n]) // sum(weights) for n in range(len(faults) + 1)]
    await chaos.ask("ping")
    for number, fault in enumerate(faults):
        await chaos.send([poison[number], *records[ends[number] : ends[number + 1]]])
        await eventually(chaos.is_keeping_up, PATIENCE_S)
        await fault()
        print(f"{time.monotonic() - began:.0f} s: {ends[number + 1]:,} sent, {fault.__name__}")

    async def stored(game_id):
        board, contacts = await chaos.ask("mget", keys.game(game_id), keys.contacts(game_id))
        return unstamped(board), stored_xwobas(contacts)

    async def has_drained():
        await asyncio.sleep(0.3)
        return not any([await chaos.context.bus.lag(name, INPUTS) for name in CONSUMERS])

    async def has_every_dead_letter():
        letters = (await read_dead_letters(chaos.context.bus)).values()
        return {letter.original() for letter in letters} == {bad.payload for bad in poison}

    if not chaos.on_kafka:  # the test broker's lag is wrong
        await eventually(lambda: through_outages(has_drained), PATIENCE_S)
    for game_id, game in games.items():
        expected = game.board_as(game_id), game.xwobas
        deadline = time.monotonic() + (PATIENCE_S if chaos.on_kafka else 60)
        while (found := await stored(game_id)) != expected and time.monotonic() < deadline:
            await asyncio.sleep(0.3)
        assert found == expected
    await eventually(has_every_dead_letter)
    assert [name for name, process in chaos.copies if process.poll() is not None] == []
    assert chaos.lost or chaos.on_kafka, "no fault cost an event, so the reports went untested"
    print(
        *chaos.said,
        f"{bus_kind}: {len(records):,} deliveries, {len(games):,} games, {len(faults)} faults, "
        f"{chaos.lost:,} events lost, said and sent again, {time.monotonic() - began:.0f} s",
        sep="\n",
    )
