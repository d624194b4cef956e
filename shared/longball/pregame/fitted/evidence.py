"""The ratings that bear on each matchup, looked up once for all the terms."""

from typing import Final

import numpy as np

from longball.pregame.fitted.ballpark import ballpark
from longball.pregame.inputs.matchups import Matchups
from longball.pregame.measures.hitters import HITTERS, OFFENSES
from longball.pregame.measures.measure import Rated
from longball.pregame.measures.parks import LEAGUE, PARKS
from longball.pregame.measures.pitchers import BULLPENS, PITCHERS, WORKLOADS
from longball.pregame.measures.roles import ROLES, usual_slot
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats, Ints, Mask, bounded, known_or

# A starter's usual plate appearances by slot, between home and away.
SLOT_PA: Final = np.array([np.nan, 4.50, 4.40, 4.30, 4.20, 4.07, 3.94, 3.79, 3.63, 3.46])
TYPICAL_RATE: Final = 0.03
_NEW_STARTER_FACES: Final = 20.5
_TWO_WAY_FROM_PA: Final = 150


class Evidence:
    """Each array has an entry for each matchup."""

    def __init__(self, ratings: Ratings, matchups: Matchups, slots: Ints) -> None:
        sums = ratings.sums
        self.matchups = matchups
        self.hitter = HITTERS.of(sums, matchups.batter_id)
        self.role = ROLES.of(sums, matchups.batter_id)
        self.starter = PITCHERS.of(sums, matchups.starter_id)
        self.workload = WORKLOADS.of(sums, matchups.starter_id)
        self.bullpen = BULLPENS.of(sums, matchups.opponent_id)
        self.offense = OFFENSES.of(sums, matchups.team_id)
        self.park = PARKS.of(sums, matchups.venue_id)
        self.climate = ratings.climate(matchups.venue_id, matchups.day.month)
        self.ballpark = ballpark(ratings, matchups)
        self.league = ratings.once(League)
        # A hitter outside the nine is taken to bat where he usually does.
        self.slot = np.where(slots > 0, slots, np.rint(usual_slot(self.role)).astype(np.int64))
        self.slot_pa = SLOT_PA[self.slot]
        self.ones = np.ones(len(slots))

    def starter_share(self) -> Floats:
        """The share of the slot's plate appearances that come against the starter."""
        faced = known_or(self.matchups.starter_batters_faced, usual_batters_faced(self.workload))
        meetings = np.minimum((faced - self.slot + 5) / 9, faced)
        return bounded(meetings / self.slot_pa, 0, 1)


class League:
    def __init__(self, ratings: Ratings) -> None:
        self._sums = LEAGUE.of(ratings.sums, 0)
        self.rate = float(self._sums.mean("hr", TYPICAL_RATE, 1000))
        """Home runs per plate appearance over the last few seasons, in average weather."""

    def level(self, name: str) -> float:
        """The log of a more recent measure's rate over `rate`."""
        prior, expected = LEAGUE.measures[name].prior, self._sums.expected(name) * self.rate
        return float(np.log((self._sums.observed(name) + prior) / (expected + prior)))


def usual_batters_faced(workload: Rated) -> Floats:
    return workload.mean("faced", _NEW_STARTER_FACES, 0.3)


def pitcher_batting(ratings: Ratings, matchups: Matchups) -> Mask:
    """The day's starting pitcher is in the order, and is no two-way player."""
    pitching: Mask = matchups.batter_id == matchups.own_starter_id
    if not pitching.any():
        return pitching
    hitter = HITTERS.of(ratings.sums, matchups.batter_id)
    return pitching & (hitter.observed("pa") < _TWO_WAY_FROM_PA)


def decades_past_28(matchups: Matchups, born: Floats, unknown: Floats) -> Floats:
    age_decades = (matchups.day.toordinal() - born) / 3652.5
    return np.where(born > 0, bounded(age_decades - 2.8, -0.8, 1.4), unknown)
