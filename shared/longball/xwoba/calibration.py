"""The stages between the trees' margins and a published score, in the order they apply."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longball.gam import Gam
from longball.xwoba.ground import corrected, fit_ground_gam
from longball.xwoba.inputs import Floats, Matrix
from longball.xwoba.isotonic import IDENTITY, ScalarMap, fit_scalar_map
from longball.xwoba.outcomes import VALUES
from longball.xwoba.temperature import fit_temperature, softmax


class Scores(NamedTuple):
    probabilities: Floats
    xwoba: Floats


@dataclass(frozen=True)
class Calibration:
    """Each stage's default changes nothing."""

    temperature: float = 1.0
    ground_gam: Gam | None = None
    prior_map: ScalarMap = IDENTITY

    def scores(self, inputs: Matrix, margins: Matrix) -> Scores:
        probabilities = corrected(self.ground_gam, inputs, softmax(margins, self.temperature))
        return Scores(probabilities, self.prior_map((probabilities * VALUES).sum(axis=1)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "temperature": self.temperature,
            "ground_gam": self.ground_gam and self.ground_gam.to_json(),
            "prior_map": asdict(self.prior_map),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        ground_gam = saved["ground_gam"] and Gam.from_json(saved["ground_gam"])
        return cls(saved["temperature"], ground_gam, ScalarMap(**saved["prior_map"]))


def fit_calibration(
    inputs: Matrix, margins: Matrix, classes: NDArray[np.uint8], untouched: NDArray[np.bool_]
) -> Calibration:
    """Fit each stage in turn to one season that the trees were not trained on.

    The temperature uses only the `untouched` rows, which did not choose the round count either.
    """
    temperature = fit_temperature(margins[untouched], classes[untouched])
    ground_gam = fit_ground_gam(inputs, softmax(margins, temperature), classes)
    implied = Calibration(temperature, ground_gam).scores(inputs, margins).xwoba
    return Calibration(temperature, ground_gam, fit_scalar_map(implied, np.take(VALUES, classes)))
