"""An empty home taken through an operator's whole job, with real files, processes and Kafka."""

import json
import time
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path

import polars as pl
import pytest

from longball.teams import TEAMS
from tests.feeds.made_game import MadeGame
from tests.feeds.revealed_game import SIDES, RevealedGame
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for

HOUR = timedelta(hours=1)
SAVANT_DAY = date(2025, 7, 24)


class StackClock:
    """Sets the time for the processes that are given `variables`."""

    def __init__(self, path):
        self._path = path
        self.variables = {
            "PYTHONPATH": str(Path(__file__).with_name("other_time")),
            "LONGBALL_TEST_CLOCK": str(path),
        }
        self.set(datetime.now(UTC))

    def set(self, moment):
        draft = self._path.with_suffix(".new")
        draft.write_text(str(moment.timestamp() - time.time()))
        draft.replace(self._path)

    def at(self, moment, check, what):
        """Jump to `moment`, and then hurry through up to three minutes until `check` passes."""
        offset_s = moment.timestamp() - time.time()
        hurried_s = iter(range(0, 180, 3))

        def hurried():
            if (more_s := next(hurried_s, None)) is not None:
                self.set(datetime.fromtimestamp(time.time() + offset_s + more_s, UTC))
            return check()

        return wait_for(hurried, what, timeout_s=120)


@pytest.fixture
def sources(server, real_data, monkeypatch):
    for service in ("MLB", "SAVANT", "RETROSHEET", "REGISTER", "WEATHER"):
        monkeypatch.setenv(f"LONGBALL_{service}_URL", server.url)
    server.bodies["/events/2025eve.zip"] = (real_data / "retrosheet/2025eve.zip").read_bytes()
    for path in (real_data / "register").glob("people-*.csv"):
        server.bodies[f"/data/{path.name}"] = path.read_bytes()
    # The whole register has a person who was born on the 0th, and this cut of it does not.
    people = pl.read_csv(server.bodies["/data/people-0.csv"], infer_schema=False)
    odd = pl.DataFrame({"key_mlbam": "990002", "birth_year": "1988", "birth_day": "0"})
    server.bodies["/data/people-0.csv"] = (
        pl.concat([people, odd], how="diagonal").write_csv().encode()
    )

    export = real_data / f"statcast/exports/savant_{SAVANT_DAY}_118col.csv"
    server.bodies["/statcast_search/csv"] = export.read_bytes()
    team_ids = {team.abbreviation: team.team_id for team in TEAMS}
    evening = datetime.fromisoformat(f"{SAVANT_DAY}T23:00Z")
    games = pl.read_csv(export, infer_schema_length=None)["game_pk", "away_team", "home_team"]
    for game_pk, away, home in games.unique().rows():
        game = MadeGame(game_pk, SAVANT_DAY, evening, evening, team_ids[away], team_ids[home])
        server.add(game).change(evening, "F")
    return server


@pytest.mark.parametrize("bus_kind", ["tansu"], indirect=True)
def test_from_an_empty_home_to_the_next_days_ratings(
    bus_kind, sources, real_data, longball, tmp_path
):
    clock = StackClock(tmp_path / "clock")
    sync = partial(longball, "data", "sync", env=clock.variables)
    sync("--seasons", 2025)
    synced = sync("--from", SAVANT_DAY, "--to", SAVANT_DAY, "--format", "json")
    (season,) = json.loads(synced.stdout)
    assert (season["games"], season["home_runs"]) == (2430, 5650)
    assert season["measured_balls"] > 200
    assert "without an MLB id" not in synced.stderr

    game, next_game = (sources.add(RevealedGame(real_data, pk)) for pk in (823163, 823243))
    morning = game.starts_at - 9 * HOUR
    lineups = {side: game.nine(side) for side in SIDES}
    scratched, called_up = game.bench("home")[:2]
    game.before(morning, not_yet_called_up=called_up)
    next_game.before(morning)
    clock.set(morning)

    with longball_up("--live", env=clock.variables) as up:

        def shows(moment, what, check, path=game.game_pk):
            def look():
                reply = up.get(f"/api/v1/games/{path}")
                return reply.is_success and check(reply.json()) and reply.json()

            return clock.at(moment, look, what)

        def statuses(board):
            return {row["batter_id"]: row["lineup_status"] for row in board["hitters"]}

        def settled(board):
            return board["weather"]["humidity_pct"] and scratched in statuses(board)

        board = shows(
            morning,
            "the morning's board",
            lambda each: settled(each) and called_up not in statuses(each),
        )
        assert (board["ratings_through"][:4], board["hindsight"]) == ("2025", False)

        game.before(moment := morning + HOUR)
        shows(moment, "the roster move", lambda board: called_up in statuses(board))

        first_card = lineups | {"home": [*lineups["home"][:8], scratched]}
        game.before(moment := game.starts_at - 3 * HOUR, first_card)
        shows(moment, "the lineups", lambda board: statuses(board)[scratched] == "confirmed")

        game.before(moment := game.starts_at - HOUR, lineups)
        pregame = shows(
            moment,
            "the scratch",
            lambda board: statuses(board)[scratched] == "out" and board["roof"],
        )
        chances = {row["batter_id"]: row["probability"] for row in pregame["hitters"]}
        assert {batter for batter in chances if chances[batter]} == {
            *lineups["away"],
            *lineups["home"],
        }

        frozen = shows(game.during(1), "first pitch", lambda board: board["frozen"])
        assert not frozen["made_late"]

        def shows_balls(moment, plays):
            hit = [
                play["about"]["atBatIndex"] + 1
                for play in plays
                if "hitData" in play["playEvents"][-1]
            ]

            def all_there(page):
                return [ball["at_bat_number"] for ball in page["contacts"]] == hit

            return shows(moment, "the balls", all_there, f"{game.game_pk}/contacts")["contacts"]

        shows_balls(game.during(30), game.plays[:30])
        balls = shows_balls(last_out := game.after(), game.plays)
        home_runs = [ball for ball in balls if ball["outcome"] == "home_run"]
        assert min(ball["xwoba"] for ball in home_runs) > 0.3
        final = shows(last_out + HOUR, "the final", lambda board: board["status"] == "final")
        assert {row["batter_id"]: row["probability"] for row in final["hitters"]} == chances

        def graded():
            record = up.get("/api/v1/track-record").json()
            return record["games"]["graded"] and record

        record = clock.at(last_out + 2 * HOUR, graded, "the grade")
        homered = {ball["batter_id"] for ball in home_runs if chances[ball["batter_id"]]}
        assert (record["hitters"]["graded"], record["hitters"]["homered"]) == (18, len(homered))

        rated = shows(
            morning + 22 * HOUR,
            "the next day's ratings",
            lambda board: board["ratings_through"] == "2026-03-26",
            next_game.game_pk,
        )
        assert (rated["hindsight"], rated["frozen"]) == (False, False)
        assert "Traceback" not in up.log()

    assert f"{len(homered)} of 18" in longball("track-record").stdout
    seasons = json.loads(longball("data", "status", "--format", "json").stdout)
    assert [(each["season"], each["games"]) for each in seasons] == [(2025, 2430), (2026, 1)]
