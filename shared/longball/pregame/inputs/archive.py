"""The history as the ratings read it: which seasons can be used, and each one read once."""

from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date, timedelta
from functools import cached_property
from typing import Final

import polars as pl

from longball.arguments import expect
from longball.errors import LongballError
from longball.flight.carry import Carry
from longball.flight.carry_log import CarryLog
from longball.flight.readings import current_carry
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls
from longball.history.store import History
from longball.pregame.inputs.games import FinishedGames
from longball.pregame.inputs.history import read_games, read_players, read_projections
from longball.pregame.inputs.players import Players
from longball.stats.arrays import Columns

_SEASONS_IN_MEMORY: Final = 4
_CARRY_MEASURED_FROM: Final = 2022


class Archive:
    def __init__(self, history: History, walls: Walls | None = None) -> None:
        self.walls = bundled_walls() if walls is None else expect(walls, Walls, "walls")
        self._carry: dict[int, CarryLog] = {}
        self.history = expect(history, History, "history").snapshot()
        self._seasons: dict[int, Future[FinishedGames]] = {}
        self._reader = ThreadPoolExecutor(1)

    @cached_property
    def complete(self) -> set[date]:
        return self.history.complete_dates()

    @cached_property
    def players(self) -> Players:
        return read_players(self.history)

    @cached_property
    def projections(self) -> Columns:
        return read_projections(self.history)

    def carry_through(self, day: date) -> Carry:
        """How the ball was flying once that day's games were over."""
        if day.year < _CARRY_MEASURED_FROM:
            return Carry()
        if day.year not in self._carry:
            self._carry[day.year] = current_carry(self.history, day.year)
        carry = self._carry[day.year].before(day + timedelta(1))
        return carry if carry.through <= day else Carry()

    def games(self, year: int) -> FinishedGames:
        self.read_ahead(year)
        return self._seasons[year].result()

    def read_ahead(self, year: int) -> None:
        """Starts reading a season on another core."""
        if year not in self._seasons:
            self._seasons[year] = self._reader.submit(read_games, self.history, year)
            self._seasons.pop(year - _SEASONS_IN_MEMORY, None)

    def unbroken_until(self, year: int) -> date:
        """The year's first date that is not complete, or else the next New Year's Day."""
        day = date(year, 1, 1)
        while day.year == year and day in self.complete:
            day += timedelta(1)
        return day

    def unbroken(self, year: int) -> FinishedGames:
        return self.games(year).between(0, self.unbroken_until(year).toordinal())

    def whole_seasons(self) -> list[int]:
        return [year for year in self.history.seasons() if self.unbroken_until(year).year > year]

    def begun_seasons(self) -> list[int]:
        """The seasons that are complete from their first game, unlike a stray export."""
        firsts = self.history.games().group_by("season").agg(pl.col("date").min()).collect()
        begun = sorted(year for year, first in firsts.rows() if first < self.unbroken_until(year))
        if not begun:
            raise LongballError(
                "The history has no season that is complete from its first day. "
                "Add one with `longball data import` or `longball data sync`."
            )
        return begun

    def has_mlb_ids(self, year: int) -> bool:
        """Without the register, Retrosheet's players cannot be matched to the bundled ones."""
        stand_ins = self.history.lineups([year]).select((pl.col("batter_id") < 0).mean())
        return (stand_ins.collect().item() or 0) < 0.5
