"""What Statcast's measurements say about a ball in play. An untracked ball counts as nothing."""

import numpy as np

from longball.pregame.table import Columns, Floats, Mask, bounded
from longball.xwoba import barrels


def is_tracked(plays: Columns) -> Mask:
    return np.isfinite(plays["launch_speed_mph"] + plays["launch_angle_deg"])


def is_barrel(plays: Columns) -> Mask:
    return barrels.is_barrel(plays["launch_speed_mph"], plays["launch_angle_deg"])


def marks(plays: Columns) -> dict[str, tuple[Floats, Mask]]:
    """For each measure of contact, every play's score and whether the play counts."""
    tracked = is_tracked(plays)
    if not len(balls := np.flatnonzero(tracked)):
        return {}
    speed, angle = plays["launch_speed_mph"][balls], plays["launch_angle_deg"][balls]
    spray = np.nan_to_num(plays["spray_angle_deg"][balls])
    pull_deg = np.where(plays["bats_left"][balls], spray, -spray)
    # How much harder the ball was hit than a home run needs at its angle and spray, fitted on 2022.
    off_angle = (angle - 28.9) / np.where(angle < 28.9, 2.7, 4.8)
    toward_a_corner = np.minimum(abs(spray), 45) / 5.8 + bounded(pull_deg, -45, 45) / 17.4
    margin_mph = speed - 104.5 - off_angle**2 + toward_a_corner
    pulled = _soft_step((pull_deg - 12) / 6)
    scores = {
        "speed": np.maximum(speed - 91, 0),
        "top_speed": np.exp((np.minimum(speed, 120) - 105) / 7),
        "barrel": barrels.is_barrel(speed, angle),
        "pull": pulled,
        "pulled_loft": pulled * np.exp(-0.5 * ((angle - 28) / 9) ** 2),
        "near_home_run": _soft_step(margin_mph / 6),
    }
    spread = {name: np.zeros(len(tracked)) for name in scores}
    for name, score in scores.items():
        spread[name][balls] = score
    in_the_air = tracked & ~(plays["ground_ball"] | plays["popup"])
    return {name: (score, tracked) for name, score in spread.items()} | {
        "tracked": (tracked * 1.0, tracked),
        "air_speed": (np.where(in_the_air, plays["launch_speed_mph"] - 70, 0), in_the_air),
    }


def leaderboard_marks(board: Columns) -> dict[str, tuple[Floats, Floats]]:
    """The measures that a season's leaderboard also gives, as totals and counts of balls."""
    balls = board["attempts"] * 1.0
    return {
        "tracked": (balls, balls),
        "barrel": (board["barrels"], balls),
        # The harder half's mean is close to 91 mph plus twice the mean excess over 91.
        "speed": (np.maximum(board["ev50"] - 91, 0.5) / 2 * balls, balls),
        "air_speed": ((board["fbld"] - 70) * balls / 2, balls / 2),
    }


def _soft_step(distance: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(distance / 2)
