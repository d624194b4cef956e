"""A ledger of made-up games, each with a board that was published in time."""

import random

from longball.events.models import GameCompleted, GameScheduled
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings
from longball.record.store import Ledger
from longball.simulation.day import simulated_day
from longball.vocabulary import SIDES
from tests.stack.offline import logs_by_game


def grade_days(ledger_dir, days):
    ledger, ratings, rng = Ledger(ledger_dir), bundled_ratings(), random.Random(1)
    games = [
        event.model_copy(update={"simulated": False})
        for day in days
        for event in simulated_day(ratings, day)
        if isinstance(event, GameScheduled)
    ]
    for game, log in zip(games, logs_by_game(games).values(), strict=True):
        board = game_board(log.facts(), ratings)
        ledger.add_board(board | {"revision": 1, "updated_at": game.observed_at.isoformat()})
        ledger.add_result(_result(game, [row for row in board["hitters"] if row["slot"]], rng))


def _result(game, starters, rng):
    plays = [
        {
            "at_bat_number": number,
            "batter_id": row["batter_id"],
            "pitcher_id": 1,
            "side": row["side"],
            "bats": "R",
            "throws": "R",
            "outcome": "home_run" if rng.random() < row["probability_if_starts"] else "out",
        }
        for number, row in enumerate(starters, 1)
    ]
    sides = {
        side: {
            "team_id": getattr(game, side).team_id,
            "pitcher_id": 1,
            "batter_ids": [row["batter_id"] for row in starters if row["side"] == side],
        }
        for side in SIDES
    }
    heading = game.model_dump(include={"game_id", "official_date", "venue_id"})
    return GameCompleted(**heading, **sides, observed_at=game.starts_at, plate_appearances=plays)
