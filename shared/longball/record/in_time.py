"""Which of a game's boards were published before it began.

Events can be backdated and taken back, so this goes by when things were published, which they
cannot change. Until a game is due, its start may be moved, or reported and withdrawn. From when it
is due, or from its first ball or result, nothing that is sent can move the line either way.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from longball.documents.boards import GameBoard
from longball.events.timelines import LATEST


class Play(NamedTuple):
    """What the ledger knows of a game's play besides its boards."""

    day: str
    """The date of its first ball in play or, with none, of its first result."""
    seen_at: datetime = LATEST
    """When the first of those reached Longball."""


class _Day(NamedTuple):
    began: bool
    in_time: list[GameBoard]


def boards_in_time(boards: Sequence[GameBoard], play: Play) -> list[GameBoard]:
    """`boards` are in order of publication. The first day on which the game began is its day."""
    for day in dict.fromkeys(board["date"] for board in boards):
        began, in_time = _follow(boards, day, play.seen_at)
        if began or day == play.day:
            return in_time
    return []


def _follow(boards: Sequence[GameBoard], day: str, seen_at: datetime) -> _Day:
    due_at, first_pitch_at = LATEST, None
    seen_in_play = False
    forecasts: list[GameBoard] = []
    # A start time that was already past when it was first published binds nobody.
    binding = False
    for board in boards:
        published_at = _published_at(board)
        too_late = published_at >= seen_at or (binding and published_at >= due_at)
        today = board["date"] == day
        if today and not too_late:
            due_at = datetime.fromisoformat(board["starts_at"])
        if today and (told := board["first_pitch_at"]):
            if first_pitch_at is None or not too_late:
                first_pitch_at = datetime.fromisoformat(told)
                if published_at >= due_at:  # an early start is believed only if it is news early
                    first_pitch_at = max(first_pitch_at, due_at)
                seen_in_play = board["status"] != "final"
        elif first_pitch_at is None or not too_late:
            first_pitch_at, seen_in_play = None, False
            if today and board["hitters"] and not board["made_late"]:
                forecasts.append(board)
                binding |= published_at < due_at
    # A game that was only ever seen as final may have begun as soon as it was due.
    deadline = min(seen_at, first_pitch_at or LATEST, LATEST if seen_in_play else due_at)
    in_time = [board for board in forecasts if _published_at(board) <= deadline]
    return _Day(first_pitch_at is not None, in_time)


def _published_at(board: GameBoard) -> datetime:
    return datetime.fromisoformat(board["updated_at"])
