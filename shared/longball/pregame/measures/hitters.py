"""What hitters, and their teams' offenses, are rated on."""

from typing import Final

from longball.pregame.measures import contact, outcomes
from longball.pregame.measures.expectation import NewGames, only
from longball.pregame.measures.measure import Measure, Subject, Tally


def home_runs_hit(games: NewGames) -> Tally:
    return games.home_runs(allowing_for=games.pitcher_power * games.park_factor)


def home_runs_off_lefties(games: NewGames) -> Tally | None:
    return only(games.tally(home_runs_hit), games.plays["throws_left"])


HITTERS: Final = Subject(
    "hitters",
    rows=lambda games: (games.plays["batter_id"], games.plays["day"]),
    by_player=True,
    measures={
        "hr": Measure(home_runs_hit, half_life_days=330, prior=5),
        "hr_recent": Measure(home_runs_hit, half_life_days=70, prior=5),
        "hr_career": Measure(home_runs_hit, half_life_days=1000, prior=5),
        "hr_career_left": Measure(home_runs_off_lefties, half_life_days=1000, prior=20),
        "pa": Measure(outcomes.plate_appearances, half_life_days=330),
        "fly": Measure(outcomes.fly_balls, half_life_days=200, prior=10),
        "fly_recent": Measure(outcomes.fly_balls, half_life_days=40, prior=15),
        "ground_recent": Measure(outcomes.ground_balls, half_life_days=40, prior=15),
        "popup": Measure(outcomes.popups, half_life_days=200, prior=5),
        "strikeout": Measure(outcomes.strikeouts, half_life_days=200, prior=8),
        "strikeout_recent": Measure(outcomes.strikeouts, half_life_days=40, prior=4),
        "extra_base": Measure(outcomes.doubles_and_triples, half_life_days=330, prior=20),
        "extra_base_recent": Measure(outcomes.doubles_and_triples, half_life_days=40, prior=5),
        "tracked": Measure(contact.tracked_balls, half_life_days=200),
        "tracked_recent": Measure(contact.tracked_balls, half_life_days=40),
        "speed": Measure(contact.speed_over_91, half_life_days=200, prior=60),
        "speed_recent": Measure(contact.speed_over_91, half_life_days=40, prior=30),
        "air_speed": Measure(contact.speed_in_the_air, half_life_days=200, prior=500),
        "barrel": Measure(contact.barrels, half_life_days=200, prior=4),
        "top_speed": Measure(contact.top_speed, half_life_days=200, prior=3),
        "top_speed_recent": Measure(contact.top_speed, half_life_days=40, prior=2),
        "pull": Measure(contact.pulled_balls, half_life_days=200, prior=10),
        "pulled_loft": Measure(contact.pulled_with_loft, half_life_days=200, prior=5),
        "near_home_run": Measure(contact.near_home_runs, half_life_days=200, prior=3),
    },
)

OFFENSES: Final = Subject(
    "offenses",
    rows=lambda games: (games.plays["team_id"], games.plays["day"]),
    measures={"on_base": Measure(outcomes.times_on_base, half_life_days=100, prior=400)},
)
