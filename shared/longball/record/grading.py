"""Grading one game's boards against its result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final, Literal, NamedTuple

from longball.documents.boards import GameBoard
from longball.documents.hitters import HitterRow
from longball.events.models import GameCompleted
from longball.pregame.forecasters import column_name, forecasts_in
from longball.vocabulary import SIDES, Side

State = Literal["pending", "graded", "void"]
Cells = dict[str, str | float | None]
"""One row of a table of grades, whose columns depend on the models that the board had."""

_UNCONFIRMED: Final = ("projected", "bench")


class Verdict(NamedTuple):
    state: State
    void_because: str | None = None
    board: GameBoard | None = None
    """The board of record."""
    forecasts: Sequence[Cells] = ()
    """Every row of that board. The outcomes of a hitter who did not start are None."""
    start_chances: Sequence[Cells] = ()
    """Each hitter's chance of starting, as last published before his side's lineup was."""


def ungraded(latest: GameBoard, saw_play: bool) -> Verdict:
    """For a game that has no result."""
    if latest["status"] in ("postponed", "cancelled"):
        return Verdict("void", "abandoned" if saw_play else latest["status"])
    return Verdict("pending")


def grade(in_time: Sequence[GameBoard], first: GameCompleted, latest: GameCompleted) -> Verdict:
    """Grade the last board, against the game's result both as first sent and as it now stands."""
    if not in_time:
        return Verdict("void", "made_late")
    board = in_time[-1]
    if board["simulated"] or board["hindsight"]:
        return Verdict("void", "simulated" if board["simulated"] else "hindsight")
    outcomes = {"": home_runs_by_starter(latest), "first_": home_runs_by_starter(first)}
    forecasts, start_chances = [], []
    for row in board["hitters"]:
        cells = _forecast_cells(row)
        for version, home_runs in outcomes.items():
            count = home_runs.get((row["side"], row["batter_id"]))
            cells[f"{version}homered"] = None if count is None else count > 0
            cells[f"{version}home_runs"] = count
        forecasts.append(cells)
    for row in _unconfirmed_rows(in_time):
        cells = {"side": row["side"], "batter_id": row["batter_id"]}
        for model, forecast in forecasts_in(row).items():
            cells[column_name(model, "chance")] = forecast["factors"]["confirmed_lineup_factor"]
        for version, home_runs in outcomes.items():
            cells[f"{version}started"] = (row["side"], row["batter_id"]) in home_runs
        start_chances.append(cells)
    return Verdict("graded", None, board, forecasts, start_chances)


def home_runs_by_starter(result: GameCompleted) -> dict[tuple[Side, int], int]:
    turns = {turn.at_bat_number: turn for turn in result.plate_appearances}.values()
    counts = Counter((turn.side, turn.batter_id) for turn in turns if turn.outcome == "home_run")
    return {
        (side, batter_id): counts[side, batter_id]
        for side in SIDES
        for batter_id in getattr(result, side).batter_ids
    }


def _forecast_cells(row: HitterRow) -> Cells:
    cells: Cells = {
        "side": row["side"],
        "batter_id": row["batter_id"],
        "name": row["name"],
        "team": row["team"],
        "slot": row["slot"],
        "lineup_status": row["lineup_status"],
    }
    for model, forecast in forecasts_in(row).items():
        cells[column_name(model, "probability_if_starts")] = forecast["probability_if_starts"]
    # Only starters are graded, so his chance of starting is taken out of these again.
    if (chance := row["factors"]["confirmed_lineup_factor"]) and "expected_home_runs" in row:
        cells["expected_home_runs_if_starts"] = row["expected_home_runs"] / chance
        cells["probability_two_or_more_if_starts"] = row["probability_two_or_more"] / chance
    return cells


def _unconfirmed_rows(boards: Sequence[GameBoard]) -> Iterator[HitterRow]:
    """Once a lineup is confirmed every chance is 0 or 1, and grading those would flatter."""
    for side in SIDES:
        for board in reversed(boards):
            if board[side]["lineup_status"] != "confirmed" and not board["hindsight"]:
                rows = (row for row in board["hitters"] if row["side"] == side)
                yield from (row for row in rows if row["lineup_status"] in _UNCONFIRMED)
                break
