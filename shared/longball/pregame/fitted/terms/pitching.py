"""The terms of `pitching_factor`, weighted by how much of the game the starter should last."""

from typing import Final

import numpy as np

from longball.pregame.coefficients import Terms
from longball.pregame.fitted.evidence import Evidence, decades_past_28
from longball.pregame.inputs.matchups import LEFT_HANDED_BATTERS, LEFT_HANDED_STARTERS, UNNAMED
from longball.pregame.inputs.players import SWITCH

_STARTER: Final = (
    "hr", "ground", "fly", "strikeout", "strikeout_recent", "extra_base", "speed", "near_home_run",
)  # fmt: skip
_BULLPEN: Final = ("hr", "ground", "strikeout")


def pitching_terms(evidence: Evidence) -> Terms:
    matchups, starter, share = evidence.matchups, evidence.starter, evidence.starter_share()
    bats_left, throws_left = matchups.bats_left, matchups.starter_left
    switch, rest = matchups.bats == SWITCH, 1 - share
    more_left = share * (throws_left - LEFT_HANDED_STARTERS)
    his_side = share * (bats_left - LEFT_HANDED_BATTERS)
    new = np.where(matchups.starter_id == UNNAMED, 0, 200 / (starter.observed("pa") + 200) - 0.25)
    age = decades_past_28(matchups, matchups.starter_born, unknown=-0.4 * new)
    return {
        **{f"starter.{name}": share * starter.rating(name) for name in _STARTER},
        "starter.new": share * new,
        "starter.age": share * age,
        **{f"bullpen.{name}": rest * evidence.bullpen.rating(name) for name in _BULLPEN},
        "platoon.both_left": share * (~switch * bats_left * throws_left - 0.05),
        "platoon.both_right": share * (~switch * (1 - bats_left) * (1 - throws_left) - 0.35),
        "platoon.switch_hitter": more_left * switch,
        "platoon.hitter": more_left * evidence.hitter.left_minus_right("hr_career"),
        "platoon.starter_hr": his_side * starter.left_minus_right("hr"),
        "platoon.starter_ground": his_side * starter.left_minus_right("ground"),
    }
