"""Statistics of how hard and where a ball was hit. An untracked ball counts as nothing."""

import numpy as np

from longball.pregame.measures.expectation import NewGames
from longball.pregame.measures.measure import Statistic, Tally
from longball.stats.arrays import Columns, Floats, bounded
from longball.stats.logistic import logistic
from longball.xwoba.barrels import is_barrel


def tracked_balls(games: NewGames) -> Tally | None:
    return games.on_contact(np.ones(len(games.balls["speed_mph"])))


def barrels(games: NewGames) -> Tally | None:
    return games.on_contact(is_barrel(games.balls["speed_mph"], games.balls["angle_deg"]))


def speed_over_91(games: NewGames) -> Tally | None:
    return games.on_contact(np.maximum(games.balls["speed_mph"] - 91, 0))


def top_speed(games: NewGames) -> Tally | None:
    """Nearly all of it comes from the few hardest balls."""
    return games.on_contact(np.exp((np.minimum(games.balls["speed_mph"], 120) - 105) / 7))


def speed_in_the_air(games: NewGames) -> Tally | None:
    plays = games.plays
    if not (lifted := games.tracked & ~(plays["ground_ball"] | plays["popup"])).any():
        return None
    return games.against_league(np.where(lifted, plays["launch_speed_mph"] - 70, 0), lifted)


def pulled_balls(games: NewGames) -> Tally | None:
    return games.on_contact(_pulled(games.balls))


def pulled_with_loft(games: NewGames) -> Tally | None:
    lofted = np.exp(-0.5 * ((games.balls["angle_deg"] - 28) / 9) ** 2)
    return games.on_contact(_pulled(games.balls) * lofted)


def near_home_runs(games: NewGames) -> Tally | None:
    """How a ball's speed compares with what a home run needs at its angles, as fitted on 2022."""
    balls, angle_deg = games.balls, games.balls["angle_deg"]
    off_angle = (angle_deg - 28.9) / np.where(angle_deg < 28.9, 2.7, 4.8)
    toward_a_corner = (
        np.minimum(abs(balls["spray_deg"]), 45) / 5.8 + bounded(balls["pull_deg"], -45, 45) / 17.4
    )
    margin_mph = balls["speed_mph"] - 104.5 - off_angle**2 + toward_a_corner
    return games.on_contact(logistic(margin_mph / 6))


def from_leaderboard(leaderboard: Columns) -> dict[Statistic, Tally]:
    """The statistics that a season's leaderboard also gives, with a row for each hitter."""
    balls = leaderboard["attempts"] * 1.0

    def against_league(total: Floats, among: Floats) -> Tally:
        return Tally(total, among * total.sum() / max(among.sum(), 1))

    # The harder half's mean is close to 91 mph plus twice the mean excess over 91.
    over_91 = np.maximum(leaderboard["ev50"] - 91, 0.5) / 2
    return {
        tracked_balls: against_league(balls, balls),
        barrels: against_league(leaderboard["barrels"], balls),
        speed_over_91: against_league(over_91 * balls, balls),
        speed_in_the_air: against_league((leaderboard["fbld"] - 70) * balls / 2, balls / 2),
    }


def _pulled(balls: Columns) -> Floats:
    return logistic((balls["pull_deg"] - 12) / 6)
