"""Each hitter's place in his team's recent games, which all the terms of starting draw on."""

from typing import Final, NamedTuple

import numpy as np

from longball.pregame.inputs.matchups import Matchups
from longball.pregame.measures.hitters import HITTERS
from longball.pregame.measures.roles import ROLES, usual_slot
from longball.pregame.starts.usage import GAMES_KEPT
from longball.stats.arrays import Floats, Mask, bounded
from longball.stats.keyed import Totals
from longball.stats.keys import pair

QUICK, STEADY, SLOW = range(3)

_GAMES_AGO: Final = np.arange(GAMES_KEPT)
_FADING: Final = 0.5 ** (_GAMES_AGO / np.array([[2.5], [7], [25]]))  # half-lives in games
# A game counts as one he could have started if he appeared in it or in one of the four before.
_WITHIN_FIVE: Final = np.tri(GAMES_KEPT) - np.tri(GAMES_KEPT, k=-5)
# Few sit out a week on the roster: a stay on the injured list or in the minors is ten days or more.
_RETURNING_AFTER_GAMES: Final = (3, 7)


class Starts(NamedTuple):
    """Starts, and games that he could have started, with a row for each speed of fading."""

    starts: Floats
    games: Floats

    def share(self, speed: int, prior: Floats | float, prior_games: float) -> Floats:
        return (self.starts[speed] + prior_games * prior) / (self.games[speed] + prior_games)


class Form:
    """Columns run from the last game backward. `rostered` hitters are known to be available."""

    def __init__(self, usage: Totals, sums: Totals, matchups: Matchups, rostered: Mask) -> None:
        self.matchups, today = matchups, matchups.day.toordinal()
        self.schedule = usage["schedules"].at(matchups.team_id)
        self.own = usage["lineups"].at(pair(matchups.team_id, matchups.batter_id))
        self.days_off = today - usage["last_games"].at(matchups.team_id)["day"] - 1
        self.days_unseen = today - usage["last_seen"].at(matchups.batter_id)["batting"]
        self.days_with_team = today - usage["hitters_teams"].at(matchups.batter_id)["joined"]
        self.role = ROLES.of(sums, matchups.batter_id)
        self.hitter = HITTERS.of(sums, matchups.batter_id)
        self.catcher = self.role.mean("catcher", 0, 0.01)
        self.slot = (usual_slot(self.role) - 5) / 4
        self.usual = self.role.mean("started", 0.5, 3)
        """The share of his games, for any team, that he started."""

        appeared = self.own["appeared"]
        self.idle = np.where(appeared.any(axis=1), appeared.argmax(axis=1), GAMES_KEPT - 1)
        self.returning = rostered * np.interp(self.idle, _RETURNING_AFTER_GAMES, (0, 1))
        """From 0 to 1: how sure it is that he was away, and is back, rather than benched."""

        left = matchups.starter_left[:, None]
        self.same_hand = np.where(self.schedule["against_left"], left, 1 - left)
        # Games before he joined the team, or in a long absence, are no sign of being benched.
        benched = (self.idle[:, None] > _GAMES_AGO) * (1 - self.returning[:, None])
        self.around = np.where(
            self.idle[:, None] > _GAMES_AGO, benched, appeared @ _WITHIN_FIVE > 0
        )
        overall, this_hand = self.record(self.around), self.record(self.around * self.same_hand)
        self.tenure = np.log1p(overall.games[SLOW])
        self.slow = overall.share(SLOW, 0.5 + self.returning * (self.usual - 0.5), 1)
        self.steady = overall.share(STEADY, self.slow, 0.5)
        self.quick = overall.share(QUICK, self.slow, 0.3)
        self.hand_gap = this_hand.share(SLOW, self.slow, 1.5) - self.slow
        self.by_hand = this_hand.share(STEADY, bounded(self.steady + self.hand_gap, 0.03, 0.97), 1)
        self.likely = self.by_hand * 0.75 ** (self.idle * (1 - self.returning))
        """A rough chance of starting, to judge the competition by."""

    def record(self, weights: Floats) -> Starts:
        """His starts, with each game counting for its weight."""
        return Starts(_FADING @ (self.own["started"] * weights).T, _FADING @ weights.T)

    def crowding(self, likely: Floats) -> Floats:
        """How many more likely starters his side has than it has places."""
        return bounded(self._on_his_side(likely) - 8.6, -2, 2)

    def rival_catchers(self, likely: Floats) -> Floats:
        catching = likely * self.catcher
        return self.catcher * bounded(self._on_his_side(catching) - catching, 0, 1.5)

    def experience(self) -> Floats:
        return np.log((self.hitter.observed("pa") + 20) / 600)

    def _on_his_side(self, values: Floats) -> Floats:
        sides = self.matchups.side_number
        return np.bincount(sides, values).astype(float)[sides]


def log_odds(share: Floats) -> Floats:
    """Finite even for a hitter who started every game, or none."""
    return np.log((share + 0.01) / (1.01 - share))
