"""The carry as it stood on each morning, so that no day is judged by its own games."""

import gzip
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from typing import Self

import orjson

from longball.flight import figures
from longball.flight.carry import Carry, Reading


@dataclass(frozen=True, eq=False)
class CarryLog:
    """`nights` is in date order. The first also serves for any day before it."""

    nights: Sequence[Carry] = (Carry(),)

    @property
    def latest(self) -> Carry:
        return self.nights[-1]

    def before(self, day: date) -> Carry:
        later = bisect_left(self.nights, day, key=lambda night: night.through)
        return self.nights[max(later - 1, 0)]

    def extended(self, readings: Mapping[date, Sequence[Reading]]) -> "CarryLog":
        """With the readings of the days that it has not reached."""
        nights = list(self.nights)
        for day in sorted(readings):
            if day > nights[-1].through:
                nights.append(nights[-1].after(day, readings[day]))
        return CarryLog(nights)

    def to_bytes(self) -> bytes:
        """Each night is stored with only the parks that changed."""
        changes = [
            replace(night, parks=dict(night.parks.items() - last.parks.items())).to_dict()
            for last, night in zip([Carry(), *self.nights], self.nights, strict=False)
        ]
        return gzip.compress(orjson.dumps(changes), mtime=0)

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        nights = [Carry()]
        for change in map(Carry.from_dict, orjson.loads(gzip.decompress(saved))):
            nights.append(Carry(change.through, change.ball, {**nights[-1].parks, **change.parks}))
        return cls(nights[1:])


@cache
def bundled_carry() -> CarryLog:
    """Every night from the start of 2022 to the end of 2025's regular season."""
    return CarryLog.from_bytes(figures.CARRY.read_bytes())
