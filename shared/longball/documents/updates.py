"""What subscribers are sent when something changes."""

from typing import Literal, NotRequired

from longball.documents.base import Document
from longball.documents.boards import Freshness, Game, LiveBoard
from longball.documents.contacts import Contact, ContactTotals
from longball.documents.hitters import HitterRow
from longball.documents.results import GameResult
from longball.vocabulary import Roof, Side, Source


class Cause(Document):
    """An event behind an update, with those of these fields that it has."""

    type: str
    """The event's type, or `ratings.published` if no event but new ratings caused the update."""
    observed_at: NotRequired[str]
    side: NotRequired[Side]
    status: NotRequired[str]
    """A lineup's status, or a game's."""
    source: NotRequired[Source]
    roof: NotRequired[Roof]


class UpdateHeading(Document):
    """What every update to a game says."""

    game_id: str
    date: str
    simulated: bool
    """The game is made up."""
    revision: int
    """Skip an update unless this is above the revision that you hold."""
    published_at: str
    causes: list[Cause]
    """The newest event of each type and side, newest first."""


class ChangedHitter(HitterRow):
    """A row that is new or has changed."""

    previous_probability: float | None
    """Null if he was not on the board before."""


class RemovedHitter(Document):
    """A row that has left the board."""

    side: Side
    batter_id: int


class BoardChanges(Document):
    """The difference between two revisions of a game's board."""

    game: Game
    hitters: list[ChangedHitter]
    removed: list[RemovedHitter]


class BoardUpdate(UpdateHeading, BoardChanges):
    """A game's board has changed."""

    type: Literal["board"]


class ContactsChanges(Document):
    """The difference between two revisions of a game's balls in play."""

    contacts: list[Contact]
    """Those that are new or have changed."""
    removed: list[int]
    """The at-bat numbers of those that were withdrawn."""
    totals: ContactTotals
    result: NotRequired[GameResult]
    """The score and every home run so far."""


class ContactsUpdate(UpdateHeading, ContactsChanges):
    """A game's balls in play, or its score, have changed."""

    type: Literal["contacts"]


class SnapshotMessage(LiveBoard):
    """A whole board, which replaces what you had."""

    type: Literal["snapshot"]


class StatusMessage(Freshness):
    """How the stack is faring. It comes at least every ten seconds."""

    type: Literal["status"]
    date: str
    """The baseball day being played."""


Update = BoardUpdate | ContactsUpdate
"""What Redis carries on `longball:updates`."""

StreamMessage = SnapshotMessage | BoardUpdate | ContactsUpdate | StatusMessage
"""What the API's stream carries."""
