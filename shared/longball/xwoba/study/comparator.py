"""Five probabilities around Statcast's xwOBA, so that it too has a log loss and a Brier score.

They are a bridge for comparison, and not MLB's own: Savant publishes none.
"""

from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

from longball.gam import Cubic, Gam, fit_gam
from longball.stats.arrays import Floats
from longball.xwoba.outcomes import CLASSES

MIN_BALLS: Final = 5000


@dataclass(frozen=True)
class ProbabilityAdapter:
    """For each class but the last, the chance of stopping there rather than doing better."""

    steps: tuple[Gam, ...]

    def probabilities(self, statcast_xwoba: Floats) -> Floats:
        shares, left = [], np.ones(len(statcast_xwoba))
        for step in self.steps:
            shares.append(left * step.probability(_covariate(statcast_xwoba)))
            left = left - shares[-1]
        return np.column_stack([*shares, left])


def fit_adapter(statcast_xwoba: Floats, classes: NDArray[np.uint8]) -> ProbabilityAdapter | None:
    """Fit to the season before the one compared. None if too few of its balls have a value."""
    known = np.isfinite(statcast_xwoba)
    if known.sum() < MIN_BALLS:
        return None
    steps = []
    for outcome in range(len(CLASSES) - 1):
        rows = known & (classes >= outcome)
        stops = classes[rows] == outcome
        steps.append(fit_gam(_covariate(statcast_xwoba[rows]), stops, [Cubic("root", k=12)]))
    return ProbabilityAdapter(tuple(steps))


def _covariate(statcast_xwoba: Floats) -> dict[str, Floats]:
    # The root spreads out the crowd of near-certain outs.
    return {"root": np.sqrt(statcast_xwoba)}
