"""How a board came to be what it is: one hitter's revisions, and a day's latest moves."""

from typing import Literal

from longball.documents.base import Document
from longball.documents.boards import Game
from longball.documents.hitters import Explanation, HitterRow, LineupStatus
from longball.documents.updates import Cause, RemovedHitter, UpdateHeading
from longball.vocabulary import Side

Subject = Literal[
    "status", "date", "start", "team", "park", "roof", "wind", "temperature", "humidity", "rain",
    "starter", "lineup", "scratch", "roster", "hitter", "slot", "ratings", "other",
]  # fmt: skip


class Difference(Document):
    """One thing that differs between a game's board and the one before it."""

    subject: Subject
    """A `scratch` is out of a confirmed lineup. `hitter` is any other move in or out of one."""
    side: Side | None
    """The team that it is about, if it is about one."""
    batter_id: int | None
    """The hitter that it is about, if it is about one."""
    before: str
    after: str
    text: str
    """The whole of it in words, such as "Roof closed (was open)"."""


class HitterRevision(Document):
    """A hitter's figures after an update that changed them, or took him off the board."""

    revision: int
    published_at: str
    causes: list[Cause]
    differences: list[Difference]
    """Those that bear on him. There are none if the board before this one is not known."""
    probability: float
    previous_probability: float | None
    """Null if he was not on the board before."""
    lineup_status: LineupStatus
    slot: int | None
    formula_probability: float


class HitterDetail(Document):
    """A hitter's row, why it is what it is, and how it got there."""

    simulated: bool
    game: Game
    hitter: HitterRow
    on_board: bool
    """False once he is off the roster or the game is called off. His last row is then `out`."""
    explanation: Explanation
    revisions: list[HitterRevision]
    """Oldest first, from among the game's last 200."""


class MovedHitter(Document):
    """A changed row, cut short."""

    batter_id: int
    name: str
    probability: float
    previous_probability: float | None


class DepartedHitter(RemovedHitter):
    """A row that has left the board. What it last said is null if that is no longer kept."""

    name: str | None
    previous_probability: float | None


class Move(UpdateHeading):
    """An update to a board, with each hitter's row cut short."""

    type: Literal["board"]
    game: Game
    hitters: list[MovedHitter]
    removed: list[DepartedHitter]
    differences: list[Difference]
    """What differs from the board before. There are none if that board is not known."""


class Moves(Document):
    """The latest updates to a day's games."""

    date: str
    simulated: bool
    updates: list[Move]
    """Oldest first."""


class News(Document):
    """What has changed about each of a day's games, and has not changed back."""

    date: str
    games: dict[str, list[Difference]]
    """By game id, oldest first: scratches, likely starters lost, and a new starter or time."""
