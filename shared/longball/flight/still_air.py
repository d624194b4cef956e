"""How far a ball flies in still air at sea level and 70°F, from how it left the bat."""

from functools import cache
from typing import Final, NamedTuple

import numpy as np
import orjson

from longball.flight import figures
from longball.stats.arrays import Floats, bounded

# The launches that the surface is fitted to. Beyond them a flight tapers to nothing.
SPEED_RANGE_MPH: Final = (70.0, 122.0)
ANGLE_RANGE_DEG: Final = (10.0, 55.0)
SPRAY_RANGE_DEG: Final = (-50.0, 50.0)
TERMS: Final = (3, 5, 5)
"""How many powers of speed, angle and spray the surface multiplies together."""

_REFERENCE_FT: Final = 350.0


class Flights(NamedTuple):
    distance_ft: Floats
    exposure: Floats
    """How much the air tells on each ball. It is 1 for one hit at 30° that flies 350 feet."""


def still_air(
    speed_mph: Floats, angle_deg: Floats, spray_deg: Floats, surface: Floats | None = None
) -> Flights:
    """The bundled surface serves unless another is given."""
    speed, angle, spray = launch_powers(speed_mph, angle_deg, spray_deg)
    by_speed = np.einsum("ijk,kn->ijn", _bundled() if surface is None else surface, spray)
    fitted_ft = np.einsum("in,in->n", np.einsum("ijn,jn->in", by_speed, angle), speed)
    low_deg, high_deg = ANGLE_RANGE_DEG
    aloft = np.minimum(angle_deg / low_deg, (90 - angle_deg) / (90 - high_deg))
    distance_ft = fitted_ft * bounded(aloft, 0, 1) * np.minimum(speed_mph / SPEED_RANGE_MPH[0], 1)
    # A long ball meets more air, and a high one is in it for longer.
    exposure = (distance_ft / _REFERENCE_FT) ** 2 * bounded((angle_deg - low_deg) / 20, 0, 2)
    return Flights(distance_ft, exposure)


_LOWS, _HIGHS = np.transpose([SPEED_RANGE_MPH, ANGLE_RANGE_DEG, SPRAY_RANGE_DEG])[:, :, None]
_MIDDLES, _HALF_WIDTHS = (_LOWS + _HIGHS) / 2, (_HIGHS - _LOWS) / 2


def launch_powers(speed_mph: Floats, angle_deg: Floats, spray_deg: Floats) -> list[Floats]:
    """For each of the three, scaled to run from -1 to 1, a row for each power from 0 up."""
    scaled = bounded((np.array([speed_mph, angle_deg, spray_deg]) - _MIDDLES) / _HALF_WIDTHS, -1, 1)
    powers = np.ones((max(TERMS), *scaled.shape))
    for power in range(1, len(powers)):
        np.multiply(powers[power - 1], scaled, out=powers[power])
    return [powers[:count, which] for which, count in enumerate(TERMS)]


@cache
def _bundled() -> Floats:
    return np.array(orjson.loads(figures.STILL_AIR.read_bytes()))
