"""Which seasons and games play which part, so that nothing sees the season it scores."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Final

import polars as pl

SEED: Final = 20260510


@dataclass(frozen=True)
class Fold:
    training_seasons: tuple[int, ...]
    tuning_season: int
    """Half its games choose the round count, and the other half the temperature."""

    @property
    def seasons(self) -> tuple[int, ...]:
        return (*self.training_seasons, self.tuning_season)


def fold_before(season: int, available: Collection[int]) -> Fold | None:
    """The fold that scores `season`, or None if fewer than two seasons precede it."""
    earlier = sorted(other for other in available if other < season)
    return Fold(tuple(earlier[:-1]), earlier[-1]) if len(earlier) >= 2 else None


def lot(game_id: str) -> int:
    """A number drawn for a game, the same on every machine and whatever other games exist."""
    return int.from_bytes(hashlib.sha256(f"{SEED}:{game_id}".encode()).digest()[:7])


def is_tuning_game(contacts: pl.DataFrame) -> pl.Series:
    """True for the balls of half the games of each month. A game is never divided."""
    games = contacts.group_by("game_id").agg(month=pl.col("date").min().dt.month())
    games = games.with_columns(lot=pl.Series([lot(game_id) for game_id in games["game_id"]]))
    tuning = games.filter(pl.col("lot").rank("ordinal").over("month") % 2 == 1)
    return contacts["game_id"].is_in(tuning["game_id"].implode())
