"""Where balls were hit: each game's weather, air and wall, worked out once for all its balls."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from longball.flight.carry_log import CarryLog
from longball.flight.environment import Game
from longball.flight.walls import DEGREES, Walls, judged_place
from longball.parks import NO_VENUE, Park
from longball.stats.arrays import Floats
from longball.xwoba.features.encoder import Balls, Encoder


class Scenes(NamedTuple):
    """A row for each game."""

    game_rows: Floats
    """As the encoder gives them."""
    lift_ft: Floats
    wind_ft_per_mph: Floats
    air_ft: Floats
    """The part of the lift that is the park's own, and lasts."""
    wall_ft: Floats
    """Games by degrees, as is `height_ft`."""
    height_ft: Floats

    @classmethod
    def of(
        cls,
        games: Sequence[Game],
        encoder: Encoder,
        carry: CarryLog,
        walls: Walls,
        parks: Sequence[Park] | None = None,
    ) -> Self:
        """`parks`, one for each game, may say more of a venue than Longball knows by its id."""
        game_rows = encoder.game_rows(games)
        parks = parks or [walls.park(game.venue_id or NO_VENUE) for game in games]
        lifts, standing = [], []
        for game, place, temperature_f in zip(games, parks, game_rows[:, 1].tolist(), strict=True):
            known = carry.before(game.day)
            air_ft = known.air_on(place, game.day).air_ft
            lifts.append((*known.lift(place, game.day, temperature_f), air_ft))
            standing.append(walls.of(place, game.day.year))
        lift_ft, wind_ft_per_mph, airs_ft = np.reshape(lifts, (-1, 3)).T
        wall_ft = np.reshape([wall.distance_ft for wall in standing], (-1, len(DEGREES)))
        height_ft = np.reshape([wall.height_ft for wall in standing], (-1, len(DEGREES)))
        return cls(game_rows, lift_ft, wind_ft_per_mph, airs_ft, wall_ft, height_ft)

    def wall_at(self, balls: Balls) -> tuple[Floats, Floats]:
        """The distance and height of its own park's wall where each ball is tried against it."""
        place = balls.game_index, judged_place(balls.spray_deg)
        return self.wall_ft[place], self.height_ft[place]
