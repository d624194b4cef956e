"""A hitter's row on a board, and the explanation of it."""

from typing import Literal, NotRequired

from longball.documents.base import Document, Revised
from longball.vocabulary import Bats, Side

LineupStatus = Literal["confirmed", "projected", "bench", "out"]


class Factors(Document):
    """The four factors of a forecast."""

    hitter_skill: float
    """His home runs per plate appearance, against average pitching in a neutral park."""
    pitching_factor: float
    """What the opposing pitchers multiply that by."""
    game_env: float
    """What the park and the weather multiply it by."""
    confirmed_lineup_factor: float
    """What doubt over the lineup multiplies it by: 1 once he is confirmed, and 0 if he is out."""


class Forecast(Document):
    """One model's figures for one hitter in one game."""

    probability: float
    """The chance of at least one home run in this game."""
    probability_if_starts: float
    """The same chance, given that he starts."""
    expected_pa: float
    """The plate appearances to expect if he starts."""
    factors: Factors


class HitterIdentity(Document):
    """Who a row is about, and where he stands in the game."""

    game_id: str
    batter_id: int
    """MLB's id for him."""
    name: str
    side: Side
    slot: int | None
    """His place in the batting order, from 1 to 9, or null if he has none."""
    lineup_status: LineupStatus
    """`bench` is active but not among the projected nine. `out` will not start."""
    bats: Bats | None
    team: str
    """His team's abbreviation."""
    team_id: int
    opponent: str
    """The other team's abbreviation."""
    opponent_id: int
    opposing_starter: str | None
    """Null until the other team names its starting pitcher."""
    opposing_starter_id: int | None
    starts_at: str
    """The scheduled start of the game."""
    start_time_tbd: NotRequired[bool]
    """The start has not been set, so `starts_at` only holds its place."""


class HitterRow(HitterIdentity, Forecast, Revised):
    """One hitter in one game. The figures at the top level are the fitted model's."""

    flags: list[str]
    """What had to be assumed, such as `no_starter` or `unknown_hitter`."""
    parts: dict[str, float]
    """The multipliers that make up the factors, such as `power`, `park` and `wind`."""
    expected_home_runs: NotRequired[float]
    """His home runs to expect as a starter, allowing for his chance of starting."""
    probability_two_or_more: NotRequired[float]
    """The chance that he starts and hits at least two."""
    formula: Forecast
    """The same figures from the published formula."""
    home_runs: NotRequired[int | None]
    """Those he has hit so far, or null before first pitch. Updates and Redis leave it out."""


class ExplainedPart(Document):
    """One multiplier, and what it does to the probability."""

    name: str
    label: str
    """Its name in plain words."""
    multiplier: float
    adds: float
    """The probability that it adds to an average hitter's game, or takes away."""


class ExplainedFactor(ExplainedPart):
    """One factor, and the parts that sum to it."""

    parts: list[ExplainedPart]


class Explanation(Document):
    """Why a probability is what it is: `average` and each factor's `adds` sum to it."""

    average: float
    """The probability for an average hitter in an average game."""
    probability: float
    factors: list[ExplainedFactor]
