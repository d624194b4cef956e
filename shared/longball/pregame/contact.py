"""What Statcast's measurements say about a ball in play. An untracked ball counts as nothing."""

import numpy as np

from longball.pregame.table import Columns, Floats, Mask


def is_tracked(plays: Columns) -> Mask:
    return np.isfinite(plays["launch_speed_mph"] + plays["launch_angle_deg"])


def is_barrel(plays: Columns) -> Mask:
    speed, angle = plays["launch_speed_mph"], plays["launch_angle_deg"]
    return (speed >= 98) & (angle <= 50) & (speed + angle >= 124) & (1.5 * speed - angle >= 117)


def marks(plays: Columns) -> dict[str, tuple[Floats, Mask]]:
    """For each measure of contact, every play's score and whether the play counts."""
    tracked = is_tracked(plays)
    speed, angle = plays["launch_speed_mph"][tracked], plays["launch_angle_deg"][tracked]
    spray = np.nan_to_num(plays["spray_angle_deg"][tracked])
    pull_deg = np.where(plays["bats_left"][tracked], spray, -spray)
    lofted = np.exp(-0.5 * ((angle - 28) / 9) ** 2)
    # Each degree off the best angle costs more than the last, and the corners are nearer.
    margin_mph = speed - 102.5 - ((angle - 29) / 3.4) ** 2 + np.minimum(abs(spray), 35) / 4.5 - 3
    scores = {
        "hard": speed >= 95,
        "speed": np.maximum(speed - 91, 0),
        "top_speed": _soft_step((speed - 105) / 2),
        "lofted": lofted,
        "pulled": lofted * _soft_step((pull_deg - 12) / 6),
        "deserved": _soft_step(margin_mph / 2.2),
    }
    spread = {name: np.zeros(len(tracked)) for name in scores}
    for name, score in scores.items():
        spread[name][tracked] = score
    in_the_air = tracked & ~(plays["ground_ball"] | plays["popup"])
    return {name: (score, tracked) for name, score in spread.items()} | {
        "tracked": (tracked * 1.0, tracked),
        "barrel": (is_barrel(plays) * 1.0, tracked),
        "air_speed": (np.where(in_the_air, plays["launch_speed_mph"] - 70, 0), in_the_air),
    }


def leaderboard_marks(board: Columns) -> dict[str, tuple[Floats, Floats]]:
    """The measures that a season's leaderboard also gives, as totals and counts of balls."""
    balls = board["attempts"] * 1.0
    return {
        "tracked": (balls, balls),
        "barrel": (board["barrels"], balls),
        "hard": (board["ev95plus"], balls),
        # The harder half's mean is close to 91 mph plus twice the mean excess over 91.
        "speed": (np.maximum(board["ev50"] - 91, 0.5) / 2 * balls, balls),
        "air_speed": ((board["fbld"] - 70) * balls / 2, balls / 2),
    }


def _soft_step(distance: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(distance / 2)
