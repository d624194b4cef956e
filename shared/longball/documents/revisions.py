"""How a board came to be what it is: one hitter's revisions, and a day's latest moves."""

from typing import Literal

from longball.documents.base import Document
from longball.documents.boards import Game
from longball.documents.hitters import Explanation, HitterRow, LineupStatus
from longball.documents.updates import Cause, RemovedHitter, UpdateHeading


class HitterRevision(Document):
    """A hitter's figures after an update that changed them."""

    revision: int
    published_at: str
    causes: list[Cause]
    probability: float
    lineup_status: LineupStatus
    slot: int | None
    formula_probability: float


class HitterDetail(Document):
    """A hitter's row, why it is what it is, and how it got there."""

    simulated: bool
    game: Game
    hitter: HitterRow
    explanation: Explanation
    revisions: list[HitterRevision]
    """Oldest first, from among the game's last 200."""


class MovedHitter(Document):
    """A changed row, cut short."""

    batter_id: int
    name: str
    probability: float
    previous_probability: float | None


class Move(UpdateHeading):
    """An update to a board, with each hitter's row cut short."""

    type: Literal["board"]
    game: Game
    hitters: list[MovedHitter]
    removed: list[RemovedHitter]


class Moves(Document):
    """The latest updates to a day's games."""

    date: str
    simulated: bool
    updates: list[Move]
    """Oldest first."""
