"""The stages between a model's margins and a published score, in the order they apply."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longball.gam import Gam
from longball.stats.arrays import Floats, Mask
from longball.xwoba.calibration.ground import corrected, fit_ground_gam
from longball.xwoba.calibration.isotonic import IDENTITY, ScalarMap, binned, fit_scalar_map
from longball.xwoba.calibration.offsets import Offsets, fit_offsets, offset_evidence, shifted
from longball.xwoba.calibration.temperature import fit_temperature, softmax
from longball.xwoba.features.inputs import Matrix
from longball.xwoba.outcomes import VALUES


class Scores(NamedTuple):
    probabilities: Floats
    xwoba: Floats


class Margins(NamedTuple):
    """What a model makes of some balls, before any calibration."""

    inputs: Matrix
    """FAIR's, by which the ground balls are told."""
    values: Matrix
    aligned: Mask
    """The model knew how the fielders stood."""


@dataclass(frozen=True)
class Calibration:
    """Each stage's default changes nothing."""

    temperature: float = 1.0
    ground_gam: Gam | None = None
    prior_map: ScalarMap = IDENTITY
    aligned_prior_map: ScalarMap = IDENTITY
    """For balls whose alignment is known. Only some seasons have it, so a model takes knowing it
    as a hint of those seasons' ball; a map for each case brings both to the same level."""
    offsets: tuple[Offsets, Offsets] | None = None
    """Without and with a known alignment. They come before the maps, and FAIR has none."""

    def scores(self, margins: Margins) -> Scores:
        inputs, values, aligned = margins
        probabilities = corrected(self.ground_gam, inputs, softmax(values, self.temperature))
        if self.offsets:
            probabilities = shifted(probabilities, np.array(self.offsets)[aligned.view(np.uint8)])
        implied = (probabilities * VALUES).sum(axis=1)
        xwoba = np.where(aligned, self.aligned_prior_map(implied), self.prior_map(implied))
        return Scores(probabilities, xwoba)

    def to_dict(self) -> dict[str, Any]:
        return {
            "temperature": self.temperature,
            "ground_gam": self.ground_gam and self.ground_gam.to_json(),
            "prior_map": asdict(self.prior_map),
            "aligned_prior_map": asdict(self.aligned_prior_map),
            "offsets": self.offsets,
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        ground_gam = saved["ground_gam"] and Gam.from_json(saved["ground_gam"])
        maps = ScalarMap(**saved["prior_map"]), ScalarMap(**saved["aligned_prior_map"])
        return cls(saved["temperature"], ground_gam, *maps, saved.get("offsets"))


def fit_calibration(
    recorded: Margins,
    withheld: Margins,
    classes: NDArray[np.uint8],
    untouched: Mask,
    *,
    with_offsets: bool = False,
) -> Calibration:
    """Fit each stage in turn to one season, with its alignments as recorded and withheld.

    The temperature uses only the `untouched` rows, which played no part in fitting the model.
    """
    temperature = fit_temperature(recorded.values[untouched], classes[untouched])
    ground_gam = fit_ground_gam(recorded.inputs, softmax(recorded.values, temperature), classes)
    so_far, offsets = Calibration(temperature, ground_gam), None
    if with_offsets:
        without, known = (
            fit_offsets(offset_evidence(so_far.scores(view).probabilities, classes))
            for view in (withheld, recorded)
        )
        so_far = Calibration(temperature, ground_gam, offsets=(offsets := (without, known)))
    prior_map, aligned_map = (
        fit_scalar_map(binned(so_far.scores(view).xwoba, np.take(VALUES, classes)))
        for view in (withheld, recorded)
    )
    return Calibration(temperature, ground_gam, prior_map, aligned_map, offsets)
