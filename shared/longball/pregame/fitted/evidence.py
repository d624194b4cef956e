"""The sums that bear on each matchup, looked up once."""

from typing import Final

import numpy as np

from longball.pregame.fitted.measures import average
from longball.pregame.matchups import Matchups
from longball.pregame.table import Floats, Ids, Mask, Tables, bounded, known_or

# A starter's usual plate appearances by slot, between home and away.
SLOT_PA: Final = np.array([np.nan, 4.50, 4.40, 4.30, 4.20, 4.07, 3.94, 3.79, 3.63, 3.46])
TYPICAL_RATE: Final = 0.03
_NEW_STARTER_FACES: Final = 20.5
_TWO_WAY_FROM_PA: Final = 150


class Evidence:
    def __init__(self, sums: Tables, matchups: Matchups) -> None:
        self.matchups = matchups
        self.hitter = sums["hitters"].at(matchups.batter_id)
        self.role = sums["roles"].at(matchups.batter_id)
        self.starter = sums["pitchers"].at(matchups.starter_id)
        self.workload = sums["workloads"].at(matchups.starter_id)
        self.bullpen = sums["bullpens"].at(matchups.opponent_id)
        self.offense = sums["offenses"].at(matchups.team_id)
        self.park = sums["parks"].at(matchups.venue_id)
        self.league = sums["league"].at(np.zeros_like(matchups.venue_id))
        # Home runs per plate appearance over the last few seasons, in average weather.
        self.league_rate = average(self.league, "hr", TYPICAL_RATE, 1000)

    def starter_share(self, slot: Ids) -> Floats:
        """The share of this slot's plate appearances that come against the starter."""
        usual = average(self.workload, "faced", _NEW_STARTER_FACES, 0.3)
        faced = known_or(self.matchups.starter_batters_faced, usual)
        meetings = np.minimum((faced - slot + 5) / 9, faced)
        return bounded(meetings / SLOT_PA[slot], 0, 1)


def pitcher_batting(sums: Tables, matchups: Matchups) -> Mask:
    """The day's starting pitcher is in the order, and is no two-way player."""
    pitching: Mask = matchups.batter_id == matchups.own_starter_id
    return pitching & (sums["hitters"].at(matchups.batter_id)["pa"] < _TWO_WAY_FROM_PA)
