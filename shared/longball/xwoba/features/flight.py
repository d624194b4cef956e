"""What the network sees of a ball: its launch, the flight to expect of that, and the wall.

The flight is forecast from earlier days. A ball's own measured distance is never an input.
"""

from typing import Final, NamedTuple

import numpy as np

from longball.flight.still_air import ANGLE_RANGE_DEG, still_air
from longball.flight.walls import DEGREES, needed_ft, wall_place
from longball.stats.arrays import Floats
from longball.xwoba.features.encoder import Balls
from longball.xwoba.features.inputs import INPUTS, Matrix
from longball.xwoba.features.scenes import Scenes

# Spray is good to a degree or two, so the wall is also tried on either side of it.
_NEIGHBORS: Final = np.array([[0], [-2], [2]])
_PLACES: Final = (np.arange(len(DEGREES)) + _NEIGHBORS).clip(0, len(DEGREES) - 1)
# Fielders stand at even angles, which waves describe with fewer weights than ramps would.
_SPRAY_WAVES: Final = np.array([[3], [6], [10], [15], [21]], np.float32)

# Each measure with a typical value and spread, which bring it to the scale of the rest.
_FROM_FAIR: Final[dict[str, tuple[float, float]]] = {
    "launch_speed_mph": (88, 12),
    "launch_angle_deg": (14, 16),
    "spray_unit_x": (0, 0.4),
    "spray_unit_y": (0.85, 0.2),
    "hang_time_proxy_s": (2.5, 2),
    "temperature_delta_f": (3, 30),
    "tailwind_exposure": (0, 50),
    "headwind_exposure": (0, 50),
    "crosswind_exposure": (0, 50),
    "roof_status": (0, 2),
    "shift_rule_era": (1, 1),
}
_FROM_FLIGHT: Final[dict[str, tuple[float, float]]] = {
    "aloft": (0.3, 0.7),
    "carry_ft": (200, 80),
    "carry_right_ft": (0, 80),
    "carry_out_ft": (180, 80),
    "near_wall": (-1, 0.5),
    "over_wall": (-1, 0.5),
    "over_wall_to_left": (-1, 1),
    "over_wall_to_right": (-1, 1),
    "reaches_wall": (-1, 0.5),
    "deep_wall_ft": (0, 25),
    "tall_wall_ft": (0, 10),
}
NETWORK_INPUTS: Final = (
    *_FROM_FAIR,
    *_FROM_FLIGHT,
    *(f"spray_{kind}_{times:g}" for kind in ("sine", "cosine") for times in _SPRAY_WAVES[:, 0]),
)
_FAIR_COLUMNS: Final = np.array([INPUTS.index(name) for name in _FROM_FAIR])
_TYPICAL, _SPREAD = np.array([*(_FROM_FAIR | _FROM_FLIGHT).values()], np.float32).T[:, :, None]


class Flown(NamedTuple):
    """The flight to expect of each ball in its game's air and wind."""

    carry_ft: Floats
    exposure: Floats


def expected_flight(balls: Balls, scenes: Scenes) -> Flown:
    spray, game = np.radians(balls.spray_deg), balls.game_index
    out_mph, right_mph = scenes.game_rows[game, 2], scenes.game_rows[game, 3]
    tailwind_mph = out_mph * np.cos(spray) + right_mph * np.sin(spray)
    still_ft, exposure = still_air(balls.speed_mph, balls.angle_deg, balls.spray_deg)
    lift_ft = scenes.lift_ft[game] + scenes.wind_ft_per_mph[game] * tailwind_mph
    return Flown(still_ft + exposure * lift_ft, exposure)


def shown_carry_ft(carry_ft: Floats, angle_deg: Floats) -> Floats:
    """As it is published. A ball on the ground has no flight to speak of, and so NaN."""
    return np.where(angle_deg < ANGLE_RANGE_DEG[0], np.nan, carry_ft.round(1))


def network_inputs(balls: Balls, scenes: Scenes, inputs: Matrix, carry_ft: Floats) -> Matrix:
    """A row for each of `NETWORK_INPUTS`, and a column for each ball. `inputs` are FAIR's."""
    near = balls.game_index, _PLACES[:, wall_place(balls.spray_deg)]
    wall_ft, height_ft = scenes.wall_ft[near], scenes.height_ft[near]
    spare_ft = carry_ft - needed_ft(wall_ft, height_ft, balls.angle_deg)
    near_wall = np.tanh(spare_ft[0] / 60)
    # The wall's shape can only matter to a ball that comes near it.
    nearness = np.minimum(near_wall + 1, 1)
    fair = inputs.T.take(_FAIR_COLUMNS, axis=0)
    flight = (
        np.tanh(balls.angle_deg / 10),
        carry_ft,
        carry_ft * fair[2],
        carry_ft * fair[3],
        near_wall,
        *np.tanh(spare_ft / 20),
        np.tanh((carry_ft - wall_ft[0]) / 25),
        nearness * (wall_ft[0] - 370),
        nearness * (height_ft[0] - 9),
    )
    measures = (np.concatenate([fair, flight], dtype=np.float32) - _TYPICAL) / _SPREAD
    turns = _SPRAY_WAVES * np.radians(balls.spray_deg).astype(np.float32)
    return np.concatenate([measures, np.sin(turns), np.cos(turns)])
