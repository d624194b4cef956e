"""The calibration that follows the current season, when it goes unlike the last one."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any, Self

from longball.xwoba.calibration.isotonic import ScalarMap
from longball.xwoba.calibration.offsets import Offsets, shifted
from longball.xwoba.calibration.stages import Scores


@dataclass(frozen=True)
class SeasonMap:
    """Applied after the prior-season stages of the release that it was fitted for."""

    release_id: str
    through: date
    """The last day whose games it has seen."""
    scalar_map: ScalarMap | None
    """For xwOBA, once the season has earned one."""
    offsets: Offsets | None = None
    """For the five probabilities. FAIR has none."""

    def applies(self, release_id: str, game_date: date) -> bool:
        """Only to its own release, and to later days of its own season."""
        same_season = game_date.year == self.through.year
        return release_id == self.release_id and same_season and game_date > self.through

    def __call__(self, scores: Scores) -> Scores:
        probabilities, xwoba = scores
        return Scores(
            shifted(probabilities, self.offsets) if self.offsets else probabilities,
            self.scalar_map(xwoba) if self.scalar_map else xwoba,
        )

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """From its fields as JSON."""
        knots, offsets = saved["scalar_map"], saved.get("offsets")
        return cls(
            saved["release_id"],
            date.fromisoformat(saved["through"]),
            knots and ScalarMap(tuple(knots["given"]), tuple(knots["mapped"])),
            offsets and tuple(offsets),
        )
