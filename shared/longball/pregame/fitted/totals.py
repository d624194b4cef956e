"""From the chance of a home run to how many: a hitter's, a team's, and those a starter allows.

The constants were fitted on 2011-22, and the substitutes' on 2022, when every team had a DH.
"""

from typing import Final, Generic, NamedTuple, TypeVar

import numpy as np

from longball.pregame.fitted.evidence import SLOT_PA, usual_batters_faced
from longball.pregame.forecast import Figures, Multipliers, Outlook
from longball.pregame.inputs.matchups import Lineups, Matchups
from longball.pregame.measures.pitchers import WORKLOADS
from longball.pregame.ratings import Ratings
from longball.stats.arrays import Floats, known_or

# A hitter who has homered bats more often, and on a better day, than independence allows, the
# more so the less was expected of him. The odds of another are this multiple of this power.
_ANOTHER_SCALE, _ANOTHER_POWER = 0.855, 0.905
_WITH_SUBSTITUTES: Final = 1.027
# Recent workloads, and what followed them: openers go shorter, and returning starters longer.
_USUALLY_FACES: Final = (0, 7, 11, 16, 20, 23, 27)
_GOES_ON_TO_FACE: Final = (0, 5.5, 11, 18.5, 21, 23, 26)
_STARTERS_RATE: Final = 1.02
_LINEUP_PA: Final = float(np.nansum(SLOT_PA))
_Number = TypeVar("_Number", float, Floats)


class Counts(NamedTuple):
    """For each hitter. Like `probability`, both allow for his chance of starting."""

    expected_home_runs: Floats
    probability_two_or_more: Floats


class SideOutlook(NamedTuple, Generic[_Number]):
    """For each batting side, before the weather."""

    to_team: _Number
    """Turns its hitters' expected home runs into the team's: nine starts, and the substitutes."""
    starter_batters_faced: _Number
    starter_home_runs: _Number
    """What the opposing starter should allow."""
    in_this_park: _Number
    """Its starters' home runs here, and in a neutral park. Only the ratio is exact."""
    in_neutral_park: _Number


def home_run_counts(figures: Figures) -> Counts:
    rate = np.minimum(figures.hitter_skill * figures.pitching_factor * figures.game_env, 0.5)
    mean, any_at_all = rate * figures.expected_pa, figures.probability_if_starts
    several = any_at_all - mean * (1 - any_at_all) / (1 - rate)
    odds = _ANOTHER_SCALE * (several / (any_at_all - several)) ** _ANOTHER_POWER
    two_or_more = figures.probability * odds / (1 + odds)
    return Counts(figures.probability + two_or_more * (mean - any_at_all) / several, two_or_more)


def side_outlooks(
    ratings: Ratings,
    matchups: Matchups,
    lineups: Lineups,
    outlook: Outlook,
    multipliers: Multipliers,
    sides: int,
) -> SideOutlook[Floats]:
    """A side with no hitters has zeros."""
    usual = usual_batters_faced(WORKLOADS.of(ratings.sums, matchups.starter_id))
    given, chances = matchups.starter_batters_faced, outlook.confirmed_lineup_factor
    faced = known_or(given, np.interp(usual, _USUALLY_FACES, _GOES_ON_TO_FACE))
    # These multipliers are thinned by the bullpen's share of the game, which is undone here.
    share = np.minimum(np.maximum(known_or(given, usual), 9) / _LINEUP_PA, 1)
    against_starter = (multipliers["starter"] * multipliers["platoon"]) ** (1 / share)
    pa = chances * outlook.expected_pa
    unpitched = pa * outlook.hitter_skill * outlook.game_env
    here = unpitched * outlook.pitching_factor
    by_hitter = (
        chances * lineups.undecided,
        pa,
        pa * faced,
        unpitched * against_starter * faced,
        here,
    )
    likely_starts, all_pa, all_faced, allowed, in_park, in_neutral = (
        np.bincount(matchups.side_number, each, sides).astype(np.float64)
        for each in (*by_hitter, here / multipliers["park"])
    )
    per_pa = 1 / np.maximum(all_pa, 1e-9)
    return SideOutlook(
        to_team=_WITH_SUBSTITUTES * 9 / np.where(likely_starts, likely_starts, 9),
        starter_batters_faced=all_faced * per_pa,
        starter_home_runs=_STARTERS_RATE * allowed * per_pa,
        in_this_park=in_park,
        in_neutral_park=in_neutral,
    )
