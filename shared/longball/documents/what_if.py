"""The answer to a what-if."""

from longball.documents.base import Document
from longball.documents.boards import Game
from longball.documents.hitters import HitterRow
from longball.vocabulary import Side


class MovedMultiplier(Document):
    """One of a forecast's multipliers that the change moved."""

    name: str
    label: str
    """Its name in plain words."""
    before: float
    after: float


class HitterShift(Document):
    """One hitter's chance of a home run, before and after."""

    batter_id: int
    name: str
    team: str
    side: Side
    slot: int | None
    """His place in the order afterwards."""
    before: float
    after: float
    change: float


class WhatIf(Document):
    """One game's forecast as it is, and as it would be."""

    date: str
    simulated: bool
    """The game is made up."""
    before: HitterRow | None
    """The hitter's row as it is. Null if the question was about a whole game."""
    after: HitterRow | None
    """His row as it would be."""
    game_before: Game
    game_after: Game
    moved: list[MovedMultiplier]
    """The hitter's own or, for a whole game, the means over both lineups. Largest move first."""
    hitters: list[HitterShift]
    """Everyone in the game who might start, in the order of the board."""
    notes: list[str]
    """What had to be assumed, and why a change made no difference."""


class ParkChoice(Document):
    """A park that a game could be moved to."""

    venue_id: int
    name: str


class StarterChoice(Document):
    """A pitcher who could be named to start."""

    player_id: int
    name: str
    team: str


class WhatIfChoices(Document):
    """What a form can offer. A what-if also takes any other park or pitcher that Longball knows."""

    parks: list[ParkChoice]
    """The season's home parks, by name."""
    starters: list[StarterChoice]
    """Each team's latest starting pitchers, by team."""
