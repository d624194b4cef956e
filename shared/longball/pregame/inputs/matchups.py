"""What the models are asked about: a row for each hitter, of one side or of a whole day."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from functools import cached_property
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from longball.parks import Park
from longball.pregame.inputs.players import LEFT, RIGHT, SWITCH, Players
from longball.stats.arrays import Floats, Ints, Mask, known_or

UNNAMED: Final = 0
# Where a hand is unknown, both are taken in the shares that the league has.
LEFT_HANDED_STARTERS: Final = 0.27
LEFT_HANDED_BATTERS: Final = 0.41
# By a roof's state, or by its type while the state is unknown.
CLOSED: Final = {"open": 0.0, "closed": 1.0, "dome": 1.0, "retractable": np.nan}


@dataclass(frozen=True)
class Matchups:
    """Flags are 1, 0 or NaN for unknown; hands and birth dates are as in `Players`."""

    day: date
    side_number: Ints
    """Shared by the rows of one side of one game."""
    team_id: Ints
    opponent_id: Ints
    venue_id: Ints
    at_home: Floats
    day_game: Floats
    game_number: Floats
    postseason: Mask
    starter_id: Ints
    """The opposing starter, or `UNNAMED`."""
    starter_throws: Floats
    starter_born: Floats
    starter_batters_faced: Floats
    """NaN leaves it to his usual workload."""
    own_starter_id: Ints
    left_park_factor: Floats
    """An operator's own, which replaces the rated one. NaN where there is none."""
    right_park_factor: Floats
    batter_id: Ints
    bats: Floats
    born: Floats
    parks: Sequence[Park] = ()
    """By side number, where a schedule may have said more of a park than its id does."""

    def rows(self, which: Any) -> "Matchups":
        columns: dict[str, Any] = {name: getattr(self, name)[which] for name in _COLUMNS}
        return Matchups(self.day, parks=self.parks, **columns)

    @cached_property
    def starter_left(self) -> Floats:
        """The chance that the opposing starter throws left-handed."""
        hand = self.starter_throws
        return np.where((hand == LEFT) | (hand == RIGHT), hand == LEFT, LEFT_HANDED_STARTERS)

    @cached_property
    def bats_left(self) -> Floats:
        """The chance that he bats left-handed against the starter: a switch hitter is opposite."""
        one_side = np.where(self.bats > 0, self.bats == LEFT, LEFT_HANDED_BATTERS)
        return np.where(self.bats == SWITCH, 1 - self.starter_left, one_side)

    @cached_property
    def platoon_edge(self) -> Floats:
        """0.5 when he bats opposite the starter's hand, and -0.5 when on the same side."""
        return by_hand(self.bats_left, 1 - self.starter_left, self.starter_left) - 0.5

    def park_factor(self, rated: Floats) -> Floats:
        """The rated factor for each hitter, unless an operator has given one for his side."""
        left, right = (
            known_or(own, rated) for own in (self.left_park_factor, self.right_park_factor)
        )
        return by_hand(self.bats_left, left, right)


_COLUMNS: Final = [each.name for each in fields(Matchups)[1:-1]]


class Lineups(NamedTuple):
    """Where each matchup's hitter stands."""

    slots: Ints
    """0 for a hitter outside the nine."""
    chances: Floats
    """Of starting."""
    undecided: Mask
    """He is active, and his side's lineup is not confirmed."""

    @classmethod
    def confirmed(cls, slots: Ints) -> "Lineups":
        return cls(slots, np.ones(len(slots)), np.zeros(len(slots), bool))


class Weather(NamedTuple):
    """For one game or for each row. NaN means unknown."""

    temperature_f: Any
    wind_out_mph: Any
    closed: Any
    humidity_pct: Any = np.nan
    rain_chance_pct: Any = np.nan
    forecast_out_mph: Any = np.nan
    wind_reported: Any = 1.0
    """0 while `wind_out_mph` is only the forecast's."""


def by_hand(left_share: Floats, left: Floats, right: Floats) -> Floats:
    return left_share * left + (1 - left_share) * right


def at_least_one(rate_per_pa: Floats, expected_pa: Floats) -> Floats:
    """The chance of a home run in the game. The cap only matters for absurd inputs."""
    return 1 - (1 - np.minimum(rate_per_pa, 0.5)) ** expected_pa


def usual_matchups(players: Players, day: date, batter_ids: ArrayLike, **given: Any) -> Matchups:
    """Matchups from values for all rows or for each. `players` fills in hands and ages."""
    batter_ids = np.asarray(batter_ids, np.int64)
    hitters = players.facts.at(batter_ids)
    starters = players.facts.at(given.get("starter_id", UNNAMED))
    values = {
        **dict.fromkeys(("side_number", "team_id", "opponent_id", "venue_id"), 0),
        "at_home": 0.5,
        "day_game": np.nan,
        "game_number": 1,
        "postseason": False,
        "starter_id": UNNAMED,
        "starter_throws": starters["throws"],
        "starter_born": starters["born"],
        "starter_batters_faced": np.nan,
        "own_starter_id": UNNAMED,
        "left_park_factor": np.nan,
        "right_park_factor": np.nan,
        "batter_id": batter_ids,
        "bats": hitters["bats"],
        "born": hitters["born"],
        **given,
    }
    columns: dict[str, Any] = {name: np.full(len(batter_ids), x) for name, x in values.items()}
    return Matchups(day, **columns)
