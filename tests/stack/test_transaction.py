"""The facts-and-board transaction, against a real Redis."""

import asyncio
import itertools
from dataclasses import replace
from datetime import date, timedelta

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from longball.events import log
from longball.events.log import FactLog
from longball.pregame.ratings import bundled_ratings
from longball.xwoba.release import load_release
from longball_services.runtime.bus.consuming import RefusedEventsError
from longball_services.runtime.context import open_context
from longball_services.runtime.outages import OUTAGES
from longball_services.runtime.projection.board_view import BoardView
from longball_services.runtime.projection.transaction import Projection
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.boards import current_day, read_board
from longball_services.runtime.store.snapshots import ALWAYS_OUT, Snapshot, choose, publish_snapshot
from longball_services.xwoba.contacts_view import ContactsView
from tests.events.made import (
    CUBS,
    SCRATCHED,
    SEATTLE,
    STAND_IN,
    START,
    ball,
    lineup,
    roof,
    scheduled,
    status,
    weather,
    with_take_backs,
)
from tests.stack.fixtures import eventually, serving
from tests.stack.offline import expected_board, expected_xwobas, stored_xwobas, unstamped

GAME = "900001"


@pytest.fixture(scope="module")
def release():
    return load_release()


def board_worker(context):
    return Projection(context, BoardView(context.redis))


async def handle(worker, *events):
    for event in events:
        await worker.handle([event])


async def published(context):
    found = await updates.read_after(context.redis, updates.BEGINNING, wait_ms=None)
    return [orjson.loads(update.payload) for update in found]


async def stored_game(context, game_id=GAME):
    return orjson.loads(await context.redis.get(keys.game(game_id)) or "null")


def row(game, batter_id):
    return next(each for each in game["hitters"] if each["batter_id"] == batter_id)


@settings(max_examples=60)
@given(with_take_backs(most=14), st.randoms(use_true_random=True))
def test_any_order_repetition_or_interleaving_gives_the_same_board(
    redis_server, release, events, rng
):
    events = [scheduled(), *events]
    deliveries = events + rng.sample(events, len(events) // 2)
    rng.shuffle(deliveries)

    async def deliver():
        async with open_context("test", Settings()) as context:
            await context.redis.flushall()
            boards = [board_worker(context) for _ in range(3)]
            scorers = [Projection(context, ContactsView(context.redis, release)) for _ in range(2)]
            work = []
            for workers in (boards, scorers):
                shares = [deliveries[start :: len(workers)] for start in range(len(workers))]
                work += itertools.starmap(
                    handle, ((w, *s) for w, s in zip(workers, shares, strict=True))
                )
            await asyncio.gather(*work)
            stored = await context.redis.mget(keys.game(GAME), keys.contacts(GAME))
            return *stored, await published(context), await context.redis.zrange(keys.DATES, 0, -1)

    game, contacts, sent, dates = asyncio.run(deliver())
    fact_log = FactLog(events)
    assert unstamped(game) == expected_board(fact_log)
    assert stored_xwobas(contacts) == expected_xwobas(fact_log, release)
    assert dates == [orjson.loads(game)["date"].encode()]

    # A subscriber who applies the updates in order ends with the same hitters.
    followed = {}
    board_updates = [update for update in sent if update["type"] == "board"]
    for update in board_updates:
        for gone in update["removed"]:
            del followed[gone["side"], gone["batter_id"]]
        for hitter in update["hitters"]:
            before = followed.get((hitter["side"], hitter["batter_id"]), {"probability": None})
            assert hitter.pop("previous_probability") == before["probability"]
            followed[hitter["side"], hitter["batter_id"]] = hitter
    assert followed == {(h["side"], h["batter_id"]): h for h in orjson.loads(game)["hitters"]}
    assert [update["revision"] for update in board_updates] == [*range(1, len(board_updates) + 1)]


async def test_a_scratch_updates_two_hitters_and_stands_after_a_redelivery(context):
    await handle(
        board_worker(context), scheduled(), lineup(-100), lineup(-50, SCRATCHED), lineup(-100)
    )
    *_, update = sent = await published(context)
    assert len(sent) == 3
    assert {hitter["batter_id"] for hitter in update["hitters"]} == {CUBS[0], STAND_IN}
    assert update["causes"] == [
        {
            "type": "lineup.posted",
            "observed_at": "2026-06-13T17:30:00Z",
            "side": "home",
            "status": "confirmed",
            "source": "official",
        }
    ]
    game = await stored_game(context)
    assert (row(game, CUBS[0])["lineup_status"], row(game, CUBS[0])["probability"]) == ("out", 0)
    assert (row(game, CUBS[0])["revision"], row(game, CUBS[1])["revision"]) == (3, 2)


async def test_the_channel_carries_what_the_stream_does(context):
    async with context.redis.pubsub() as channel:
        await channel.subscribe(keys.UPDATES)
        await channel.get_message(timeout=5)
        await handle(board_worker(context), scheduled())
        message = await channel.get_message(timeout=5)
    assert [orjson.loads(message["data"])] == await published(context)


async def test_a_hitter_in_a_doubleheader_has_a_row_in_each_game(context):
    second = scheduled(game_id="900002", game_number=2, starts_at=START + timedelta(hours=5))
    await handle(
        board_worker(context),
        scheduled(),
        second,
        lineup(-90),
        lineup(-9, SCRATCHED, game_id="900002"),
    )
    board = await read_board(context.redis, date(2026, 6, 13), START)
    rows = {h["game_id"]: h["lineup_status"] for h in board["hitters"] if h["batter_id"] == CUBS[0]}
    assert rows == {"900001": "confirmed", "900002": "out"}


async def test_weather_counts_under_an_open_roof_and_not_under_a_closed_one(context):
    worker = board_worker(context)

    async def formula_env(*events):
        await handle(worker, *events)
        return row(await stored_game(context), CUBS[0])["formula"]["factors"]["game_env"]

    park_alone = await formula_env(scheduled(venue_id=SEATTLE))
    warm = await formula_env(weather(-90, temperature_f=90), roof(-90, "open"))
    assert warm == pytest.approx(park_alone * 1.06, abs=1e-5)
    assert await formula_env(roof(-30, "closed")) == park_alone


async def test_nothing_after_first_pitch_moves_the_board(context):
    worker = board_worker(context)
    await handle(worker, scheduled(), lineup(-100), status(0, "started"))
    frozen = await stored_game(context)
    await handle(worker, weather(5, temperature_f=99), lineup(6, SCRATCHED))
    assert frozen["frozen"]
    assert await stored_game(context) == frozen


async def test_a_make_up_game_moves_to_its_new_date(context):
    worker = board_worker(context)
    await handle(worker, scheduled(), status(0, "postponed"))
    assert (await stored_game(context))["hitters"] == []
    await handle(worker, scheduled(60, official_date="2026-06-20"), status(60, "scheduled"))
    assert await context.redis.smembers(keys.games_on("2026-06-13")) == set()
    assert await current_day(context.redis, START) == date(2026, 6, 20)
    assert (await read_board(context.redis, None, START))["hitters"]


async def test_games_handled_together_end_as_if_handled_apart(context):
    games = {
        str(number): [
            scheduled(game_id=str(number)),
            weather(-9, temperature_f=40 + number, game_id=str(number)),
        ]
        for number in range(40)
    }
    worker = board_worker(context)
    await worker.handle([events[0] for events in games.values()])
    games["7"].append(lineup(-5, SCRATCHED, game_id="7"))
    await handle(board_worker(context), games["7"][-1])
    await worker.handle([events[1] for events in games.values()])
    for game_id, events in games.items():
        assert unstamped(await stored_game(context, game_id)) == expected_board(FactLog(events))


async def test_a_full_game_refuses_only_the_excess_and_is_not_read_again(context, monkeypatch):
    monkeypatch.setattr(log, "MAX_EVENTS_PER_GAME", 1100)
    worker = board_worker(context)
    flood = [weather(-100, temperature_f=40 + step / 100) for step in range(1200)]
    with pytest.raises(RefusedEventsError):
        await worker.handle([scheduled(), lineup(-100), *flood[:-50]])
    await context.redis.config_resetstat()
    with pytest.raises(RefusedEventsError, match="limit") as refused:
        await worker.handle([*flood[-50:], lineup(-50, SCRATCHED), scheduled(game_id="other")])
    assert [event for event, _ in refused.value.refusals] == flood[-50:]
    assert row(await stored_game(context), CUBS[0])["lineup_status"] == "out"
    assert await stored_game(context, "other")
    calls = await context.redis.info("commandstats")
    assert calls["cmdstat_lrange"]["calls"] == 1  # for the other game, which is new


async def test_a_worker_notices_that_redis_was_emptied_under_it(context):
    worker, other = board_worker(context), board_worker(context)
    await handle(worker, scheduled(), lineup(-100))
    await context.redis.flushall()
    await handle(
        other, weather(-9, temperature_f=91), weather(-8, temperature_f=92), roof(-7, "open")
    )
    await handle(worker, scheduled())
    after = FactLog([scheduled(), weather(-8, temperature_f=92)])
    assert unstamped(await stored_game(context)) == expected_board(after)


async def test_late_weather_rescores_a_game_s_balls_and_untracked_ones_stay_unscored(
    context, release
):
    worker = Projection(context, ContactsView(context.redis, release))
    events = [
        scheduled(),
        status(0, "started"),
        ball(5, launch_speed_mph=98),
        ball(6, 2, launch_speed_mph=None),
    ]
    await handle(worker, *events)
    calm = stored_xwobas(await context.redis.get(keys.contacts(GAME)))
    await handle(worker, weather(30, temperature_f=95, wind_mph=20, wind_direction="out_to_right"))
    windy = stored_xwobas(await context.redis.get(keys.contacts(GAME)))
    assert windy[1] > calm[1] > 0
    assert windy[2] is None
    assert [each["at_bat_number"] for each in (await published(context))[-1]["contacts"]] == [1]


def test_a_game_uses_the_newest_ratings_from_before_its_date_and_first_pitch():
    bundled = Snapshot(date(2025, 9, 28), ALWAYS_OUT)
    morning = Snapshot(date(2026, 6, 12), START - timedelta(hours=8))
    corrected = Snapshot(date(2026, 6, 12), START + timedelta(hours=1))
    next_day = Snapshot(date(2026, 6, 13), START + timedelta(hours=16))
    everything = [next_day, corrected, morning, bundled]
    assert choose(everything, FactLog([scheduled()]).facts()) == corrected
    assert choose(everything, FactLog([scheduled(), status(0, "started")]).facts()) == morning
    assert choose(everything, FactLog([scheduled(official_date="2024-06-15")]).facts()) == bundled


async def test_ratings_that_cannot_be_read_are_an_outage_and_not_the_fault_of_an_event(context):
    await publish_snapshot(context, Snapshot(date(2026, 6, 12), START), b"damaged")
    with pytest.raises(OUTAGES, match="damaged"):
        await board_worker(context).handle([scheduled()])


async def test_new_ratings_recompute_only_games_that_have_not_started(context):
    bundled = bundled_ratings()
    newer = replace(bundled, through=date(2026, 6, 12))
    async with serving("lineups", lambda own: board_worker(own).serve(["longball.games"])):
        await context.bus.publish(
            [scheduled(), scheduled(game_id="begun"), status(0, "started", game_id="begun")]
        )
        await eventually(lambda: context.redis.exists(keys.game("begun")))
        await publish_snapshot(
            context, Snapshot(newer.through, START + timedelta(hours=1)), newer.to_bytes()
        )

        async def moved():
            return (await stored_game(context))["ratings_through"] == "2026-06-12"

        await eventually(moved)
    assert (await stored_game(context, "begun"))["ratings_through"] == str(bundled.through)
    assert (await published(context))[-1]["causes"] == [{"type": "ratings.published"}]
