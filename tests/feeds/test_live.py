"""The live feed, from a server that misbehaves to the board in Redis."""

import asyncio
import json
from datetime import UTC, date, datetime, timedelta

import pytest

from longball.errors import LongballError
from longball_services.feeds.live import has_games_today
from longball_services.runtime.settings import Settings
from longball_services.runtime.store import sources
from tests.feeds import recorded
from tests.feeds.live_stack import FakeClock, confirmed, live_stack, row, with_status
from tests.feeds.loopback import FAULTS
from tests.feeds.made_game import MadeGame, hitter, nine, pitcher
from tests.feeds.recorded import of_type
from tests.stack.fixtures import eventually

DAY = date(2026, 4, 10)
START = datetime(2026, 4, 10, 23, tzinfo=UTC)


def at(minutes):
    return START + timedelta(minutes=minutes)


@pytest.fixture
def game(server):
    return server.add(MadeGame(1, DAY, START, at(-600)))


@pytest.fixture
async def stack(context, server, monkeypatch):
    async with live_stack(context, server, monkeypatch, at(-240)) as running:
        yield running


async def start_with_lineups(stack, game):
    game.post_lineups(at(-240))
    await stack.start("feeds")
    return await stack.shows(
        at(-239), game, lambda b: confirmed(b) and b["weather"]["humidity_pct"]
    )


def failing(stack, name, stale=False):
    async def check():
        source = await stack.source(name)
        return source.get("error") and source["stale"] >= stale and source

    return check


def healthy(stack, name):
    async def check():
        source = await stack.source(name)
        return source and not source["stale"] and source["error"] is None

    return check


async def test_official_weather_outranks_the_forecast_which_still_gives_humidity(
    stack, game, server, monkeypatch
):
    monkeypatch.setenv("LONGBALL_WEATHER_API_KEY", "paid")
    await stack.start("feeds")
    morning = await stack.shows(at(-240), game, lambda board: board["weather"]["wind_mph"])
    assert (morning["weather"]["temperature_f"], morning["weather"]["wind_out_mph"]) == (80, 15)
    await stack.shows(at(-240), game, lambda b: row(b, hitter(112, 1))["name"] == "Player 9011201")
    query = next(query for path, query in server.requests if path == "/v1/forecast")
    assert (round(float(query["latitude"]), 1), query["apikey"]) == (41.9, "paid")

    game.post_lineups(at(-180))
    weather = (await stack.shows(at(-180), game, confirmed))["weather"]
    assert (weather["wind_out_mph"], weather["humidity_pct"]) == (-8, 61)


async def test_a_quiet_game_is_polled_no_faster_than_asked_and_publishes_nothing(
    stack, game, server
):
    game.post_lineups(at(-240))
    game.body = game.body.replace(b'"wait": 10', b'"wait": 30')
    await stack.start("feeds")
    await stack.shows(at(-240), game, lambda b: confirmed(b) and b["weather"]["humidity_pct"])
    published, began = len(await stack.events()), stack.clock.now()
    for second in range(2, 302, 2):
        stack.clock.set(began + timedelta(seconds=second))
        await asyncio.sleep(0.005)
    elapsed_s = (stack.clock.now() - at(-240)).total_seconds()
    assert 1 < server.count(game.path) <= elapsed_s / 30 + 1
    assert server.count("/v1/schedule") <= elapsed_s / 60 + 1
    assert server.count("/v1/forecast") == 1
    assert len(await stack.events()) == published


@pytest.mark.parametrize("fault", FAULTS)
async def test_through_an_outage_the_board_stands_and_says_it_is_stale(
    stack, game, server, monkeypatch, fault
):
    if fault == "timeout":
        monkeypatch.setenv("LONGBALL_FEED_TIMEOUT_S", "1")
    before = await start_with_lineups(stack, game)
    await stack.at(at(-230), healthy(stack, "mlb"))

    server.outage = fault
    game.swap(at(-200), "home", hitter(112, 3), hitter(112, 10))
    await stack.at(at(-200), failing(stack, "mlb"))
    source = await stack.at(at(-190), failing(stack, "mlb", stale=True))
    assert "127.0.0.1" in source["error"]
    assert await stack.game(game) == before
    assert 'longball_source_stale{source="mlb"} 1.0' in await stack.metrics()

    server.outage = None
    after = await stack.shows(at(-180), game, lambda b: row(b, hitter(112, 3))["probability"] == 0)
    assert after["revision"] == before["revision"] + 1
    await stack.at(at(-170), healthy(stack, "mlb"))
    assert 'longball_source_stale{source="mlb"} 0.0' in await stack.metrics()


async def test_a_stale_cached_reply_cannot_undo_a_scratch_even_after_a_restart(stack, game, server):
    await start_with_lineups(stack, game)
    cached = game.body
    game.swap(at(-60), "home", hitter(112, 3), hitter(112, 10))
    scratched = await stack.shows(
        at(-60), game, lambda b: row(b, hitter(112, 3))["probability"] == 0
    )
    published = len(await stack.events())

    server.bodies[game.path] = cached
    await stack.stop("feeds")
    await stack.start("feeds")
    source = await stack.at(at(-50), failing(stack, "mlb"))
    assert "older state" in source["error"]
    assert await stack.game(game) == scratched
    assert len(await stack.events()) == published


async def test_a_reply_from_the_future_does_not_shut_out_those_after_it(stack, game):
    await start_with_lineups(stack, game)
    game.change(at(10**6))
    assert "in the future" in (await stack.at(at(-200), failing(stack, "mlb")))["error"]
    game.swap(at(-60), "home", hitter(112, 3), hitter(112, 10))
    await stack.shows(at(-60), game, lambda board: row(board, hitter(112, 10))["slot"] == 3)


async def test_a_cache_that_is_stuck_is_noticed(stack, game, server):
    await start_with_lineups(stack, game)
    server.bodies[game.path] = game.body
    game.play(at(1))
    assert "behind the schedule" in (await stack.at(at(2), failing(stack, "mlb")))["error"]

    server.bodies[game.path] = game.body
    await stack.at(at(8), healthy(stack, "mlb"))
    assert "stopped moving" in (await stack.at(at(30), failing(stack, "mlb")))["error"]


async def test_one_bad_game_stops_no_other_and_is_still_on_the_board(stack, game, server):
    bad = server.add(MadeGame(2, DAY, START, at(-600), away=147, home=111, venue_id=3))
    server.bodies[bad.path] = b'{"gameData": {}}'
    await start_with_lineups(stack, game)
    from_schedule = await stack.shows(at(-230), bad)
    assert from_schedule["home"]["starter"]["player_id"] == pitcher(111, 1)
    assert (await stack.source("mlb"))["error"].startswith("game 2: ")

    bad.starters["home"] = pitcher(111, 2)
    bad.post_lineups(at(-200))
    del server.bodies[bad.path]
    assert (await stack.shows(at(-200), bad, confirmed))["home"]["starter"]["throws"] == "L"


@pytest.mark.parametrize("feed", ["lagging", "missing"])
async def test_a_rain_out_on_the_schedule_withdraws_the_board_whatever_the_feed_says(
    stack, game, server, feed
):
    await start_with_lineups(stack, game)
    server.bodies[game.path] = game.body if feed == "lagging" else None
    game.reschedule(at(-30), date(2026, 4, 14), at(4 * 1440))
    board = await stack.shows(at(-30), game, with_status("postponed"))
    assert (board["hitters"], board["date"]) == ([], "2026-04-10")

    del server.bodies[game.path]
    make_up = await stack.shows(at(3 * 1440), game, lambda board: board["hitters"])
    assert (make_up["date"], make_up["home"]["lineup_status"]) == ("2026-04-14", "projected")


async def test_a_make_up_on_the_schedule_moves_a_board_whose_feed_lags(stack, game, server):
    await start_with_lineups(stack, game)
    server.bodies[game.path] = game.body
    game.reschedule(at(-30), date(2026, 4, 11), at(1200))
    board = await stack.shows(at(-30), game, lambda b: b["date"] == "2026-04-11" and b["hitters"])
    assert (board["status"], board["home"]["lineup_status"]) == ("scheduled", "projected")

    del server.bodies[game.path]
    game.post_lineups(at(1000))
    await stack.shows(at(1000), game, confirmed)


async def test_a_restart_in_mid_game_keeps_the_board_and_repeats_no_ball(stack, game):
    before = await start_with_lineups(stack, game)
    game.play(at(1), turns=1)
    await stack.shows(at(2), game, with_status("started"))
    await eventually(lambda: _remembers_first_pitch(stack))
    await stack.stop("feeds")
    game.finish(at(170))
    await stack.start("feeds")
    after = await stack.shows(at(171), game, with_status("final"))
    assert after["hitters"] == before["hitters"]
    assert not after["made_late"]
    batted = of_type(await stack.events(), "balls.batted")
    assert [ball.at_bat_number for each in batted for ball in each.balls] == list(range(1, 55))


async def _remembers_first_pitch(stack):
    return b"first_pitch" in await stack.context.redis.get("longball:published:mlb:1")


async def test_a_game_left_unfinished_by_a_long_stop_is_finished(stack, game, server):
    await start_with_lineups(stack, game)
    await stack.stop("feeds")
    game.finish(at(170))
    unseen = server.add(MadeGame(2, DAY + timedelta(days=1), at(1440), at(0)))
    stack.clock.set(at(5 * 1440))
    await stack.start("feeds")
    await stack.shows(at(5 * 1440), game, with_status("final"))
    assert server.count(unseen.path) == 0


async def test_an_emptied_redis_is_told_everything_again(stack, game):
    before = await start_with_lineups(stack, game)
    await stack.context.redis.flushall()
    after = await stack.shows(at(-230), game, confirmed)
    after = await stack.shows(at(-220), game, lambda board: board["weather"]["humidity_pct"])
    assert [row(after, each)["probability"] for each in nine(112)] == [
        row(before, each)["probability"] for each in nine(112)
    ]


async def test_started_in_mid_game_it_makes_a_late_board_from_a_real_feed(
    context, server, monkeypatch, real_data
):
    first_pitch = datetime(2025, 8, 11, 22, 10, tzinfo=UTC)
    listed = server.add(MadeGame(776792, date(2025, 8, 11), first_pitch, first_pitch, 143, 113))
    listed.change(first_pitch, "I")
    server.bodies[listed.path] = recorded.body(real_data, "mlb/feed_states/*776792*")
    now = first_pitch + timedelta(hours=2)
    async with live_stack(context, server, monkeypatch, now) as stack:
        await stack.start("feeds")
        board = await stack.shows(
            now, listed, lambda b: b["frozen"] and b["home"]["lineup_status"] == "confirmed"
        )
    assert board["made_late"]
    assert sum(each["probability"] > 0 for each in board["hitters"]) == 18
    assert (row(board, 656941)["name"], row(board, 656941)["slot"]) == ("Kyle Schwarber", 2)


async def test_a_failing_forecast_is_stale_without_holding_up_mlb(stack, game, server):
    server.faults["/v1/forecast"] = ["429"] * 100
    game.post_lineups(at(-240))
    await stack.start("feeds")
    await stack.shows(at(-240), game, confirmed)
    assert "429" in (await stack.at(at(-230), failing(stack, "weather", stale=True)))["error"]
    assert not (await stack.source("mlb"))["stale"]


async def test_sources_with_nothing_to_be_asked_are_not_stale(stack):
    for name in ("weather", "mysql"):
        await sources.report(stack.context, name, last_ok_at=at(-10_000), stale_after_s=60)
    await stack.start("feeds")
    await stack.at(at(-230), healthy(stack, "weather"))
    assert await stack.source("mysql") == {}


async def test_whether_there_are_games_today(server, game):
    settings = Settings(mlb_url=server.url)
    assert await has_games_today(settings, FakeClock(at(400)))  # past midnight
    assert not await has_games_today(settings, FakeClock(at(1440)))
    server.bodies["/v1/schedule"] = json.dumps(
        {"dates": [{"games": [game.rows[DAY] | {"gameType": "S"}]}]}
    ).encode()
    assert not await has_games_today(settings, FakeClock(START))
    server.outage = "500"
    with pytest.raises(LongballError, match="answered 500"):
        await has_games_today(settings, FakeClock(START))
    assert server.count("/v1/schedule") == 4
