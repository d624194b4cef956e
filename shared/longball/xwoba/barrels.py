"""Statcast's barrel: a speed and angle at which balls usually go for extra bases."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def is_barrel(speed_mph: ArrayLike, angle_deg: ArrayLike) -> NDArray[np.bool_]:
    """Savant draws the zone in whole miles an hour, so 97.6 counts as 98."""
    speed, angle = np.rint(speed_mph), np.asarray(angle_deg)
    return np.asarray(
        (angle >= 124 - speed)
        & (angle <= 1.5 * speed - 117)
        & (angle >= 4)
        & (angle <= 50)
        & (speed >= 98)
    )
