"""Each active hitter's chance of starting, and the nine that it points to."""

from typing import Final

import numpy as np

from longball.pregame.coefficients import Model, weighted_sum
from longball.pregame.inputs.matchups import Matchups
from longball.pregame.measures.roles import ROLES, usual_slot
from longball.pregame.starts.form import Form
from longball.pregame.starts.postseason import postseason_terms
from longball.pregame.starts.terms import regimes
from longball.stats.arrays import Floats, Ints, Mask, bounded
from longball.stats.keyed import Totals
from longball.stats.logistic import logistic, logit

# About half of a team's opening-day starters are in its next year's opening lineup too.
_STAY_ANOTHER_WINTER: Final = 0.55
# 99%. Anyone can be scratched, though the few postseasons in the fit hardly show it.
_SUREST_LOG_ODDS: Final = 4.6


def log_odds_of_starting(
    usage: Totals, sums: Totals, model: Model, matchups: Matchups, rostered: Mask | bool = False
) -> Floats:
    """Of those who are not known to be `rostered`, some are hurt, sent down or gone."""
    rostered = np.full(len(matchups.batter_id), rostered)
    form, log_odds = Form(usage, sums, matchups, rostered), np.zeros(len(rostered))
    for applies, terms_of in regimes(form):
        if (applies := applies * ~matchups.postseason).any():
            terms = terms_of(form)
            for whose, fitted in ((rostered, model.rostered_starts), (~rostered, model.starts)):
                if whose.any():
                    log_odds += applies * whose * weighted_sum(fitted, terms)
    if matchups.postseason.any():
        terms = postseason_terms(form)
        in_october = weighted_sum(model.postseason_starts, terms)
        log_odds += matchups.postseason * np.minimum(in_october, _SUREST_LOG_ODDS)
    # The fit allows for one winter's departures. Older ratings have missed more.
    if (more_winters := ~rostered * (form.days_off // 365).clip(0, 10)).any():
        log_odds = logit(logistic(log_odds) * _STAY_ANOTHER_WINTER**more_winters)
    return log_odds


def shifted_to_nine(log_odds: Floats, side_numbers: Ints) -> Floats:
    """A posted roster is everyone there is, so its chances must add up to nine starts."""
    _, side, hitters = np.unique(side_numbers, return_inverse=True, return_counts=True)
    starts = np.minimum(9, 0.98 * hitters)
    for _ in range(8):
        chances = logistic(log_odds)
        short, spread = (
            starts - np.bincount(side, chances),
            np.bincount(side, chances * (1 - chances)),
        )
        log_odds = log_odds + ((hitters >= 9) * bounded(short / spread, -1.5, 1.5))[side]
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
