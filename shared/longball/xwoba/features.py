"""From measurements to model inputs: the one path for training, files and live balls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longball.flight.environment import Climates, Game
from longball.xwoba.inputs import Floats, Matrix, input_matrix

REFERENCE_TEMPERATURE_F: Final = 70.0
GRAVITY_MPH_PER_S: Final = 32.174 * 3600 / 5280


class Balls(NamedTuple):
    """Tracked balls, column by column. `game_index` says which of `games` each was hit in."""

    speed_mph: Floats
    angle_deg: Floats
    spray_deg: Floats
    infield_alignment: Sequence[str | None]
    outfield_alignment: Sequence[str | None]
    game_index: NDArray[np.integer[Any]]
    games: Sequence[Game]


@dataclass(frozen=True)
class Encoder:
    """The categories a model was trained on, and the conditions it assumes without a record.

    Any other park or alignment becomes a missing value, which training taught to mean neutral.
    """

    venue_ids: Sequence[int]
    infield_alignments: Sequence[str]
    outfield_alignments: Sequence[str]
    climates: Climates

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        return cls(
            saved["venue_ids"],
            saved["infield_alignments"],
            saved["outfield_alignments"],
            Climates.from_dict(saved),
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "venue_ids": self.venue_ids,
            "infield_alignments": self.infield_alignments,
            "outfield_alignments": self.outfield_alignments,
            **self.climates.to_dict(),
        }

    def park_code(self, venue_id: int | None) -> float:
        return self.venue_ids.index(venue_id) if venue_id in self.venue_ids else math.nan

    def encode(self, balls: Balls) -> Matrix:
        by_game = np.array([self._game_row(game) for game in balls.games]).reshape(-1, 6)
        park, temperature_f, wind_out, wind_right, closed, banned = by_game[balls.game_index].T
        # Sources round spray differently, and a tree can tell any two numbers apart.
        spray = np.radians(balls.spray_deg.round(2))
        right, out = np.sin(spray), np.cos(spray)
        rise_mph = balls.speed_mph * np.sin(np.radians(balls.angle_deg))
        hang_time_s = np.maximum(2 * rise_mph / GRAVITY_MPH_PER_S, 0)
        along = (wind_out * out + wind_right * right) * hang_time_s
        return input_matrix(
            {
                "launch_speed_mph": balls.speed_mph,
                "launch_angle_deg": balls.angle_deg,
                "spray_unit_x": right,
                "spray_unit_y": out,
                "hang_time_proxy_s": hang_time_s,
                "temperature_delta_f": temperature_f - REFERENCE_TEMPERATURE_F,
                "tailwind_exposure": np.maximum(along, 0),
                "headwind_exposure": np.maximum(-along, 0),
                "crosswind_exposure": (wind_right * out - wind_out * right) * hang_time_s,
                "park_canonical_id": park,
                "roof_status": closed,
                "shift_rule_era": banned,
                "if_alignment_v1": _codes(balls.infield_alignment, self.infield_alignments),
                "of_alignment_v1": _codes(balls.outfield_alignment, self.outfield_alignments),
            }
        )

    def _game_row(self, game: Game) -> tuple[float, ...]:
        return self.park_code(game.venue_id), *self.climates.environment(game)


def alignment_key(name: str) -> str:
    return name.strip().casefold()


def _codes(names: Sequence[str | None], known: Sequence[str]) -> list[float]:
    code: dict[str | None, float] = {
        name: known.index(key)
        for name in set(names)
        if name and (key := alignment_key(name)) in known
    }
    return [code.get(name, math.nan) for name in names]
