"""What happened, to be set beside what was forecast."""

from typing import Literal

from longball.documents.base import Document
from longball.vocabulary import Side


class Score(Document):
    """How a game stands. What no event has said is null."""

    away: int | None
    home: int | None
    inning: int | None
    half: Literal["top", "bottom"] | None


class HomeRun(Document):
    """One home run, by a starter or a substitute."""

    at_bat_number: int
    batter_id: int
    name: str | None
    side: Side
    inning: int | None
    distance_ft: float | None


class GameResult(Document):
    """What has happened in a game so far."""

    score: Score
    balls_in_play: int
    """If this is 0 in a finished game, nobody has said how its hitters did."""
    home_runs: list[HomeRun]
    """In the order they were hit."""


class HitterResult(Document):
    """A hitter's forecast, and what he did."""

    game_id: str
    batter_id: int
    name: str
    team: str
    probability: float
    home_runs: int | None
    """Null before his game's first pitch."""


class Tally(Document):
    """How many were expected, and how many there were."""

    expected: float
    actual: int


class DayResults(Document):
    """A day summed up. Only the games that are final, and whose plays are known, are counted."""

    date: str
    simulated: bool
    finished: bool
    """Every game is final or called off."""
    games: int
    """Those that have not been called off."""
    games_counted: int
    home_runs: Tally
    """All home runs, the substitutes' included."""
    starters_who_homered: Tally
    top_ten_who_homered: Tally
    top_ten: list[HitterResult]
    """The day's ten likeliest hitters, whether or not their games are counted yet."""
    long_shots: list[HitterResult]
    """Up to ten starters who homered with a chance under 10%, the least likely first."""
