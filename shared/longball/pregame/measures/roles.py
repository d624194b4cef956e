"""How teams use each hitter: whether he starts, where he bats and plays, and if he stays in."""

from typing import Final

import numpy as np

from longball.pregame.measures.expectation import NewGames
from longball.pregame.measures.measure import Measure, Rated, Subject, Tally
from longball.stats.arrays import Floats


def batting_slot(games: NewGames) -> Tally:
    return Tally(games.appearances["slot"], _started(games))


def starts(games: NewGames) -> Tally:
    return Tally(_started(games), np.ones(len(games.appearances["slot"])))


def turns_taken(games: NewGames) -> Tally:
    """A starter's plate appearances, beside those that came to his place in the order."""
    started = _started(games)
    return Tally(started * games.appearances["pa"], started * games.appearances["slot_pa"])


def starts_at_catcher(games: NewGames) -> Tally:
    return _starts_at(games.appearances["catcher"])


def starts_up_the_middle(games: NewGames) -> Tally:
    return _starts_at(games.appearances["up_the_middle"])


def _started(games: NewGames) -> Floats:
    return (games.appearances["slot"] > 0).astype(np.float64)


def _starts_at(position: Floats) -> Tally:
    return Tally((position == 1) * 1.0, np.isfinite(position) * 1.0)


ROLES: Final = Subject(
    "roles",
    rows=lambda games: (games.appearances["batter_id"], games.appearances["day"]),
    by_player=True,
    measures={
        "slot": Measure(batting_slot, half_life_days=15),
        "started": Measure(starts, half_life_days=60),
        "turns_taken": Measure(turns_taken, half_life_days=70, prior=40),
        "catcher": Measure(starts_at_catcher, half_life_days=200),
        "up_the_middle": Measure(starts_up_the_middle, half_life_days=200),
    },
)


def usual_slot(role: Rated) -> Floats:
    """Where he has batted lately. Someone who has never started goes seventh."""
    return role.mean("slot", 7, 0.01)
