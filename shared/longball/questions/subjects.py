"""Which game, and which of its hitters, a question is about."""

from typing import NamedTuple

from longball.day_board import narrowed
from longball.documents.boards import DayBoard, Game
from longball.errors import LongballError
from longball.names import only_match, team_named
from longball.vocabulary import Side


class Subject(NamedTuple):
    game: Game
    side: Side | None
    """The hitter's or the team's, if one was named."""
    batter_id: int | None
    notes: list[str]


def subject_of(
    board: DayBoard,
    player: str | int | None = None,
    team: str | int | None = None,
    game: str | int | None = None,
) -> Subject:
    """In a doubleheader it is the first game that has yet to start, unless `game` says which."""
    if player is None and team is None and game is None:
        raise LongballError("Name a hitter, a team or a game.")
    board, batter_id = narrowed(board, team, game), None
    sides: dict[str, Side | None] = {each["game_id"]: None for each in board["games"]}
    if player is not None:
        names = {row["batter_id"]: row["name"] for row in board["hitters"]}
        batter_id = only_match(player, names, f"hitter on the board of {board['date']}")
        rows = [row for row in board["hitters"] if row["batter_id"] == batter_id]
        sides = {row["game_id"]: row["side"] for row in rows}
    elif team is not None:
        named = team_named(team)
        if not board["games"]:
            raise LongballError(f"The {named.name} have no such game on {board['date']}.")
        for each in board["games"]:
            sides[each["game_id"]] = "home" if each["home"]["team_id"] == named.team_id else "away"
    if not (games := [each for each in board["games"] if each["game_id"] in sides]):
        raise LongballError(f"There are no games on {board['date']}.")
    chosen = min(games, key=lambda each: each["frozen"])
    notes = [
        f"This is game {chosen['game_id']}. The doubleheader's other game is {each['game_id']}."
        for each in games
        if each is not chosen
    ]
    return Subject(chosen, sides[chosen["game_id"]], batter_id, notes)
