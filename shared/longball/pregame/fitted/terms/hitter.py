"""The terms of `hitter_skill`."""

import math
from typing import Final

import numpy as np

from longball.pregame.coefficients import Terms
from longball.pregame.fitted.evidence import TYPICAL_RATE, Evidence, decades_past_28

_APPROACH: Final = (
    "fly", "fly_recent", "ground_recent", "popup", "strikeout", "strikeout_recent", "extra_base",
    "extra_base_recent",
)  # fmt: skip
_CONTACT: Final = (
    "speed", "speed_recent", "air_speed", "barrel", "top_speed", "top_speed_recent", "pull",
    "pulled_loft", "near_home_run",
)  # fmt: skip


def hitter_terms(evidence: Evidence) -> Terms:
    hitter, role, matchups = evidence.hitter, evidence.role, evidence.matchups
    rating, power, pa = hitter.rating, hitter.rating("hr"), hitter.observed("pa")
    # Contact quality takes over from the record as tracked balls build up. Without any, it is 0.
    tracked = hitter.observed("tracked") / (hitter.observed("tracked") + 100)
    tracked_lately = hitter.observed("tracked_recent") / (hitter.observed("tracked_recent") + 50)
    # Until there is a record, position and strikeouts say what kind of hitter he is.
    new = 150 / (pa + 150)
    age = decades_past_28(matchups, matchups.born, unknown=-0.4 * new)
    catcher = role.mean("catcher", 0.11, 0.5) - 0.11
    up_the_middle = role.mean("up_the_middle", 0.33, 0.5) - 0.33
    return {
        "power.hr": power,
        "power.hr_recent": rating("hr_recent"),
        "power.hr_career": rating("hr_career"),
        "power.curve": power**2 - 0.1,
        "power.with_ground_balls": power * rating("ground_recent"),
        "power.with_extra_bases": power * rating("extra_base_recent"),
        "power.with_league": power * math.log(evidence.league.rate / TYPICAL_RATE),
        "power.with_age": power * age,
        "power.hr_when_tracked": tracked * power,
        "power.career_when_tracked": tracked * rating("hr_career"),
        "power.recent_when_tracked": tracked_lately * rating("hr_recent"),
        **{f"approach.{name}": rating(name) for name in _APPROACH},
        "approach.strikeout_when_new": new * rating("strikeout"),
        "approach.popup_when_new": new * rating("popup"),
        "approach.extra_base_when_tracked": tracked_lately * rating("extra_base_recent"),
        **{f"contact.{name}": rating(name) for name in _CONTACT},
        "contact.speed_with_flies": rating("speed") * rating("fly"),
        "role.age": age,
        "role.age_curve": age**2 - 0.15,
        "role.experience": np.log((pa + 20) / 600),
        "role.catcher": catcher,
        "role.catcher_when_new": new * catcher,
        "role.up_the_middle": up_the_middle,
        "role.up_the_middle_when_new": new * up_the_middle,
    }
