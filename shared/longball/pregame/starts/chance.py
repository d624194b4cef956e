"""Each active hitter's chance of starting, and the nine that it points to."""

import numpy as np

from longball.pregame.fitted.measures import average, usual_slot
from longball.pregame.matchups import Matchups
from longball.pregame.model import Model, weighted_sum
from longball.pregame.starts.terms import start_terms
from longball.pregame.table import Floats, Ids, Tables, places_from_last


def log_odds_of_starting(usage: Tables, sums: Tables, model: Model, matchups: Matchups) -> Floats:
    return weighted_sum(model.starts, start_terms(usage, sums, matchups))


def chance(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-log_odds))


def projected_slots(sums: Tables, matchups: Matchups, chances: Floats) -> Ids:
    """1 to 9 for each side's likeliest nine, a catcher among them, in their usual order; else 0."""
    role = sums["roles"].at(matchups.batter_id)
    catches = average(role, "catcher", 0, 0.01) > 0.5
    first_catcher = catches & (_rank(matchups, np.where(catches, -chances, 1)) == 1)
    chosen = _rank(matchups, -chances - first_catcher) <= 9
    return chosen * _rank(matchups, np.where(chosen, usual_slot(role), np.inf))


def likely_slots(sums: Tables, matchups: Matchups, slots: Ids) -> Ids:
    """Where each would bat if he started: a hitter outside the nine gets his usual slot."""
    usual = usual_slot(sums["roles"].at(matchups.batter_id))
    return np.where(slots > 0, slots, np.rint(usual).astype(np.int64))


def _rank(matchups: Matchups, values: Floats) -> Ids:
    """From 1 for the lowest on each side. Rounding keeps float noise from breaking ties."""
    order = np.lexsort((matchups.batter_id, values.round(9)))[::-1]
    ranks = np.empty(len(order), np.int64)
    ranks[order] = places_from_last(matchups.side_number[order]) + 1
    return ranks
