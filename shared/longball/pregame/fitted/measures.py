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


# A measure named `x_left` is the part of `x` that came with a left-hander, at the same half-life.
MEASURES: Final[dict[str, dict[str, Measure]]] = {
    "hitters": {
        "hr": Measure("hr", 330, 5),
        "hr_recent": Measure("hr", 70, 5),
        "hr_career": Measure("hr", 1000, 5),
        "hr_career_left": Measure("hr_left", 1000, 20),
        "pa": Measure("pa", 330),
        "fly": Measure("fly", 200, 10),
        "fly_recent": Measure("fly", 40, 15),
        "ground_recent": Measure("ground", 40, 15),
        "popup": Measure("popup", 200, 5),
        "strikeout": Measure("strikeout", 200, 8),
        "strikeout_recent": Measure("strikeout", 40, 4),
        "extra_base": Measure("extra_base", 330, 20),
        "extra_base_recent": Measure("extra_base", 40, 5),
        "tracked": Measure("tracked", 200),
        "tracked_recent": Measure("tracked", 40),
        "speed": Measure("speed", 200, 60),
        "speed_recent": Measure("speed", 40, 30),
        "air_speed": Measure("air_speed", 200, 500),
        "barrel": Measure("barrel", 200, 4),
        "top_speed": Measure("top_speed", 200, 3),
        "top_speed_recent": Measure("top_speed", 40, 2),
        "pull": Measure("pull", 200, 10),
        "pulled_loft": Measure("pulled_loft", 200, 5),
        "near_home_run": Measure("near_home_run", 200, 3),
    },
    "roles": {
        "slot": Measure("slot", 15),
        "started": Measure("started", 60),
        "turns_taken": Measure("turns_taken", 70, 40),
        "catcher": Measure("catcher", 200),
        "up_the_middle": Measure("up_the_middle", 200),
    },
    "pitchers": {
        "hr": Measure("hr", 400, 25),
        "hr_left": Measure("hr_left", 400, 40),
        "pa": Measure("pa", 400),
        "ground": Measure("ground", 200, 30),
        "ground_left": Measure("ground_left", 200, 60),
        "fly": Measure("fly", 200, 30),
        "strikeout": Measure("strikeout", 200, 20),
        "strikeout_recent": Measure("strikeout", 30, 12),
        "extra_base": Measure("extra_base", 400, 40),
        "on_base": Measure("on_base", 200, 150),
        "speed": Measure("speed", 200, 600),
        "near_home_run": Measure("near_home_run", 200, 15),
    },
    "workloads": {"faced": Measure("faced", 30)},
    "bullpens": {
        "hr": Measure("hr", 200, 60),
        "ground": Measure("ground", 80, 150),
        "strikeout": Measure("strikeout", 80, 100),
    },
    "offenses": {"on_base": Measure("on_base", 100, 400)},
    "parks": {
        "hr": Measure("hr", 600, 80),
        "hr_left": Measure("hr_left", 600, 150),
        "hr_recent": Measure("hr", 120, 80),
        "on_base": Measure("on_base", 600, 3000),
        "wind": Measure("wind", 2500, 30_000),
    },
    "league": {
        "hr": Measure("hr", 500),
        "hr_recent": Measure("hr", 40, 100),
        "hr_now": Measure("hr", 12, 200),
    },
}


def log_rating(subject: str, sums: Columns, name: str) -> Floats:
    """The log of observed over expected, pulled toward average, which is 0."""
    prior = MEASURES[subject][name].prior
    return np.log((sums[name] + prior) / (sums[f"{name}_due"] + prior))


def left_minus_right(subject: str, sums: Columns, name: str) -> Floats:
    """How much higher a log rating is with a left-hander than with a right-hander."""
    prior = MEASURES[subject][f"{name}_left"].prior
    overall = np.exp(log_rating(subject, sums, name))
    left, left_due = sums[f"{name}_left"], sums[f"{name}_left_due"] * overall
    right, right_due = sums[name] - left, sums[f"{name}_due"] * overall - left_due
    return np.log((left + prior) / (left_due + prior) * (right_due + prior) / (right + prior))


def average(sums: Columns, name: str, usual: float, prior_games: float) -> Floats:
    """A measure's mean per game, pulled toward what is usual."""
    return (sums[name] + prior_games * usual) / (sums[f"{name}_due"] + prior_games)


def usual_slot(role: Columns) -> Floats:
    """Where he has batted lately. Someone who has never started goes seventh."""
    return average(role, "slot", 7, 0.01)
