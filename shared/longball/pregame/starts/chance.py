"""Each active hitter's chance of starting, and the nine that it points to."""

import numpy as np

from longball.pregame.coefficients import Model, weighted_sum
from longball.pregame.inputs.matchups import Matchups
from longball.pregame.measures.roles import ROLES, usual_slot
from longball.pregame.starts.terms import regimes
from longball.stats.arrays import Floats, Ints
from longball.stats.keyed import Totals
from longball.stats.logistic import logistic


def log_odds_of_starting(usage: Totals, sums: Totals, model: Model, matchups: Matchups) -> Floats:
    log_odds = np.zeros(len(matchups.batter_id))
    for applies, terms in regimes(usage, sums, matchups):
        if applies.any():
            log_odds += applies * weighted_sum(model.starts, terms())
    return log_odds


def projected_slots(sums: Totals, matchups: Matchups, chances: Floats) -> Ints:
    """1 to 9 for each side's likeliest nine, a catcher among them, in their usual order; else 0."""
    role = ROLES.of(sums, matchups.batter_id)
    catches = role.mean("catcher", 0, 0.01) > 0.5
    first_catcher = catches & (_rank(matchups, np.where(catches, -chances, 1)) == 1)
    chosen = _rank(matchups, -chances - first_catcher) <= 9
    return chosen * _rank(matchups, np.where(chosen, usual_slot(role), np.inf))


def likeliest_nine(usage: Totals, sums: Totals, model: Model, side: Matchups) -> tuple[int, ...]:
    """One side's, in batting order."""
    slots = projected_slots(sums, side, logistic(log_odds_of_starting(usage, sums, model, side)))
    return tuple(side.batter_id[slots > 0][slots[slots > 0].argsort()].tolist())


def _rank(matchups: Matchups, values: Floats) -> Ints:
    """From 1 for the lowest on each side. Rounding keeps float noise from breaking ties."""
    order = np.lexsort((matchups.batter_id, values.round(9), matchups.side_number))
    sides, ranks = matchups.side_number[order], np.empty(len(order), np.int64)
    ranks[order] = np.arange(1, len(order) + 1) - sides.searchsorted(sides)
    return ranks
