"""The plain forecasts that a model has to beat."""

from typing import Final

import numpy as np

from longball.pregame.fitted.evidence import SLOT_PA
from longball.pregame.inputs.matchups import Matchups, at_least_one
from longball.stats.arrays import Floats, Ints
from longball.stats.keyed import Totals
from longball.stats.keys import pair, split

# This season so far, then Marcel's weights for the three before it.
_WEIGHTS: Final = np.array([6.0, 5.0, 4.0, 3.0])
_PRIOR_PA: Final = 1200


def constant(counts: Totals) -> float:
    """The share of starting hitters who homered in the last 365 days."""
    year = counts["year_starts"].at(0)
    return float((year["homered"] + 1) / (year["starts"] + 9))


def marcel(counts: Totals, matchups: Matchups, slots: Ints) -> Floats:
    """Tom Tango's Marcel rate, with its age adjustment, over the slot's plate appearances."""
    totals, year = counts["season_totals"], matchups.day.year
    own = totals.at(pair(matchups.batter_id, year - np.arange(len(_WEIGHTS))[:, None]))
    weights = _WEIGHTS.take(year - split(totals.keys)[1], mode="clip")
    league_rate = weights @ totals.column("hr") / (weights @ totals.column("pa"))
    rate = (_WEIGHTS @ own["hr"] + _PRIOR_PA * league_rate) / (_WEIGHTS @ own["pa"] + _PRIOR_PA)
    to_peak = (matchups.born > 0) * (29 - (matchups.day.toordinal() - matchups.born) / 365.25)
    return at_least_one(rate * (1 + to_peak * np.where(to_peak > 0, 0.006, 0.003)), SLOT_PA[slots])
