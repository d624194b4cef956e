"""Talent that an operator has projected for a player: a prior, which his games wear away."""

from datetime import date
from typing import Final

import numpy as np

from longball.stats.arrays import Columns, Floats, Ints, bounded
from longball.stats.keyed import KeyedColumns, Totals

REVISION: Final = 1
BY_PLAYER: Final = ()

# Judgement, since the history holds no past projections to fit them on.
_WORTH_PA: Final = {"batter": 250, "pitcher": 400}
_HALF_LIFE_DAYS: Final = 365
_ROUNDING_PA: Final = 25
_AGAINST_LEAGUE: Final = (0.2, 3.0)


def blank() -> Totals:
    return {role: KeyedColumns.empty("rate", "trust", "day") for role in _WORTH_PA}


def in_force(projected: Columns, day: date) -> Totals:
    """Each player's latest projection that counts by this day. `projected` is in date order."""
    pa, home_runs = np.maximum(projected["plate_appearances"], 1e-9), projected["home_runs"]
    # A count rounded to no home runs in a handful of plate appearances says next to nothing.
    trust = np.where(home_runs % 1 == 0, pa / (pa + _ROUNDING_PA), 1)
    figures = {"rate": home_runs / pa, "trust": trust, "day": projected["day"]}
    found = {}
    for role, empty in blank().items():
        rows = (projected["role"] == role) & (projected["day"] <= day.toordinal())
        chosen = {name: column[rows] for name, column in figures.items()}
        found[role] = empty.updated(projected["player_id"][rows], chosen)
    return found


def prior(
    projections: Totals, role: str, ids: Ints, day: date, rated_pa: Floats, league_rate: float
) -> tuple[Floats, Floats]:
    """The log of each projected rate over the league's, and its weight against his rating."""
    own = projections[role].at(ids)
    fresh = 0.5 ** (np.maximum(day.toordinal() - own["day"], 0) / _HALF_LIFE_DAYS)
    weight = own["trust"] * fresh * _WORTH_PA[role] / (_WORTH_PA[role] + rated_pa)
    return np.log(bounded(own["rate"] / league_rate, *_AGAINST_LEAGUE)), weight
