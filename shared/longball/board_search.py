"""The dashboard's filters, for a download that holds the same hitters as the page."""

from typing import Final, Literal, TypeVar, cast

from longball.documents.boards import DayBoard
from longball.documents.hitters import HitterRow, LineupStatus
from longball.names import plain

StatusChoice = LineupStatus | Literal["starting"]
_STARTING: Final = ("confirmed", "projected")
_Board = TypeVar("_Board", bound=DayBoard)


def searched(
    board: _Board, text: str = "", status: StatusChoice | None = None, upcoming: bool = False
) -> _Board:
    """Each word of `text` must be in a hitter's name, his team's or the opposing starter's."""
    games, sought = {game["game_id"]: game for game in board["games"]}, plain(text).split()
    statuses = _STARTING if status == "starting" else (status,)

    def is_wanted(row: HitterRow) -> bool:
        game = games[row["game_id"]]
        names = (row["name"], row["team"], game[row["side"]]["name"], row["opposing_starter"] or "")
        return (
            (status is None or row["lineup_status"] in statuses)
            and not (upcoming and game["frozen"])
            and all(word in plain(" ".join(names)) for word in sought)
        )

    return cast(_Board, {**board, "hitters": list(filter(is_wanted, board["hitters"]))})
