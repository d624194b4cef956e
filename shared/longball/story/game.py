"""One game's story, put together from its board's updates."""

from collections import deque
from typing import Final, NamedTuple, cast

from longball.documents.boards import GameBoard
from longball.documents.hitters import HitterRow, LineupStatus
from longball.documents.revisions import (
    DepartedHitter,
    Difference,
    HitterRevision,
    Move,
    MovedHitter,
)
from longball.documents.updates import BoardUpdate, ChangedHitter
from longball.story.differences import bearing_on, differences
from longball.story.lineups import HitterKey
from longball.story.news import standing_news
from longball.vocabulary import Side

REVISIONS_KEPT: Final = 200


class _Figures(NamedTuple):
    probability: float
    previous_probability: float | None
    lineup_status: LineupStatus = "out"
    slot: int | None = None
    formula_probability: float = 0.0


class GameStory:
    """Give it the updates in order. It can begin at any of them, and bears with a gap."""

    def __init__(self) -> None:
        self._board: GameBoard | None = None
        self._rows: dict[HitterKey, HitterRow] = {}
        self._departed: dict[int, HitterRow] = {}
        self._told: deque[tuple[Move, dict[HitterKey, _Figures]]] = deque(maxlen=REVISIONS_KEPT)

    def add(self, update: BoardUpdate) -> None:
        before = self._board
        if before and before["revision"] + 1 != update["revision"]:
            before, self._rows = None, {}
        changed = {(row["side"], row["batter_id"]): row for row in update["hitters"]}
        if before:
            # A story that began late meets some hitters only now, although they were there.
            unseen = [
                row
                for key, row in changed.items()
                if key not in self._rows and row["previous_probability"] is not None
            ]
            before = {**before, "hitters": [*before["hitters"], *unseen]}
        removed = [self._remove(gone["side"], gone["batter_id"]) for gone in update["removed"]]
        figures = {key: _figures(row) for key, row in changed.items()} | {
            (gone["side"], gone["batter_id"]): _Figures(0.0, gone["previous_probability"])
            for gone in removed
        }
        self._rows |= changed
        self._board = cast(GameBoard, {**update["game"], "hitters": list(self._rows.values())})

        found = differences(before, self._board) if before else []
        hitters = [_cut_short(row) for row in update["hitters"]]
        move = {**update, "hitters": hitters, "removed": removed, "differences": found}
        self._told.append((cast(Move, move), figures))

    def moves(self) -> list[Move]:
        """Oldest first."""
        return [move for move, _ in self._told]

    def news(self) -> list[Difference]:
        """What somebody who saw the board earlier would not expect, oldest first."""
        return standing_news(each for move in self.moves() for each in move["differences"])

    def revisions_of(self, side: Side, batter_id: int) -> list[HitterRevision]:
        return [
            HitterRevision(
                revision=move["revision"],
                published_at=move["published_at"],
                causes=move["causes"],
                differences=bearing_on(move["differences"], side, batter_id),
                probability=his.probability,
                previous_probability=his.previous_probability,
                lineup_status=his.lineup_status,
                slot=his.slot,
                formula_probability=his.formula_probability,
            )
            for move, figures in self._told
            if (his := figures.get((side, batter_id)))
        ]

    def last_row_of(self, batter_id: int) -> HitterRow | None:
        """The row that he had when he left the board, as that of a hitter who is out."""
        if (row := self._departed.get(batter_id)) is None:
            return None
        out = {name: value for name, value in row.items() if name != "previous_probability"}
        out |= {"lineup_status": "out", "slot": None, "home_runs": None}
        out |= dict.fromkeys(out.keys() & {"expected_home_runs", "probability_two_or_more"}, 0.0)
        formula = row["formula"]
        no_chance = [
            {"probability": 0.0, "factors": {**each["factors"], "confirmed_lineup_factor": 0.0}}
            for each in (row, formula)
        ]
        return cast(HitterRow, out | no_chance[0] | {"formula": {**formula, **no_chance[1]}})

    def _remove(self, side: Side, batter_id: int) -> DepartedHitter:
        row = self._rows.pop((side, batter_id), None)
        name, had = (row["name"], row["probability"]) if row else (None, None)
        if row:
            self._departed[batter_id] = row
        return DepartedHitter(side=side, batter_id=batter_id, name=name, previous_probability=had)


def _figures(row: ChangedHitter) -> _Figures:
    previous, formula = row["previous_probability"], row["formula"]["probability"]
    return _Figures(row["probability"], previous, row["lineup_status"], row["slot"], formula)


def _cut_short(row: HitterRow) -> MovedHitter:
    return cast(MovedHitter, {name: row.get(name) for name in MovedHitter.__annotations__})
