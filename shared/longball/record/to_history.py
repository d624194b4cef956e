"""Keeping the history in step with the ledger's results."""

from collections.abc import Sequence
from pathlib import Path
from typing import Final, Literal, NamedTuple

from longball.documents.boards import GameBoard
from longball.events.models import GameCompleted
from longball.history.importing import add_completed_games, replace_completed_game
from longball.history.store import History
from longball.history.winds import ForecastWind
from longball.record import database, packing

_RESULTS_AT_ONCE: Final = 100


class _Owed(NamedTuple):
    game_id: str
    result_id: int | None
    board_id: int | None
    result: GameCompleted | None
    board: GameBoard | None
    """The game's latest, whose weather is as it was known at first pitch."""


def update_history(ledger_dir: Path, history: History) -> bool:
    """Add the new results. True if any earlier one was corrected or taken back."""
    while new := _owed(ledger_dir, "add"):
        add_completed_games(history, [each.result for each in new if each.result], _winds(new))
        _mark_done(ledger_dir, new)
    corrected = False
    while changed := _owed(ledger_dir, "replace"):
        for each in changed:
            replace_completed_game(history, each.game_id, each.result, _winds([each]))
        _mark_done(ledger_dir, changed)
        corrected = True
    return corrected


def owe_missing_games(ledger_dir: Path, history: History) -> None:
    """A damaged history may have had to give up results that the ledger still holds."""
    held = set(history.games().select("game_id").collect()["game_id"])
    with database.transaction(ledger_dir, write=True) as sql:
        added = sql.execute("SELECT game_id FROM history WHERE result_id AND owed IS NULL")
        lost = [row for row in added if row[0] not in held]
        sql.executemany("UPDATE history SET owed = 'add' WHERE game_id = ?", lost)


def _owed(ledger_dir: Path, owed: Literal["add", "replace"]) -> list[_Owed]:
    with database.transaction(ledger_dir) as sql:
        rows = sql.execute(
            """SELECT history.game_id, result_id, revisions.id, event, board
            FROM history LEFT JOIN results ON results.id = result_id
            LEFT JOIN revisions ON revisions.id = (
                SELECT max(id) FROM revisions WHERE game_id = history.game_id
            ) WHERE owed = ? LIMIT ?""",
            (owed, _RESULTS_AT_ONCE),
        )
        return [
            _Owed(
                game_id,
                result_id,
                board_id,
                packing.result(result) if result else None,
                packing.board(board) if board else None,
            )
            for game_id, result_id, board_id, result, board in rows
        ]


def _winds(games: Sequence[_Owed]) -> list[ForecastWind]:
    winds = []
    for each in games:
        if each.result and each.board:
            weather = each.board["weather"]
            mph, from_deg = weather.get("forecast_wind_mph"), weather.get("forecast_wind_from_deg")
            if mph is not None and from_deg is not None:
                winds.append(ForecastWind(each.game_id, each.result.official_date, mph, from_deg))
    return winds


def _mark_done(ledger_dir: Path, done: Sequence[_Owed]) -> None:
    """A game whose result or board changed meanwhile stays owed."""
    with database.transaction(ledger_dir, write=True) as sql:
        sql.executemany(
            """UPDATE history SET owed = NULL WHERE game_id = ?1 AND result_id IS ?2
            AND (SELECT max(id) FROM revisions WHERE game_id = ?1) IS ?3""",
            (each[:3] for each in done),
        )
