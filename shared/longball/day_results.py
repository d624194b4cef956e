"""Setting what happened beside the forecast, which itself never changes after first pitch."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from longball.documents.boards import DayBoard, GameBoard
from longball.documents.contacts import GameContacts
from longball.documents.hitters import HitterRow
from longball.documents.results import DayResults, GameResult, HitterResult, Score, Tally

LONG_SHOT: Final = 0.10
_LISTED: Final = 10


def game_result(balls: GameContacts | None) -> GameResult:
    """From a game's balls in play. A ball from a later inning shows that a score is out of date."""
    contacts = balls["contacts"] if balls else []
    told = balls.get("score") if balls else None
    score: Score = told or {"away": None, "home": None, "inning": None, "half": None}
    inning = contacts[-1]["inning"] if contacts else None
    if inning and (not told or inning > (told["inning"] or inning)):
        half: Final = "bottom" if contacts[-1]["side"] == "home" else "top"
        score = {"away": None, "home": None, "inning": inning, "half": half}
    return {
        "score": score,
        "balls_in_play": len(contacts),
        "home_runs": [
            {
                "at_bat_number": ball["at_bat_number"],
                "batter_id": ball["batter_id"],
                "name": ball["batter_name"],
                "side": ball["side"],
                "inning": ball["inning"],
                "distance_ft": ball["distance_ft"],
            }
            for ball in contacts
            if ball["outcome"] == "home_run"
        ],
    }


def with_result(board: GameBoard, balls: GameContacts | None) -> GameBoard:
    """The board with its `result` and each hitter's `home_runs`, both null before first pitch.

    News of a ball can outrun that of the first pitch, and is then in the `result` alone.
    """
    result = game_result(balls) if balls or board["frozen"] else None
    hit = Counter(
        (each["side"], each["batter_id"]) for each in (result["home_runs"] if result else ())
    )
    hitters: list[HitterRow] = [
        {**row, "home_runs": hit[row["side"], row["batter_id"]] if board["frozen"] else None}
        for row in board["hitters"]
    ]
    return {**board, "result": result, "hitters": hitters}


def day_results(board: DayBoard) -> DayResults:
    """Sum up a board whose games have been through `with_result`."""
    games = [game for game in board["games"] if game["status"] not in ("postponed", "cancelled")]
    counted = {
        game["game_id"]: (game.get("expected_home_runs", 0.0), len(result["home_runs"]))
        for game in games
        if game["status"] == "final" and (result := game.get("result")) and result["balls_in_play"]
    }
    starters = [row for row in board["hitters"] if row["game_id"] in counted and row["probability"]]
    top_ten = board["hitters"][:_LISTED]
    long_shots = [row for row in starters if row["home_runs"] and row["probability"] < LONG_SHOT]
    return {
        "date": board["date"],
        "simulated": board["simulated"],
        "finished": bool(games) and all(game["status"] == "final" for game in games),
        "games": len(games),
        "games_counted": len(counted),
        "home_runs": {
            "expected": round(sum(expected for expected, _ in counted.values()), 4),
            "actual": sum(actual for _, actual in counted.values()),
        },
        "starters_who_homered": _who_homered(starters),
        "top_ten_who_homered": _who_homered([row for row in top_ten if row["game_id"] in counted]),
        "top_ten": [_cut_short(row) for row in top_ten],
        "long_shots": [_cut_short(row) for row in long_shots[::-1][:_LISTED]],
    }


def _who_homered(rows: Sequence[HitterRow]) -> Tally:
    return {
        "expected": round(sum(row["probability"] for row in rows), 4),
        "actual": sum(bool(row["home_runs"]) for row in rows),
    }


def _cut_short(row: HitterRow) -> HitterResult:
    return {
        "game_id": row["game_id"],
        "batter_id": row["batter_id"],
        "name": row["name"],
        "team": row["team"],
        "probability": row["probability"],
        "home_runs": row.get("home_runs"),
    }
