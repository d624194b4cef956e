"""What ages out of Redis, and what must not."""

import time
from datetime import UTC, datetime, timedelta

import pytest

from longball.events.codec import encode
from longball_services.runtime import retention
from longball_services.runtime.bus.base import Record
from longball_services.runtime.bus.decoding import decode_records
from longball_services.runtime.store import keys, steady_clock, updates
from longball_services.runtime.store.losses import read_losses
from longball_services.runtime.store.steady_clock import SteadyClock, steady_now
from tests.events.made import CUBS, lineup, scheduled, weather
from tests.stack.test_transaction import board_worker, handle, row, stored_game

DAY_MS = 86_400_000
WEATHER = "longball.weather"


def sweep_on_day(context, day):
    return retention.sweep(context.redis, round(time.time() * 1000) + day * DAY_MS, 14 * DAY_MS)


async def names(context):
    return {key.decode() async for key in context.redis.scan_iter()}


async def test_all_of_a_game_goes_after_the_retention_and_none_of_it_before(context):
    await handle(board_worker(context), scheduled(), weather(-1, game_id="never-scheduled"))
    whole = await names(context)
    assert {await context.redis.ttl(key) for key in whole} == {-1}  # no wall clock can erase it
    await sweep_on_day(context, 13)
    assert await names(context) == whole
    await sweep_on_day(context, 15)
    assert await names(context) == {keys.UPDATES}
    assert await context.redis.xlen(keys.UPDATES) == 0


async def test_a_game_scheduled_twenty_days_ahead_lasts_until_a_retention_after_it(context):
    starts_at = datetime.now(UTC) + timedelta(days=20)
    game = scheduled(starts_at=starts_at, official_date=starts_at.date())
    await handle(board_worker(context), game, lineup(-100))
    for day in (15, 20, 30, 33):
        await sweep_on_day(context, day)
    assert row(await stored_game(context), CUBS[0])["lineup_status"] == "confirmed"
    await sweep_on_day(context, 35)
    assert await stored_game(context) is None


@pytest.mark.parametrize("jump_days", [30, -30])
async def test_a_clock_that_jumps_for_five_seconds_erases_nothing(context, monkeypatch, jump_days):
    await context.bus.publish([weather(0)])
    await handle(board_worker(context), scheduled())
    clock, true_ms = SteadyClock(context.redis), steady_clock.redis_now_ms
    await clock.tick(1)
    whole = await names(context)

    async def jumped_ms(redis):
        return await true_ms(redis) + jump_days * DAY_MS

    for wall_ms in [jumped_ms] * 5 + [true_ms] * 5:
        monkeypatch.setattr(steady_clock, "redis_now_ms", wall_ms)
        for each in (clock, SteadyClock(context.redis)):  # nor does one that starts meanwhile
            await retention.sweep(context.redis, await each.tick(1), 14 * DAY_MS)
    assert await names(context) == whole
    assert [await context.redis.xlen(each) for each in (WEATHER, keys.UPDATES)] == [1, 1]
    assert abs(await steady_now(context.redis) - datetime.now(UTC)) < timedelta(seconds=30)


async def test_the_steady_clock_makes_up_a_day_away_in_an_hour(context):
    await context.redis.set(keys.STEADY_CLOCK, round(time.time() * 1000) - DAY_MS)
    clock = SteadyClock(context.redis)
    assert time.time() * 1000 - await clock.tick(1800) == pytest.approx(DAY_MS / 2, rel=0.01)
    assert time.time() * 1000 - await clock.tick(1810) < 30_000


async def test_an_old_event_is_kept_until_each_of_our_consumers_has_finished_it(context):
    redis = context.redis
    await context.bus.publish([weather(minute) for minute in range(4)])
    for group in ("ledger", "somebody-else"):
        await redis.xgroup_create(WEATHER, group, id="0")
    await sweep_on_day(context, 15)
    assert await redis.xlen(WEATHER) == 4
    ((_, taken),) = await redis.xreadgroup("ledger", "one", {WEATHER: ">"}, count=3)
    await redis.xack(WEATHER, "ledger", taken[0][0], taken[2][0])
    await sweep_on_day(context, 15)
    assert await redis.xlen(WEATHER) == 3
    await redis.xack(WEATHER, "ledger", taken[1][0])
    await sweep_on_day(context, 15)
    assert await redis.xlen(WEATHER) == 2  # the last that it read marks its place


async def test_updates_are_kept_for_a_ledger_that_is_behind_until_that_must_be_said(
    context, monkeypatch
):
    monkeypatch.setattr(updates, "MAX_UPDATES", 3)
    redis = context.redis
    positions = [await redis.xadd(keys.UPDATES, {"update": bytes(5000)}) for _ in range(12)]

    async def left_on_day(day):
        await sweep_on_day(context, day)
        return await redis.xlen(keys.UPDATES)

    await updates.mark_archived(redis, positions[2].decode())
    assert await left_on_day(15) == 10
    assert await read_losses(redis, context.clock.now()) == []
    monkeypatch.setattr(updates, "MAX_UPDATES_FOR_LEDGER", 6)
    assert await left_on_day(0) == 6
    (loss,) = await read_losses(redis, context.clock.now())
    assert "The ledger fell more than 6 updates behind" in loss["what"]
    await updates.mark_archived(redis, positions[-1].decode())
    assert await left_on_day(0) == 3


async def test_games_that_release_one_left_to_expire_are_swept_instead(context):
    redis = context.redis
    await handle(board_worker(context), scheduled())
    await redis.delete(keys.LAST_NEWS)
    await redis.zadd(keys.DATES, {"2026-01-01": 0})  # whose games have expired already
    for key in await names(context) - {keys.UPDATES, keys.DATES}:
        await redis.expire(key, 1000)
    await retention.adopt_expiring_games(redis)
    assert {await redis.ttl(key) for key in await names(context)} == {-1}
    await sweep_on_day(context, 15)
    assert await names(context) == {keys.UPDATES}


async def test_no_event_seems_to_be_from_the_future_while_the_clock_is_set_back(context):
    true_time = datetime.now(UTC) + timedelta(days=30)
    event = weather(0).model_copy(update={"observed_at": true_time})
    records = [Record(WEATHER, "1-0", encode(event), round(time.time() * 1000))]
    await SteadyClock(context.redis).tick(1)
    assert "in the future" in (await decode_records(context.redis, records)).malformed[0][1]
    await context.redis.set(keys.STEADY_CLOCK, round(true_time.timestamp() * 1000))
    assert await decode_records(context.redis, records) == ([(records[0], event)], [])
