"""What the games so far add to a release. It travels with the nightly ratings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, Self

import orjson

from longball.errors import LongballError
from longball.flight.carry import Carry
from longball.flight.carry_log import CarryLog, bundled_carry
from longball.xwoba.calibration.season_map import SeasonMap

_FORMAT_VERSION: Final = 2


@dataclass(frozen=True)
class SeasonState:
    carry: Carry | None = None
    """None until the history has games later than the bundled carry's."""
    season_map: SeasonMap | None = None

    @cached_property
    def carry_log(self) -> CarryLog:
        bundled = bundled_carry()
        if self.carry is None or self.carry.through <= bundled.latest.through:
            return bundled
        return CarryLog([*bundled.nights, self.carry])

    def to_bytes(self) -> bytes:
        """Empty while it adds nothing."""
        if self.carry is None and self.season_map is None:
            return b""
        parts = {"carry": self.carry and self.carry.to_dict(), "season_map": self.season_map}
        return orjson.dumps({"format_version": _FORMAT_VERSION, **parts})

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        if not stored:
            return cls()
        saved = orjson.loads(stored)
        if saved["format_version"] > _FORMAT_VERSION:
            raise LongballError("This xwOBA season map is from a newer Longball. Upgrade it.")
        if saved["format_version"] == 1:  # a season map alone
            return cls(None, SeasonMap.from_dict(saved))
        carry, season_map = saved["carry"], saved["season_map"]
        return cls(carry and Carry.from_dict(carry), season_map and SeasonMap.from_dict(season_map))
