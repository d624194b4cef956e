"""A game's scored balls in play, and their totals."""

from typing import NotRequired

from longball.documents.base import Document, Revised
from longball.documents.flights import ContactPark
from longball.documents.results import Score
from longball.vocabulary import Outcome, Side, Trajectory


class ContactScore(Document):
    """What the xwOBA model makes of a ball. All is null without its speed, angle and spray."""

    p_out: float | None
    p_single: float | None
    p_double: float | None
    p_triple: float | None
    p_home_run: float | None
    xwoba: float | None
    """The wOBA to expect of such a ball."""
    barrel: bool | None
    """Its speed and angle meet Statcast's definition of a barrel."""
    home_run_parks: int | None
    """In how many of the season's thirty parks it would have been a home run."""
    parks: NotRequired[list[int] | None]
    """The ids of the parks that it leaves. A home run counts its own, wherever that is."""
    park_names: NotRequired[str | None]
    """Their names, joined by semicolons."""
    carry_ft: NotRequired[float | None]
    """How far such a ball is expected to fly in this game's air."""


class Contact(ContactScore, Revised):
    """One ball in play, with its score."""

    game_pk: int | None
    """The game's id as a number, where it is one."""
    date: NotRequired[str]
    venue_id: NotRequired[int]
    at_bat_number: int
    """Counts the game's at-bats from 1."""
    batter_id: int
    pitcher_id: int
    side: Side
    """The batting side."""
    team_id: int
    """The batting team."""
    outcome: Outcome | None
    launch_speed_mph: float | None
    launch_angle_deg: float | None
    spray_angle_deg: float | None
    """0 is center field, and negative is toward left."""
    distance_ft: float | None
    trajectory: Trajectory | None
    inning: int | None
    batter_name: str | None
    pitcher_name: str | None
    infield_alignment: str | None
    outfield_alignment: str | None


class ContactLine(Document):
    """Sums and means over some balls. An unscored one counts in `balls`, `hits` and `home_runs`."""

    balls: int
    scored: int
    xwoba: float | None
    """The mean over the scored balls."""
    woba: float | None
    """What those balls were in fact worth, on average."""
    expected_hits: float
    hits: int
    expected_home_runs: float
    home_runs: int
    barrels: int


class HitterLine(ContactLine):
    """The balls that one hitter hit."""

    batter_id: int
    name: str | None
    side: Side


class PitcherLine(ContactLine):
    """The balls that one pitcher allowed."""

    pitcher_id: int
    name: str | None
    side: Side
    """The side that he pitches for."""


class ContactTotals(Document):
    """A game's balls, summed four ways."""

    hitters: list[HitterLine]
    pitchers: list[PitcherLine]
    teams: dict[Side, ContactLine]
    """By the batting side."""
    game: ContactLine


class GameContacts(Revised):
    """One game's balls in play."""

    game_id: str
    date: str
    simulated: bool
    """The game is made up."""
    ratings_snapshot: NotRequired[str]
    """Which of the running stack's published season maps was used."""
    score: NotRequired[Score | None]
    """As the game's result, or else the latest event with a line score, gave it."""
    park: NotRequired[ContactPark]
    contacts: list[Contact]
    """In the order they were hit."""
    totals: ContactTotals
