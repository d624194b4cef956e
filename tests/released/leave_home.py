"""Fills a home as a user of the released Longball would have, and stops it in mid-morning.

It runs on the released code only, and prints what that code saw as JSON. Every game is made up.
"""

import json
import random
import subprocess
import sys
import tempfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from longball.pregame.model import save_model

from longball.day_board import baseball_day
from longball.events.codec import decode
from longball.history.importing import add_completed_games, import_paths
from longball.history.store import History
from longball.parks import home_venue_id
from longball.pregame.ratings import bundled_ratings
from longball.pregame.training import train
from longball.record.report import track_record
from longball.record.store import Ledger
from longball.teams import TEAMS
from longball.xwoba.release import save_release
from longball.xwoba.training import Trainer
from longball_services.runtime.settings import load_settings
from tests.stack.processes import COMMAND, longball_up
from tests.stack.servers import wait_for
from tests.xwoba.league import savant_season

OPENING_DAY = date(2026, 3, 25)
OUTCOMES = {"out": 45, "strikeout": 22, "single": 15, "walk": 9, "double": 5, "home_run": 4}
SETTINGS, RATINGS, RANDOM = load_settings(), bundled_ratings(), random.Random(1)
TODAY = baseball_day(datetime.now(UTC))


def event(kind, game_id, **fields):
    return {"type": kind, "game_id": game_id, "observed_at": datetime.now(UTC), **fields}


def starters(team_id):
    pitcher_id, batter_ids = RATINGS.rotation(team_id)[0], RATINGS.projected_lineup(team_id)
    return {"team_id": team_id, "pitcher_id": pitcher_id, "batter_ids": batter_ids}


def scheduled(game_id, away_id, home_id):
    away, home = (
        {"team_id": each, "probable_pitcher_id": RATINGS.rotation(each)[0]}
        for each in (away_id, home_id)
    )
    when = {"official_date": TODAY, "starts_at": datetime.now(UTC) + timedelta(hours=3)}
    venue_id = home_venue_id(home_id, TODAY.year)
    return event("game.scheduled", game_id, **when, venue_id=venue_id, away=away, home=home)


def lineup(game_id, side, team_id):
    batter_ids = RATINGS.projected_lineup(team_id)
    return event("lineup.posted", game_id, side=side, status="confirmed", batter_ids=batter_ids)


def completed(game_id, day, away_id, home_id):
    sides = {"away": starters(away_id), "home": starters(home_id)}
    turns = [
        {
            "side": side,
            "batter_id": sides[side]["batter_ids"][turn % 9],
            "pitcher_id": sides[other]["pitcher_id"],
            "outcome": RANDOM.choices(list(OUTCOMES), OUTCOMES.values())[0],
            "inning": 1 + turn // 4,
            "bats": "R",
            "throws": "R",
        }
        for turn in range(36)
        for side, other in (("away", "home"), ("home", "away"))
    ]
    numbered = [turn | {"at_bat_number": number} for number, turn in enumerate(turns, 1)]
    facts = {"official_date": day, "venue_id": home_venue_id(home_id, day.year), **sides}
    return event("game.completed", game_id, **facts, plate_appearances=numbered)


def as_json(document):
    return json.dumps(document, default=lambda moment: moment.isoformat())


def publish(*events):
    lines = "\n".join(map(as_json, events))
    command = [*COMMAND, "events", "publish", "-"]
    subprocess.run(command, input=lines, text=True, check=True, stdout=sys.stderr)


def fill_history_and_train():
    history, team_ids = History(SETTINGS.history_dir), [team.team_id for team in TEAMS]
    games = [
        completed(f"{day}{number:02}", OPENING_DAY + timedelta(day), *team_ids[number::15])
        for day in range(3)
        for number in range(15)
    ]
    add_completed_games(history, [decode(as_json(game).encode()) for game in games])
    for model in train(history, [OPENING_DAY.year + 1]):
        save_model(model, SETTINGS.models_dir / "pregame")

    with tempfile.TemporaryDirectory() as scratch:
        league, files = History(Path(scratch, "history")), Path(scratch, "files")
        files.mkdir()
        for season in (2023, 2024, 2025):
            savant_season(season).write_parquet(files / f"{season}.parquet")
        import_paths(league, [files])
        trainer = Trainer(league, Path(scratch, "cache"), 4)
        release = trainer.release(trainer.fold_of(None))
    save_release(release, SETTINGS.models_dir)
    return release.release_id


def run_a_morning():
    """One game is over and graded, one is under way, and one is waiting for its home lineup."""
    teams = {"over": (147, 111), "playing": (138, 112), "waiting": (114, 136)}
    events = [scheduled(game_id, *pair) for game_id, pair in teams.items()]
    events += [lineup(game_id, "away", away_id) for game_id, (away_id, _) in teams.items()]
    events += [lineup(game_id, "home", teams[game_id][1]) for game_id in ("over", "playing")]
    events.append(event("weather.observed", "waiting", temperature_f=81))
    ledger = Ledger(SETTINGS.ledger_dir)

    def is_ready(game):
        posted = game["game_id"] == "waiting" or game["home"]["lineup_status"] == "confirmed"
        return posted and game["ratings_through"] > str(OPENING_DAY)

    def is_archived(game_id):
        kept = [board for board in ledger.revisions(game_id) if is_ready(board)]
        return kept and kept[-1]["away"]["lineup_status"] == "confirmed"

    with longball_up("--no-feed") as up:
        publish(*events)
        wait_for(lambda: all(map(is_archived, teams)), "the morning's boards", 120)
        batter_id, pitcher_id = starters(138)["batter_ids"][0], starters(112)["pitcher_id"]
        ball = {"at_bat_number": 1, "batter_id": batter_id, "pitcher_id": pitcher_id}
        ball |= {"side": "away", "outcome": "double", "launch_speed_mph": 101}
        ball |= {"launch_angle_deg": 18, "spray_angle_deg": -20}
        publish(
            event("game.status_changed", "over", status="started"),
            event("game.status_changed", "playing", status="started"),
            event("balls.batted", "playing", balls=[ball]),
            completed("over", TODAY, *teams["over"]),
            event("game.status_changed", "over", status="final"),
        )
        wait_for(lambda: track_record(ledger.dir)["games"]["graded"], "a graded game", 120)
        wait_for(lambda: up.get("/api/v1/games/playing/contacts").json()["contacts"], "a ball", 120)
        up.board(lambda board: sum(game["frozen"] for game in board["games"]) == 2, date=TODAY)
        wait_for(lambda: ledger.revisions("over")[-1]["status"] == "final", "the archive")
        wait_for(lambda: ledger.revisions("playing")[-1]["frozen"], "the archive")
        seen = {game_id: up.get(f"/api/v1/games/{game_id}").json() for game_id in teams}
        contacts = up.get("/api/v1/games/playing/contacts").json()
        csv_header = up.get("/api/v1/board.csv", date=TODAY).text.splitlines()[0]
    return {
        "csv_header": csv_header,
        "events": events,
        "next_lineup": lineup("waiting", "home", teams["waiting"][1]),
        "boards": seen,
        "contacts": contacts,
        "revisions": ledger.revisions("over"),
        "track_record": track_record(ledger.dir),
    }


if __name__ == "__main__":
    release_id = fill_history_and_train()
    print(as_json({"xwoba_release_id": release_id, **run_a_morning()}))
