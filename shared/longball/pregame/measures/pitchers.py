"""What pitchers, their workloads and teams' bullpens are rated on."""

from typing import Final

import numpy as np

from longball.pregame.measures import contact, outcomes
from longball.pregame.measures.expectation import NewGames, only
from longball.pregame.measures.measure import Measure, Subject, Tally
from longball.stats.arrays import Ints, Mask
from longball.stats.keys import pair


def home_runs_allowed(games: NewGames) -> Tally:
    return games.home_runs(allowing_for=games.hitter_power * games.park_factor)


def home_runs_to_lefties(games: NewGames) -> Tally | None:
    return only(games.tally(home_runs_allowed), games.plays["bats_left"])


def ground_balls_by_lefties(games: NewGames) -> Tally | None:
    return only(games.tally(outcomes.ground_balls), games.plays["bats_left"])


PITCHERS: Final = Subject(
    "pitchers",
    rows=lambda games: (games.plays["pitcher_id"], games.plays["day"]),
    by_player=True,
    measures={
        "hr": Measure(home_runs_allowed, half_life_days=400, prior=25),
        "hr_left": Measure(home_runs_to_lefties, half_life_days=400, prior=40),
        "pa": Measure(outcomes.plate_appearances, half_life_days=400),
        "ground": Measure(outcomes.ground_balls, half_life_days=200, prior=30),
        "ground_left": Measure(ground_balls_by_lefties, half_life_days=200, prior=60),
        "fly": Measure(outcomes.fly_balls, half_life_days=200, prior=30),
        "strikeout": Measure(outcomes.strikeouts, half_life_days=200, prior=20),
        "strikeout_recent": Measure(outcomes.strikeouts, half_life_days=30, prior=12),
        "extra_base": Measure(outcomes.doubles_and_triples, half_life_days=400, prior=40),
        "on_base": Measure(outcomes.times_on_base, half_life_days=200, prior=150),
        "speed": Measure(contact.speed_over_91, half_life_days=200, prior=600),
        "near_home_run": Measure(contact.near_home_runs, half_life_days=200, prior=15),
    },
)


def home_runs_in_relief(games: NewGames) -> Tally | None:
    return only(games.tally(home_runs_allowed), _in_relief(games))


def ground_balls_in_relief(games: NewGames) -> Tally | None:
    return only(games.tally(outcomes.ground_balls), _in_relief(games))


def strikeouts_in_relief(games: NewGames) -> Tally | None:
    return only(games.tally(outcomes.strikeouts), _in_relief(games))


def _in_relief(games: NewGames) -> Mask:
    return games.plays["pitcher_id"] != games.plays["starter_id"]


BULLPENS: Final = Subject(
    "bullpens",
    rows=lambda games: (games.plays["opponent_id"], games.plays["day"]),
    measures={
        "hr": Measure(home_runs_in_relief, half_life_days=200, prior=60),
        "ground": Measure(ground_balls_in_relief, half_life_days=80, prior=150),
        "strikeout": Measure(strikeouts_in_relief, half_life_days=80, prior=100),
    },
)


def batters_faced(games: NewGames) -> Tally:
    first, faced = _outings(games)
    relieved = _in_relief(games)[first]
    # A reliever who is handed a start goes a little longer than he usually does.
    weight, as_starter = np.where(relieved, 0.4, 1), np.where(relieved, faced + 3, faced)
    return Tally(weight * as_starter, weight)


def _outings(games: NewGames) -> tuple[Ints, Ints]:
    """Each outing's first play, and how many plays it had."""
    outings = pair(games.plays["team_game"], games.plays["pitcher_id"])
    return np.unique(outings, return_index=True, return_counts=True)[1:]


def _pitchers_by_outing(games: NewGames) -> tuple[Ints, Ints]:
    first, _ = _outings(games)
    return games.plays["pitcher_id"][first], games.plays["day"][first]


WORKLOADS: Final = Subject(
    "workloads",
    rows=_pitchers_by_outing,
    by_player=True,
    measures={"faced": Measure(batters_faced, half_life_days=30)},
)
