"""Grading one game's published boards against its result."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Final, Literal, NamedTuple

from longball.events.models import GameCompleted
from longball.vocabulary import SIDES, Side

Board = dict[str, Any]
State = Literal["pending", "graded", "void"]

_UNCONFIRMED: Final = ("projected", "bench")


class Forecast(NamedTuple):
    """One hitter's row of the board of record. `homered` is None if he did not start: void."""

    side: Side
    batter_id: int
    name: str | None
    team: str
    slot: int | None
    lineup_status: str
    probability_if_starts: float
    formula_probability_if_starts: float
    homered: bool | None


class StartChance(NamedTuple):
    """One hitter's chance of starting, as last published before his side's lineup was."""

    side: Side
    batter_id: int
    chance: float
    formula_chance: float
    started: bool


@dataclass(frozen=True, slots=True)
class Verdict:
    state: State
    void_because: str | None = None
    board: Board | None = None
    """The board of record."""
    forecasts: tuple[Forecast, ...] = ()
    start_chances: tuple[StartChance, ...] = ()


def ungraded(latest: Board) -> Verdict:
    """For a game that has no result."""
    if latest["status"] in ("postponed", "cancelled"):
        return Verdict("void", latest["status"])
    return Verdict("pending")


def grade(boards: Sequence[Board], result: GameCompleted) -> Verdict:
    """Grade the last of `boards`, in order of publication, that came out before first pitch."""
    in_time = _published_in_time(boards, result)
    if not in_time or not in_time[-1]["hitters"]:
        return Verdict("void", "made_late")
    board = in_time[-1]
    for flag in ("simulated", "hindsight"):
        if board[flag]:
            return Verdict("void", flag)

    starters = {(side, each) for side in SIDES for each in getattr(result, side).batter_ids}
    home_runs = {
        (each.side, each.batter_id)
        for each in result.plate_appearances
        if each.outcome == "home_run"
    }
    forecasts = tuple(
        Forecast(
            *(who := (row["side"], row["batter_id"])),
            row["name"],
            row["team"],
            row["slot"],
            row["lineup_status"],
            row["probability_if_starts"],
            row["formula"]["probability_if_starts"],
            who in home_runs if who in starters else None,
        )
        for row in board["hitters"]
    )
    return Verdict("graded", None, board, forecasts, tuple(_start_chances(in_time, starters)))


def _published_in_time(boards: Sequence[Board], result: GameCompleted) -> list[Board]:
    """Judged by the clock, since news of first pitch can itself come late."""
    that_day = [board for board in boards if board["date"] == result.official_date.isoformat()]
    if not that_day:
        return []
    first_pitches = [board["first_pitch_at"] for board in that_day if board["frozen"]]
    deadline = min(map(datetime.fromisoformat, first_pitches or [that_day[-1]["starts_at"]]))
    return [
        board
        for board in that_day
        if not (board["frozen"] or board["made_late"])
        and datetime.fromisoformat(board["updated_at"]) <= deadline
    ]


def _start_chances(boards: list[Board], starters: set[tuple[Side, int]]) -> Iterator[StartChance]:
    """Once a lineup is confirmed every chance is 0 or 1, and grading those would flatter."""
    for side in SIDES:
        open_boards = (
            board
            for board in reversed(boards)
            if board[side]["lineup_status"] != "confirmed" and not board["hindsight"]
        )
        for row in next(open_boards, {"hitters": []})["hitters"]:
            if row["side"] == side and row["lineup_status"] in _UNCONFIRMED:
                yield StartChance(
                    side,
                    row["batter_id"],
                    row["factors"]["confirmed_lineup_factor"],
                    row["formula"]["factors"]["confirmed_lineup_factor"],
                    (side, row["batter_id"]) in starters,
                )
