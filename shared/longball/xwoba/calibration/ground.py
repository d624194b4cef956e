"""The correction between out and single for balls hit a little way into the ground."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.errors import LongballError
from longball.gam import Cubic, Gam, fit_gam
from longball.stats.arrays import Floats
from longball.xwoba.features.inputs import ANGLE, HANG_TIME, INPUTS, SPEED, SPRAY_X, SPRAY_Y, Matrix
from longball.xwoba.outcomes import OUT, SINGLE

MIN_ROWS: Final = 10_000
MAX_LOGIT_SHIFT: Final = 0.25
_SMOOTHED: Final = (ANGLE, SPEED, SPRAY_X, SPRAY_Y)


def is_eligible(inputs: Matrix) -> NDArray[np.bool_]:
    speed, angle = inputs[:, SPEED], inputs[:, ANGLE]
    grounded = (inputs[:, HANG_TIME] == 0) & (angle >= -20) & (angle < 0)
    return np.asarray(grounded & (speed >= 55) & (speed <= 100))


def fit_ground_gam(inputs: Matrix, probabilities: Floats, classes: NDArray[np.uint8]) -> Gam | None:
    """None, which means no correction, with too few rows or a fit that fails."""
    rows = is_eligible(inputs) & (classes <= SINGLE)
    if rows.sum() < MIN_ROWS:
        return None
    covariates = _covariates(inputs[rows])
    offset = np.log(probabilities[rows, SINGLE] / probabilities[rows, OUT])
    smooths = [Cubic(name, k=4) for name in covariates]
    try:
        gam = fit_gam(covariates, classes[rows] == SINGLE, smooths, offset=offset, select=True)
    except (np.linalg.LinAlgError, LongballError):
        return None
    return gam if np.isfinite(gam.logit(covariates)).all() else None


def corrected(gam: Gam | None, inputs: Matrix, probabilities: Floats) -> Floats:
    """Move probability between out and single on eligible balls, and leave all else as it was."""
    if gam is None or not (rows := is_eligible(inputs)).any():
        return probabilities
    shift = gam.logit(_covariates(inputs[rows])).clip(-MAX_LOGIT_SHIFT, MAX_LOGIT_SHIFT)
    out, single = probabilities[rows, OUT], probabilities[rows, SINGLE]
    tilted = single * np.exp(shift)
    moved = probabilities.copy()
    moved[rows, OUT] = (out + single) * out / (out + tilted)
    moved[rows, SINGLE] = (out + single) * tilted / (out + tilted)
    return moved


def _covariates(inputs: Matrix) -> dict[str, Floats]:
    return {INPUTS[column]: inputs[:, column].astype(np.float64) for column in _SMOOTHED}
