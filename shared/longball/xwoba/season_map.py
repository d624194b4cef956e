"""The map that follows the current season, when its ball flies unlike the last one's."""

from dataclasses import dataclass
from datetime import date
from typing import Final, Self

import orjson

from longball.errors import LongballError
from longball.xwoba.isotonic import ScalarMap

_FORMAT_VERSION: Final = 1


@dataclass(frozen=True)
class SeasonMap:
    """Applied after the prior-season map of the release that it was fitted for."""

    release_id: str
    through: date
    """The last day whose games it has seen."""
    scalar_map: ScalarMap

    def applies(self, release_id: str, game_date: date) -> bool:
        """Only to its own release, and to later days of its own season."""
        same_season = game_date.year == self.through.year
        return release_id == self.release_id and same_season and game_date > self.through

    def to_json(self) -> str:
        return orjson.dumps({"format_version": _FORMAT_VERSION, **vars(self)}).decode()

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        saved = orjson.loads(text)
        if saved["format_version"] > _FORMAT_VERSION:
            raise LongballError(
                "This xwOBA season map is from a newer Longball. Upgrade to use it."
            )
        knots = {name: tuple(values) for name, values in saved["scalar_map"].items()}
        return cls(saved["release_id"], date.fromisoformat(saved["through"]), ScalarMap(**knots))
