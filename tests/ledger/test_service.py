"""The ledger as a service, through lost data and missed days."""

import asyncio
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest

from longball.events.models import GameScheduled
from longball.history.calendar import span
from longball.history.store import History
from longball.pregame.ratings import Ratings
from longball.record import database, saved_ratings
from longball.record.database import LedgerDamagedError
from longball.record.report import track_record
from longball.record.store import Ledger
from longball.xwoba.calibration.isotonic import ScalarMap
from longball.xwoba.calibration.season_map import SeasonMap
from longball.xwoba.season_state import SeasonState
from longball_services.feeds.sync.dates import catch_up
from longball_services.ledger import service as ledger
from longball_services.runtime.bus.dead_letters import read_dead_letters
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.losses import read_losses
from longball_services.runtime.store.snapshots import read_catalog
from tests.events.made import taken_back
from tests.feeds.live_stack import confirmed, live_stack, with_status
from tests.feeds.made_game import MadeGame, hitter
from tests.history.made import slate
from tests.ledger.published import START, at
from tests.ledger.test_damage import HARM, edit

DAY = date(2026, 4, 10)
OPENING = datetime(2027, 3, 25, 18, tzinfo=UTC)


@pytest.fixture
async def stack(context, server, monkeypatch):
    async with live_stack(context, server, monkeypatch, at(-240)) as running:
        yield running


@pytest.fixture
def game(server):
    game = server.add(MadeGame(1, DAY, START, at(-600)))
    game.post_lineups(at(-240))
    return game


def catalog(stack, through=None):
    async def check():
        _, snapshots = await read_catalog(stack.context.redis)
        return snapshots and (not through or max(snapshots).through == through) and snapshots

    return check


def record():
    return track_record(Settings().ledger_dir)


async def test_a_missed_season_is_caught_up_rated_and_graded_despite_failures(stack, game, server):
    await stack.start("feeds")
    await stack.shows(at(-240), game, confirmed)
    await stack.stop("feeds")
    game.play(at(1), [hitter(112, 4)])
    game.change(at(170), "F")

    lost = server.add(MadeGame(2, date(2026, 4, 1), at(-9 * 1440), at(-10 * 1440)))
    lost.change(at(-8 * 1440), "F")
    server.bodies[lost.path] = None
    opener = server.add(MadeGame(3, date(2027, 3, 25), OPENING, OPENING))
    opener.post_lineups(OPENING)
    opener.finish(OPENING + timedelta(hours=3))

    stack.clock.set(OPENING + timedelta(days=1))
    server.outage = "500"
    download = partial(catch_up, Settings(), sleep=lambda _: asyncio.sleep(0))
    asked = server.count("/v1/schedule")
    await stack.start("ledger", partial(ledger.run, catch_up=download))
    await stack.at(stack.clock.now(), lambda: server.count("/v1/schedule") >= asked + 3)
    assert max(await catalog(stack)()).through == date(2025, 11, 1)

    server.outage = None
    await stack.at(stack.clock.now() + timedelta(minutes=31), catalog(stack, through=opener.day))
    await stack.at(stack.clock.now(), lambda: not record()["empty"])
    assert record()["hitters"] == {"graded": 18, "homered": 1, "void": 6}
    history = History(Settings().history_dir)
    owed = set(span(date(2025, 11, 2), opener.day))
    await stack.at(stack.clock.now(), lambda: history.complete_dates() >= owed)
    assert history.missing_games().rows() == [(lost.day, "2")]


async def test_with_no_feed_an_operators_own_results_move_the_ratings_on(stack, context):
    day = date(2027, 3, 25)
    *early, late = (game.completed() for game in slate(day, 11))
    scheduled = GameScheduled(**late.model_dump(exclude={"type", "starts_at"}), starts_at=OPENING)
    stack.clock.set(OPENING)
    await stack.start("ledger", ledger.run)
    await context.bus.publish([scheduled, *early])
    history = History(Settings().history_dir)
    await stack.at(OPENING, lambda: record()["games"]["pending"] and history.seasons())
    await stack.at(OPENING + timedelta(days=1), lambda: history.missing_games().height)
    assert day not in history.complete_dates()

    await context.bus.publish([late])
    await stack.at(stack.clock.now(), lambda: day in history.complete_dates())
    await stack.at(stack.clock.now() + timedelta(minutes=31), catalog(stack, through=day))


async def test_an_emptied_redis_gets_the_same_ratings_and_map_under_the_same_time(
    stack, monkeypatch
):
    season_map = SeasonMap("release", DAY, ScalarMap((0.0, 2.0), (0.0, 1.9)))
    monkeypatch.setattr(saved_ratings, "season_state", lambda *_: SeasonState(None, season_map))
    await stack.start("ledger", ledger.run)
    (snapshot,) = await stack.at(at(-240), catalog(stack))
    published = await stack.context.redis.hgetall(keys.ratings(snapshot.id))
    assert SeasonState.from_bytes(published[b"xwoba_map"]).season_map == season_map

    await stack.context.redis.flushall()
    assert await stack.at(at(-100), catalog(stack)) == [snapshot]
    assert await stack.context.redis.hgetall(keys.ratings(snapshot.id)) == published


async def test_started_in_mid_game_the_game_joins_the_history_but_not_the_record(
    stack, game, server
):
    game.play(at(1))
    stack.clock.set(at(5))
    await stack.start("ledger", ledger.run)
    await stack.start("feeds")
    await stack.shows(at(5), game, with_status("started"))
    game.finish(at(170))
    history = History(Settings().history_dir)
    await stack.shows(at(170), game, with_status("final"))
    await stack.at(at(175), lambda: record()["games"]["void"])
    await stack.at(at(180), history.seasons)
    assert record()["games"] == {
        "graded": 0,
        "pending": 0,
        "void": 1,
        "void_because": {"made_late": 1},
    }
    assert history.plate_appearances().collect().height == 72


async def test_updates_trimmed_while_it_was_stopped_are_bridged(stack, game):
    await stack.start("feeds")
    await stack.shows(at(-240), game, confirmed)
    game.swap(at(-60), "home", hitter(112, 3), hitter(112, 10))
    board = await stack.shows(
        at(-60),
        game,
        lambda b: any(
            row["slot"] == 3 and row["batter_id"] == hitter(112, 10) for row in b["hitters"]
        ),
    )
    await stack.context.redis.xtrim(keys.UPDATES, maxlen=1, approximate=False)
    await stack.start("ledger", ledger.run)
    kept = await stack.at(at(-50), partial(Ledger(Settings().ledger_dir).revisions, "1"))
    assert kept[0]["revision"] >= board["revision"]
    assert len(kept[0]["hitters"]) == 24


async def play_out(stack, game):
    game.play(at(1), [hitter(112, 4)])
    await stack.shows(at(1), game, with_status("started"))
    game.finish(at(170))
    await stack.shows(at(170), game, with_status("final"))


@pytest.mark.parametrize(
    ("bus_kind", "harm"), [("streams", "moved"), ("tansu", "overwritten")], indirect=["bus_kind"]
)
async def test_a_ledger_ruined_while_it_runs_is_restored_and_caught_up(bus_kind, stack, game, harm):
    folder = Settings().ledger_dir
    await stack.start("ledger", ledger.run)
    await stack.at(at(-240), lambda: database.backups(folder))
    await stack.start("feeds")
    await stack.shows(at(-240), game, confirmed)
    await play_out(stack, game)
    await stack.at(at(171), lambda: record()["hitters"]["graded"])
    await stack.at(at(171), lambda: Ledger(folder).revisions("1")[-1]["status"] == "final")
    before = record()

    def is_whole_again():
        with suppress(LedgerDamagedError):
            return record()["losses"] and record() | {"losses": []} == before

    HARM[harm](database.file_in(folder))
    await stack.at(at(172), is_whole_again)
    (loss,) = await stack.at(at(173), partial(read_losses, stack.context.redis, at(173)))
    assert "restored from its backup" in loss["what"]
    assert await read_dead_letters(stack.context.bus) == {}


async def test_a_paused_ledger_misses_nothing_though_the_retention_passes(stack, game):
    redis = stack.context.redis
    await stack.start("ledger", ledger.run)
    await stack.at(at(-240), partial(redis.get, keys.ARCHIVED))
    await stack.stop("ledger")
    await stack.start("feeds")
    await stack.shows(at(-240), game, confirmed)
    await play_out(stack, game)
    await stack.stop("feeds")
    await updates.trim(redis, oldest_ms=2**50)
    await redis.delete(*keys.of_game("1"))
    await stack.start("ledger", ledger.run)
    await stack.at(at(171), lambda: record()["hitters"]["graded"] == 18)
    assert record()["losses"] == []


async def test_a_game_whose_boards_are_all_gone_is_void_and_named(stack, game):
    await stack.start("feeds")
    await stack.shows(at(-240), game, confirmed)
    game.change(at(-20), "D")
    await stack.shows(at(-20), game, with_status("postponed"))
    await stack.stop("feeds")
    await stack.context.redis.xtrim(keys.UPDATES, maxlen=1, approximate=False)
    await stack.context.redis.delete(*keys.of_game("1"))
    await stack.start("ledger", ledger.run)
    (loss,) = await stack.at(at(0), lambda: record()["losses"])
    assert "game 1 on 2026-04-10" in loss
    assert record()["games"]["void_because"] == {"lost": 1}


async def test_ratings_damaged_in_redis_and_in_the_ledger_are_put_right(stack):
    redis = stack.context.redis
    await stack.start("ledger", ledger.run)
    (snapshot,) = await stack.at(at(-240), catalog(stack))
    sound = await redis.hget(keys.ratings(snapshot.id), "ratings")
    await redis.hset(keys.ratings(snapshot.id), "ratings", sound[:-1])
    edit(Ledger(Settings().ledger_dir), "UPDATE ratings SET ratings = ?", sound[:-1])

    async def is_sound():
        return await redis.hget(keys.ratings(snapshot.id), "ratings") == sound

    await stack.at(at(-235), is_sound)


async def test_the_ratings_follow_a_result_that_is_taken_back(stack, context):
    day = date(2027, 3, 25)
    results = [game.completed() for game in slate(day, 10)]
    stack.clock.set(OPENING + timedelta(days=1))
    await stack.start("ledger", ledger.run)
    await context.bus.publish(results)
    history = History(Settings().history_dir)
    await stack.at(stack.clock.now(), lambda: day in history.complete_dates())
    await stack.at(stack.clock.now() + timedelta(minutes=31), catalog(stack, through=day))

    async def newest_ratings_are_the_bundled():
        newest = max(await catalog(stack)())
        stored = await context.redis.hget(keys.ratings(newest.id), "ratings")
        return Ratings.from_bytes(stored).through < day

    await context.bus.publish([taken_back(results[0])])  # nine games no longer open a season
    await stack.at(stack.clock.now() + timedelta(minutes=1), newest_ratings_are_the_bundled)
    assert history.games().collect().height == 9
