"""The terms of the chance of starting in the postseason, when teams play their best nine."""

from typing import Final

import numpy as np

from longball.pregame.coefficients import Terms
from longball.pregame.starts.form import SLOW, STEADY, Form, log_odds
from longball.stats.arrays import bounded

# A team that is in rests its stars at the end of September, and that says little about October.
_TUNE_UP_GAMES: Final = 5
_TUNE_UP_WEIGHT: Final = 0.25
_POSTSEASON_WEIGHT: Final = 3.0


def postseason_terms(form: Form) -> Terms:
    own, edge, in_october = form.own, form.matchups.platoon_edge, form.schedule["postseason"]
    # Last year's postseason is still among the recent games only with very old ratings.
    played = in_october.cumprod(axis=1).sum(axis=1)
    games_before = np.arange(in_october.shape[1]) - played[:, None]
    weights = form.around * np.select(
        [games_before < 0, games_before < _TUNE_UP_GAMES], [_POSTSEASON_WEIGHT, _TUNE_UP_WEIGHT], 1
    )
    overall = form.record(weights).share(SLOW, form.usual, 1)
    by_hand = form.record(weights * form.same_hand).share(STEADY, overall, 1)

    begun, rows = played > 0, np.arange(len(played))
    last = begun * (own["started"][:, 0] - 0.5)
    against_this_hand = form.same_hand.argmax(axis=1)
    new_hand = 1 - form.same_hand[:, 0]
    missed = form.idle * (1 - form.returning)
    return {
        "constant": np.ones(len(played)),
        "overall": log_odds(overall),
        "by_hand": log_odds(by_hand),
        "last": last,
        "last.same_hand": last * (1 - new_hand),
        "last_against_this_hand": (against_this_hand < played)
        * (own["started"][rows, against_this_hand] - 0.5),
        "idle": np.log1p(bounded(missed - 1, 0, 10)),
        "edge.part_timer": edge * 4 * overall * (1 - overall),
        "edge.new_hand": edge * np.where(begun, new_hand, 1),
        "catcher": form.catcher,
        "crowding": form.crowding(by_hand * 0.85**missed),
        "power": form.hitter.rating("hr"),
    }
