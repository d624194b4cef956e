"""The slate and a what-if, with their lists as frames."""

from dataclasses import dataclass
from typing import Self

import polars as pl

from longball.documents import slate, what_if
from longball.documents.boards import Game
from longball.documents.hitters import HitterRow
from longball.questions.frames import frame_of


@dataclass(frozen=True)
class Slate:
    """`longball.documents.slate` describes each field and column."""

    date: str
    simulated: bool
    hindsight: bool
    ratings_through: str | None
    old_ratings: bool
    expected_home_runs: float | None
    games: pl.DataFrame
    teams: pl.DataFrame
    starters: pl.DataFrame
    hitters: pl.DataFrame

    @classmethod
    def of(cls, answer: slate.Slate) -> Self:
        return cls(
            answer["date"],
            answer["simulated"],
            answer["hindsight"],
            answer["ratings_through"],
            answer["old_ratings"],
            answer["expected_home_runs"],
            frame_of(answer["games"], slate.SlateGame),
            frame_of(answer["teams"], slate.SlateTeam),
            frame_of(answer["starters"], slate.SlateStarter),
            frame_of(answer["hitters"], slate.SlateHitter),
        )


@dataclass(frozen=True)
class WhatIf:
    """`longball.documents.what_if` describes each field and column."""

    date: str
    simulated: bool
    before: HitterRow | None
    after: HitterRow | None
    game_before: Game
    game_after: Game
    moved: pl.DataFrame
    hitters: pl.DataFrame
    notes: list[str]

    @classmethod
    def of(cls, answer: what_if.WhatIf) -> Self:
        return cls(
            answer["date"],
            answer["simulated"],
            answer["before"],
            answer["after"],
            answer["game_before"],
            answer["game_after"],
            frame_of(answer["moved"], what_if.MovedMultiplier),
            frame_of(answer["hitters"], what_if.HitterShift),
            answer["notes"],
        )
