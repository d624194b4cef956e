"""What is rated, how fast it is forgotten and how much evidence it takes to move."""

from typing import Final, NamedTuple

import numpy as np

from longball.pregame.table import Columns, Floats


class Measure(NamedTuple):
    mark: str
    """What each play or game is scored on."""
    half_life_days: float
    """In days of season: a winter counts as 75."""
    prior: float = 0.0
    """How much average play a rating starts from, in the mark's own units."""


M = Measure
MEASURES: Final[dict[str, dict[str, Measure]]] = {
    "hitters": {
        "hr": M("hr", 330, 5),
        "hr_recent": M("hr", 70, 5),
        "hr_career": M("hr", 1000, 5),
        "hr_career_left": M("hr_left", 1000, 20),
        "fly": M("fly", 200, 15),
        "fly_recent": M("fly", 30, 15),
        "popup": M("popup", 200, 10),
        "ground": M("ground", 200, 30),
        "strikeout": M("strikeout", 200, 15),
        "strikeout_recent": M("strikeout", 30, 15),
        "walk": M("walk", 330, 12),
        "extra_base": M("extra_base", 330, 20),
        "single": M("single", 330, 30),
        "pa": M("pa", 330),
        "pa_recent": M("pa", 15),
        "tracked": M("tracked", 200),
        "barrel": M("barrel", 200, 4),
        "hard": M("hard", 200, 15),
        "speed": M("speed", 200, 120),
        "air_speed": M("air_speed", 200, 500),
        "top_speed": M("top_speed", 200, 3),
        "top_speed_recent": M("top_speed", 40, 3),
        "lofted": M("lofted", 200, 15),
        "pulled": M("pulled", 200, 5),
        "deserved": M("deserved", 200, 3),
        "deserved_recent": M("deserved", 40, 3),
    },
    "roles": {
        "slot": M("slot", 15),
        "started": M("started", 60),
        "turns_taken": M("turns_taken", 60, 40),
        "catcher": M("catcher", 200),
        "up_the_middle": M("up_the_middle", 200),
    },
    "pitchers": {
        "hr": M("hr", 400, 25),
        "hr_left": M("hr_left", 400, 40),
        "ground": M("ground", 200, 30),
        "ground_left": M("ground_left", 200, 60),
        "fly": M("fly", 200, 30),
        "popup": M("popup", 200, 15),
        "strikeout": M("strikeout", 150, 20),
        "strikeout_recent": M("strikeout", 30, 20),
        "walk": M("walk", 200, 20),
        "on_base": M("on_base", 200, 150),
        "extra_base": M("extra_base", 330, 40),
        "pa": M("pa", 330),
        "deserved": M("deserved", 250, 15),
        "hard": M("hard", 200, 100),
        "pulled": M("pulled", 250, 25),
    },
    "workloads": {"faced": M("faced", 30)},
    "bullpens": {
        "hr": M("hr", 200, 60),
        "ground": M("ground", 80, 150),
        "strikeout": M("strikeout", 80, 100),
        "on_base": M("on_base", 100, 400),
        "left_handed": M("left_handed", 40, 30),
    },
    "offenses": {"on_base": M("on_base", 100, 400)},
    "parks": {
        "hr": M("hr", 600, 80),
        "hr_recent": M("hr", 120, 80),
        "hr_left": M("hr_left", 600, 150),
        "wind": M("wind", 2500, 30_000),
        "on_base": M("on_base", 600, 3000),
    },
    "league": {"hr": M("hr", 500), "hr_recent": M("hr", 40, 100), "hr_now": M("hr", 12, 200)},
}


def log_rating(subject: str, sums: Columns, name: str) -> Floats:
    """The log of observed over expected, pulled toward average, which is 0."""
    prior = MEASURES[subject][name].prior
    return np.log((sums[name] + prior) / (sums[f"{name}_due"] + prior))
