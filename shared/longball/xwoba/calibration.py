"""The stages between the trees' margins and a published score, in the order they apply."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longball.gam import Gam
from longball.xwoba.forest import Forest
from longball.xwoba.ground import corrected, fit_ground_gam
from longball.xwoba.inputs import ALIGNMENTS, Floats, Matrix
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
    aligned_prior_map: ScalarMap = IDENTITY
    """For balls whose alignment is known. Only some seasons have it, so the trees take knowing it
    as a hint of those seasons' ball; a map for each case brings both to the same level."""

    def scores(self, inputs: Matrix, margins: Matrix) -> Scores:
        probabilities = corrected(self.ground_gam, inputs, softmax(margins, self.temperature))
        implied = (probabilities * VALUES).sum(axis=1)
        unaligned = np.isnan(inputs[:, ALIGNMENTS]).all(axis=1)
        xwoba = np.where(unaligned, self.prior_map(implied), self.aligned_prior_map(implied))
        return Scores(probabilities, xwoba)

    def to_dict(self) -> dict[str, Any]:
        return {
            "temperature": self.temperature,
            "ground_gam": self.ground_gam and self.ground_gam.to_json(),
            "prior_map": asdict(self.prior_map),
            "aligned_prior_map": asdict(self.aligned_prior_map),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        ground_gam = saved["ground_gam"] and Gam.from_json(saved["ground_gam"])
        maps = ScalarMap(**saved["prior_map"]), ScalarMap(**saved["aligned_prior_map"])
        return cls(saved["temperature"], ground_gam, *maps)


def fit_calibration(
    forest: Forest, inputs: Matrix, classes: NDArray[np.uint8], untouched: NDArray[np.bool_]
) -> Calibration:
    """Fit each stage in turn to one season that the trees were not trained on.

    The temperature uses only the `untouched` rows, which did not choose the round count either.
    """
    margins, woba = forest.margins(inputs), np.take(VALUES, classes)
    temperature = fit_temperature(margins[untouched], classes[untouched])
    ground_gam = fit_ground_gam(inputs, softmax(margins, temperature), classes)
    unmapped = Calibration(temperature, ground_gam)
    aligned_map = fit_scalar_map(unmapped.scores(inputs, margins).xwoba, woba)
    hidden = inputs.copy()
    hidden[:, ALIGNMENTS] = np.nan
    prior_map = fit_scalar_map(unmapped.scores(hidden, forest.margins(hidden)).xwoba, woba)
    return Calibration(temperature, ground_gam, prior_map, aligned_map)
