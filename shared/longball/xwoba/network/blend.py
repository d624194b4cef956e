"""The default model: the networks and FAIR's trees together, with a calibration of their own."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from longball.xwoba.calibration.stages import Calibration
from longball.xwoba.features.inputs import Matrix
from longball.xwoba.network.networks import Categories, Networks
from longball.xwoba.outcomes import HOME_RUN

TREES_SHARE: Final = 0.2


@dataclass(frozen=True, eq=False)
class Blend:
    categories: Categories
    networks: Networks
    calibration: Calibration


def blended(of_trees: Matrix, of_networks: Matrix) -> Matrix:
    """The margins of both, balls by classes.

    The trees know only the ball and fences of their training seasons. So the networks alone say
    whether a ball is a home run, and the trees have a share in what it is otherwise.
    """
    in_park = of_networks[:, :HOME_RUN]
    margins = of_networks.copy()
    margins[:, :HOME_RUN] += np.float32(TREES_SHARE) * (of_trees[:, :HOME_RUN] - in_park)
    before, after = (np.logaddexp.reduce(each, axis=1) for each in (in_park, margins[:, :HOME_RUN]))
    margins[:, HOME_RUN] += after - before
    return margins
