"""How far a game has got: whether it was postponed, when it began, and its status."""

from datetime import datetime, timedelta
from typing import Final, NamedTuple, get_args

from longball.events.checks import Checks
from longball.events.models import GameCompleted, GameScheduled, GameStatusChanged
from longball.events.timelines import EARLIEST, LATEST, Timelines, Window
from longball.vocabulary import Status

_STATUSES: Final[tuple[Status, ...]] = get_args(Status)
_INSTANT: Final = timedelta(microseconds=1)


class Progress(NamedTuple):
    status: Status
    postponed_at: datetime
    first_pitch_at: datetime | None
    result: GameCompleted | None


def progress(lines: Timelines, game: GameScheduled, checks: Checks) -> Progress:
    """`game` is the schedule as it now stands, which a result has to agree with."""
    result = checks.result(lines.results, game)
    if result:
        for called_off in ("postponed", "cancelled"):
            if late := lines.statuses[called_off].latest(Window(after=result.observed_at)):
                checks.set_aside(late, f"A game that has a result cannot be {called_off}.")
    until = result.observed_at - _INSTANT if result else LATEST
    postponement = lines.statuses["postponed"].latest(Window(until=until))
    postponed_at = postponement.observed_at if postponement else EARLIEST

    # Each of these shows that the game was under way by then, whether or not it was `started`.
    ends = [
        event.observed_at
        for line in (lines.statuses["suspended"], lines.statuses["final"])
        if (event := line.earliest(postponed_at))
    ]
    if result:
        first_result = checks.first_result(lines.results, game, Window(after=postponed_at))
        ends.append((first_result or result).observed_at)
    first_ball = lines.balls.earliest(postponed_at)
    in_play_by = min([*ends, first_ball.observed_at] if first_ball else ends, default=None)

    if start := _start(lines, postponed_at, in_play_by):
        checks.start(start, game)
        ends.append(start.observed_at)
    first_pitch_at = min(ends, default=None)
    status = "final" if result else _status(lines, under_way=first_pitch_at is not None)
    return Progress(status, postponed_at, first_pitch_at, result)


def _start(
    lines: Timelines, postponed_at: datetime, in_play_by: datetime | None
) -> GameStatusChanged | None:
    """The first `started` that stands. A later `scheduled` undoes one that no play bears out."""
    starts, until = lines.statuses["started"], LATEST
    if in_play_by:
        # Play bears out the last start before it, and not one that was undone before that.
        borne_out = starts.latest(Window(postponed_at, in_play_by))
        until = borne_out.observed_at if borne_out else in_play_by
    undoing = lines.statuses["scheduled"].latest(Window(postponed_at, until))
    return starts.earliest(undoing.observed_at - _INSTANT if undoing else postponed_at)


def _status(lines: Timelines, under_way: bool) -> Status:
    """The latest; at the same instant, the one that comes later in a game's life."""
    latest: Status = "scheduled"
    latest_at = EARLIEST
    for status in _STATUSES:
        line = lines.statuses[status]
        if line and line[-1][0] >= latest_at and not (under_way and status == "scheduled"):
            latest, latest_at = status, line[-1][0]
    return latest
