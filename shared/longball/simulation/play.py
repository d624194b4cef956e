"""Nine innings of plausible contact. It is scenery: nothing is fitted to it or graded on it."""

import itertools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from longball.events.models import BattedBall
from longball.vocabulary import Outcome, Side

_STRIKEOUT_RATE: Final = 0.22
_WALK_RATE: Final = 0.09
_UNTRACKED_RATE: Final = 0.01


@dataclass(frozen=True)
class Club:
    batter_ids: list[int]
    bench_ids: list[int]
    pitcher_ids: list[int]
    """The starter, then whoever follows him."""


def play_game(
    clubs: dict[Side, Club], name_of: Callable[[int], str | None], rng: random.Random
) -> Iterator[BattedBall]:
    at_bat_numbers = itertools.count(1)
    orders = {side: itertools.cycle(club.batter_ids) for side, club in clubs.items()}
    for inning, side in itertools.product(range(1, 10), clubs):
        pitcher_ids = clubs["home" if side == "away" else "away"].pitcher_ids
        pitcher_id = pitcher_ids[min(max(0, (inning - 5) // 2), len(pitcher_ids) - 1)]
        outs = 0
        while outs < 3:
            at_bat_number, batter_id, roll = next(at_bat_numbers), next(orders[side]), rng.random()
            if roll < _STRIKEOUT_RATE + _WALK_RATE:
                outs += roll < _STRIKEOUT_RATE
                continue
            measured = _contact(rng)
            outcome = _outcome(rng, **measured)
            outs += outcome == "out"
            yield BattedBall.model_validate(
                {
                    "at_bat_number": at_bat_number,
                    "inning": inning,
                    "side": side,
                    "batter_id": batter_id,
                    "batter_name": name_of(batter_id),
                    "pitcher_id": pitcher_id,
                    "pitcher_name": name_of(pitcher_id),
                    "outcome": outcome,
                    **({} if rng.random() < _UNTRACKED_RATE else measured),
                }
            )


def _contact(rng: random.Random) -> dict[str, float]:
    angle_deg = round(max(-70, min(80, rng.gauss(13, 25))))
    speed_mph = round(max(35, 116 - rng.gammavariate(3.5, 5.5) - abs(angle_deg - 12) * 0.3), 1)
    lift = math.exp(-(((angle_deg - 30) / (22 if angle_deg < 30 else 30)) ** 2))
    return {
        "launch_speed_mph": speed_mph,
        "launch_angle_deg": angle_deg,
        "spray_angle_deg": round(rng.triangular(-48, 48), 1),
        "distance_ft": round(max(3, (5.4 * speed_mph - 155) * lift)),
    }


def _outcome(
    rng: random.Random,
    launch_speed_mph: float,
    launch_angle_deg: float,
    spray_angle_deg: float,
    distance_ft: float,
) -> Outcome:
    fence_ft = 400 - 1.5 * abs(spray_angle_deg)
    roll = rng.random()
    if distance_ft > fence_ft:
        return "home_run"
    if launch_angle_deg > 35:
        return "out"
    if distance_ft > 290:
        return "out" if roll > 0.38 else "double" if roll > 0.04 else "triple"
    hit_chance = 0.6 if launch_angle_deg > 7 else 0.36 if launch_speed_mph > 95 else 0.18
    return "single" if roll < hit_chance else "out"
