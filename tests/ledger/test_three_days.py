"""Three days of a season, from MLB's replies to the track record, with nobody at the controls."""

import asyncio
import csv
import io
import json
import math
from datetime import UTC, date, datetime
from functools import partial

import pytest

from longball.history.store import History
from longball.record.report import track_record
from longball.record.store import Ledger
from longball_services.feeds.sync.dates import catch_up
from longball_services.ledger import service as ledger
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.snapshots import read_catalog
from tests.feeds.live_stack import confirmed, live_stack, row, with_status
from tests.feeds.made_game import MadeGame, hitter, nine, pitcher

STL, CHC, NYY, BOS, CLE, SEA = 138, 112, 147, 111, 114, 136


def at(day, time):
    return datetime.fromisoformat(f"2026-03-{day}T{time}").replace(tzinfo=UTC)


class Season:
    """Moves the games along, and writes down each board as a reader saw it before first pitch."""

    def __init__(self, stack, server):
        self.stack, self.server = stack, server
        self.last_boards, self.projected_boards, self.home_runs = {}, {}, set()

    def schedule(self, game_pk, day, starts_at, away, home, venue_id, number=1):
        announced = at(24, "12:00")
        game = MadeGame(
            game_pk, date(2026, 3, day), starts_at, announced, away, home, venue_id, number
        )
        return self.server.add(game)

    async def morning(self, day, game, through):
        def ready(board):
            return board["ratings_through"] == through and board["weather"]["humidity_pct"]

        assert not (await self.stack.shows(at(day, "12:00"), game, ready))["hindsight"]

    async def post_lineups(self, game, moment):
        def settled(board):  # the forecast can overtake the rosters, which have their own topic
            return board["weather"]["humidity_pct"] and len(board["hitters"]) == 24

        self.projected_boards[game] = await self.stack.shows(moment, game, settled)
        game.post_lineups(moment)
        return await self.stack.shows(moment, game, confirmed)

    async def play(self, game, moment, *home_runs):
        if game not in self.last_boards:
            self.last_boards[game] = await self.stack.game(game)
        self.home_runs |= {(game, batter_id) for batter_id in home_runs}
        game.play(moment, home_runs)
        await self.stack.shows(moment, game, with_status("started"))

    async def finish(self, game, moment):
        game.finish(moment)
        board = await self.stack.shows(moment, game, with_status("final"))
        assert board["hitters"] == self.last_boards[game]["hitters"]
        assert not board["made_late"]


async def play_three_days(season):
    stack = season.stack
    opener = season.schedule(101, 25, at(25, "18:20"), STL, CHC, 17)
    rained_out = season.schedule(102, 25, at(25, "23:00"), NYY, BOS, 3)
    late = season.schedule(103, 25, at(26, "02:10"), CLE, SEA, 680)
    nightcap = season.schedule(104, 26, at(26, "23:00"), NYY, BOS, 3, number=2)
    suspended = season.schedule(105, 26, at(26, "19:00"), STL, CHC, 17)
    after_it = season.schedule(106, 27, at(27, "21:00"), STL, CHC, 17)
    next_day = season.schedule(107, 28, at(28, "18:20"), STL, CHC, 17)
    await stack.start("feeds")

    # A late scratch, whose replacement hits a home run.
    await season.morning(25, opener, "2025-11-01")
    await season.post_lineups(opener, at(25, "15:00"))
    opener.swap(at(25, "18:05"), "home", hitter(CHC, 3), hitter(CHC, 10))
    await stack.shows(
        at(25, "18:05"), opener, lambda b: row(b, hitter(CHC, 3))["lineup_status"] == "out"
    )
    await season.play(opener, at(25, "18:21"), hitter(CHC, 10), hitter(STL, 1))
    await season.post_lineups(rained_out, at(25, "20:00"))
    await season.finish(opener, at(25, "21:00"))

    # A postponement after the lineups were posted, to make a doubleheader of the next day.
    rained_out.reschedule(at(25, "22:30"), date(2026, 3, 26), at(26, "17:00"))
    moved = await stack.shows(
        at(25, "22:30"), rained_out, lambda b: b["date"] == "2026-03-26" and b["hitters"]
    )
    assert moved["home"]["lineup_status"] == "projected"

    # A change of pitcher, in a game that runs past midnight.
    before = await season.post_lineups(late, at(25, "23:00"))
    late.starters["away"] = pitcher(CLE, 2)
    late.change(at(26, "01:30"))
    after = await stack.shows(
        at(26, "01:30"), late, lambda b: b["away"]["starter"]["throws"] == "L"
    )
    assert row(after, hitter(SEA, 4))["probability"] != row(before, hitter(SEA, 4))["probability"]
    await season.play(late, at(26, "02:11"))
    await season.play(late, at(26, "04:30"), hitter(SEA, 4))
    await season.finish(late, at(26, "07:20"))
    assert (await stack.game(late))["date"] == "2026-03-25"

    # The doubleheader, with a suspended game between its halves and a restart of everything.
    await season.morning(26, nightcap, "2026-03-25")
    await season.morning(26, rained_out, "2026-03-25")
    await season.post_lineups(rained_out, at(26, "14:00"))
    await season.post_lineups(suspended, at(26, "16:00"))
    await season.play(rained_out, at(26, "17:01"), hitter(NYY, 2))
    await stack.stop("feeds", "ledger")
    await stack.start("feeds")
    await season.play(suspended, at(26, "19:01"), hitter(CHC, 1))
    await season.finish(rained_out, at(26, "19:50"))
    await start_ledger(stack)
    suspended.suspend(at(26, "20:30"), at(27, "17:00"))
    await stack.shows(at(26, "20:30"), suspended, with_status("suspended"))
    await season.post_lineups(nightcap, at(26, "21:00"))
    await season.play(nightcap, at(26, "23:01"), hitter(BOS, 5))
    await season.finish(nightcap, at(27, "02:00"))

    # The suspended game is finished ahead of the same teams' next.
    await season.morning(27, after_it, "2026-03-26")
    await season.play(suspended, at(27, "17:01"), hitter(STL, 2))
    await season.finish(suspended, at(27, "18:30"))
    await season.post_lineups(after_it, at(27, "19:00"))
    await season.play(after_it, at(27, "21:01"))
    await season.finish(after_it, at(27, "23:50"))
    await season.morning(28, next_day, "2026-03-27")


async def start_ledger(stack):
    download = partial(catch_up, Settings(), sleep=lambda _: asyncio.sleep(0))
    await stack.start("ledger", partial(ledger.run, catch_up=download))


def mean_log_loss(forecasts):
    losses = [-math.log(chance if happened else 1 - chance) for chance, happened in forecasts]
    return sum(losses) / len(losses)


async def test_three_days_end_with_the_record_that_is_worked_out_by_hand(
    context, server, monkeypatch, longball
):
    settings = Settings()
    async with live_stack(context, server, monkeypatch, at(25, "11:00")) as stack:
        season = Season(stack, server)
        await start_ledger(stack)
        await play_three_days(season)
        await stack.at(
            at(28, "13:00"), lambda: track_record(settings.ledger_dir)["games"]["graded"] == 6
        )
        assert not (await stack.source("mlb"))["stale"]
        _, published = await read_catalog(context.redis)
        assert sorted(each.through.day for each in published) == [1, 25, 26, 27]  # one a morning

    record = json.loads(longball("track-record", "--format", "json").stdout)
    assert record["games"] == {"graded": 6, "pending": 1, "void": 0, "void_because": {}}
    assert record["hitters"] == {"graded": 6 * 18, "homered": 7, "void": 6 * 6}
    assert [(day["graded"], day["homered"]) for day in record["days"]] == [
        (36, 3),
        (54, 4),
        (18, 0),
    ]

    starters = [
        (row(board, batter_id), (game, batter_id) in season.home_runs)
        for game, board in season.last_boards.items()
        for lineup in game.lineups.values()
        for batter_id in lineup
    ]
    constant = mean_log_loss([(7 / 108, homered) for _, homered in starters])
    for model, figures_of in (("fitted", dict), ("formula", lambda each: each["formula"])):
        forecasts = [
            (figures_of(each)["probability_if_starts"], homered) for each, homered in starters
        ]
        scores = record["models"][model]
        assert scores["log_loss"] == pytest.approx(mean_log_loss(forecasts))
        assert scores["skill"] == pytest.approx(1 - mean_log_loss(forecasts) / constant)
        assert scores["mean_predicted"] == pytest.approx(
            sum(chance for chance, _ in forecasts) / 108
        )
        assert sum(
            each["count"] * each["observed"] for each in scores["calibration"]
        ) == pytest.approx(7)

    starting = [
        (
            each["factors"]["confirmed_lineup_factor"],
            each["batter_id"] in game.lineups[each["side"]],
        )
        for game, board in season.projected_boards.items()
        for each in board["hitters"]
    ]
    assert (record["starting"]["graded"], record["starting"]["started"]) == (6 * 24, 6 * 18)
    assert record["starting"]["models"]["fitted"]["log_loss"] == pytest.approx(
        mean_log_loss(starting)
    )

    exported = csv.DictReader(io.StringIO(longball("track-record", "--format", "csv").stdout))
    outcomes = {(each["game_id"], int(each["batter_id"])): each["homered"] for each in exported}
    assert (outcomes["101", hitter(CHC, 3)], outcomes["101", hitter(CHC, 10)]) == ("", "1")
    assert (outcomes["102", hitter(NYY, 2)], outcomes["104", hitter(NYY, 2)]) == ("1", "0")
    assert [outcomes["105", each] for each in nine(STL)[:3]] == ["0", "1", "0"]
    assert "Home runs: 7 of 108 starters hit one" in longball("track-record").stdout

    games = History(settings.history_dir).games([2026]).collect().sort("game_id")
    assert list(games["date"].dt.day()) == [25, 26, 25, 26, 26, 27]
    assert list(games["finished_on"].dt.day()) == [25, 26, 25, 26, 27, 27]
    for game in season.last_boards:
        kept = [board["revision"] for board in Ledger(settings.ledger_dir).revisions(game.game_id)]
        assert kept == list(range(1, len(kept) + 1))
