"""From measurements to model inputs: the one path for training, files and live balls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from longball.flight.environment import Climates, Environment, Game
from longball.stats.arrays import Floats
from longball.xwoba.features.inputs import Matrix, input_matrix

REFERENCE_TEMPERATURE_F: Final = 70.0
GRAVITY_MPH_PER_S: Final = 32.174 * 3600 / 5280

Alignment = tuple[str | None, str | None]
"""How the infield and the outfield stood, in Savant's words."""


class Balls(NamedTuple):
    """Tracked balls, column by column."""

    speed_mph: Floats
    angle_deg: Floats
    spray_deg: Floats
    game_index: NDArray[np.intp]
    """Which of `games` each was hit in."""
    alignment_index: NDArray[np.intp]
    games: Sequence[Game]
    alignments: Sequence[Alignment]

    def some(self, rows: slice) -> "Balls":
        columns = self.speed_mph, self.angle_deg, self.spray_deg
        speed_mph, angle_deg, spray_deg = (column[rows] for column in columns)
        indexes = self.game_index[rows], self.alignment_index[rows]
        return Balls(speed_mph, angle_deg, spray_deg, *indexes, self.games, self.alignments)

    def without_alignment(self) -> "Balls":
        return self._replace(alignments=[(None, None)] * len(self.alignments))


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

    def game_rows(self, games: Sequence[Game]) -> Floats:
        """For each game, its park's code and then its `Environment`."""
        rows = [(self.park_code(game.venue_id), *self.climates.environment(game)) for game in games]
        return np.array(rows).reshape(-1, 1 + len(Environment._fields))

    def encode(self, balls: Balls, game_rows: Floats | None = None) -> Matrix:
        by_game = self.game_rows(balls.games) if game_rows is None else game_rows
        park, temperature_f, wind_out, wind_right, closed, banned = by_game[balls.game_index].T
        known = self.infield_alignments, self.outfield_alignments
        codes = np.array([list(map(_code, pair, known)) for pair in balls.alignments])
        infield, outfield = codes.reshape(-1, 2)[balls.alignment_index].T
        spray = np.radians(balls.spray_deg)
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
                "if_alignment_v1": infield,
                "of_alignment_v1": outfield,
            }
        )


def alignment_key(name: str) -> str:
    return name.strip().casefold()


def rounded_spray(spray_deg: Floats) -> Floats:
    """Sources round spray differently, and a tree can tell any two numbers apart."""
    return spray_deg.round(2)


def _code(name: str | None, known: Sequence[str]) -> float:
    return known.index(key) if name and (key := alignment_key(name)) in known else math.nan
