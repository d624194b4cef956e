"""Carries knowledge through the history: one path for `predict`, the ledger and the backtest."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path
from typing import Final

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.history.store import History
from longball.pregame import reading, storage
from longball.pregame.formula import counts
from longball.pregame.knowledge import Knowledge, blank
from longball.pregame.people import NOBODY, People
from longball.pregame.ratings import bundled_openings
from longball.pregame.records import Records
from longball.pregame.table import groups_of

WARM_UP_SEASONS: Final = 3
_LONGEST_CAREER_SEASONS: Final = 25


class Archive:
    """The history as ratings read it, with each season read once."""

    def __init__(self, history: History) -> None:
        self.history = history.snapshot()
        self._records: dict[int, Future[Records]] = {}
        self._reader = ThreadPoolExecutor(1)

    @cached_property
    def complete(self) -> set[date]:
        return self.history.complete_dates()

    @cached_property
    def people(self) -> People:
        return reading.read_people(self.history)

    def records(self, year: int) -> Records:
        self.read_ahead(year)
        return self._records[year].result()

    def read_ahead(self, year: int) -> None:
        """Starts reading a season on another core."""
        if year not in self._records:
            self._records[year] = self._reader.submit(reading.read_records, self.history, year)
            self._records.pop(year - WARM_UP_SEASONS - 1, None)

    def unbroken_until(self, year: int) -> date:
        """The year's first date that is not complete, or else the next New Year's Day."""
        day = date(year, 1, 1)
        while day.year == year and day in self.complete:
            day += timedelta(1)
        return day

    def unbroken(self, year: int) -> Records:
        return self.records(year).between(0, self.unbroken_until(year).toordinal())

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


class Season:
    """One season's knowledge, moved forward on request. It stops at the first incomplete date."""

    def __init__(self, archive: Archive, opening: Knowledge, *, from_bundle: bool) -> None:
        self.year, self.archive = opening.season, archive
        records = archive.records(self.year)
        newcomers = (records.appearances["batter_id"], records.team_games["starter_id"])
        players, _ = groups_of(np.concatenate([*newcomers, opening.usage["last_seen"].keys]))
        people = opening.people.filled_from(archive.people.only(players))
        self._known = replace(opening, people=people)
        self._end = archive.unbroken_until(self.year)
        self._from_bundle = from_bundle
        self._folded_until = 0
        self._window_end: int | None = None

    def before(self, day: date, *, windows: bool = True) -> Knowledge:
        """What was known on the morning of `day`, which may not be earlier than the last one."""
        end = min(day, self._end)
        new = self.archive.records(self.year).between(self._folded_until, end.toordinal())
        self._known, self._folded_until = self._known.advanced(new), end.toordinal()
        if windows and self._windows_can_move(end):
            self._move_windows(end.toordinal())
        return self._known

    def closed(self, *, windows: bool = False) -> Knowledge:
        known = self.before(date(self.year + 1, 1, 1), windows=windows)
        if known.through.year < self.year:
            return replace(known, season=self.year + 1)
        leaderboard = reading.read_leaderboard(self.archive.history, self.year)
        return known.closed(self.archive.unbroken(self.year), leaderboard)

    def add_careers(self, seasons: range) -> None:
        """Counts these older seasons too, for those who bat in this one or the last."""
        both = (self.archive.records(year) for year in (self.year - 1, self.year))
        batter_ids, _ = groups_of(np.concatenate([each.appearances["batter_id"] for each in both]))
        plays = reading.read_careers(self.archive.history, seasons, batter_ids)
        self._known = replace(self._known, counts=counts.extend_careers(self._known.counts, plays))

    def _windows_can_move(self, end: date) -> bool:
        """Bundled rates stand until the history holds the whole trailing year."""
        if self._window_end is not None or not self._from_bundle:
            return True
        trailing = (end - timedelta(days) for days in range(counts.WINDOW_DAYS, 0, -1))
        return all(day in self.archive.complete for day in trailing)

    def _move_windows(self, end: int) -> None:
        tables, year = self._known.counts, counts.WINDOW_DAYS
        if self._window_end is None:
            tables, moves = counts.without_windows(tables), [(end - year, end, 1)]
        else:
            moves = [(self._window_end, end, 1), (self._window_end - year, end - year, -1)]
        for records in (self.archive.records(self.year - 1), self.archive.records(self.year)):
            for first_day, end_day, sign in moves:
                if moved := records.between(first_day, end_day):
                    tables = counts.add_to_windows(tables, moved, sign)
        self._known, self._window_end = replace(self._known, counts=tables), end


def season_of(archive: Archive, year: int) -> Season:
    """Starts from the newest bundled opening that is no later; else from earlier seasons here."""
    openings = bundled_openings() if archive.has_mlb_ids(year) else {}
    first = max((each for each in openings if each <= year), default=year - WARM_UP_SEASONS)
    *_, season = seasons_in_turn(archive, first, year, openings)
    if first not in openings:
        # Added last, or the first winter would forget anyone who had missed that one season.
        season.add_careers(range(first - _LONGEST_CAREER_SEASONS, first))
    return season


def seasons_in_turn(
    archive: Archive, first: int, last: int, openings: Mapping[int, Path]
) -> Iterator[Season]:
    """Each season opens with its bundled opening if it has one, or as the one before it closed."""
    season, held = None, archive.history.seasons()
    for year in (year for year in range(first, last + 1) if year in (first, last, *held)):
        archive.read_ahead(year)
        if year in openings:
            opening = storage.decode(openings[year].read_bytes())[0]
        elif season:
            opening = replace(season.closed(), season=year)
        else:
            opening = blank(year, NOBODY)
        season = Season(
            archive, opening, from_bundle=any(first <= each <= year for each in openings)
        )
        yield season
