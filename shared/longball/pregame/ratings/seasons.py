"""Carries ratings through the history: one path for `predict`, the ledger and the backtest."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from typing import Final

import numpy as np

from longball.flight.carry import Carry
from longball.flight.wall_files import bundled_walls
from longball.pregame.formula import counts
from longball.pregame.inputs.archive import Archive
from longball.pregame.inputs.history import read_careers, read_leaderboard
from longball.pregame.inputs.walls import with_wall_effect
from longball.pregame.measures import projections
from longball.pregame.ratings.bundled import bundled_openings
from longball.pregame.ratings.state import Ratings
from longball.stats.keys import groups_of

WARM_UP_SEASONS: Final = 3
_LONGEST_CAREER_SEASONS: Final = 25


class Season:
    """One season's ratings, moved forward on request. They stop at the first incomplete date."""

    def __init__(self, archive: Archive, opening: Ratings, *, from_bundle: bool) -> None:
        self.year, self.archive = opening.season, archive
        finished = archive.games(self.year)
        newcomers = (finished.appearances["batter_id"], finished.team_games["starter_id"])
        ids, _ = groups_of(np.concatenate([*newcomers, opening.usage["last_seen"].keys]))
        players = opening.players.filled_from(archive.players.only(ids))
        self._ratings = replace(opening, players=players)
        self._end = archive.unbroken_until(self.year)
        self._from_bundle = from_bundle
        self._folded_until = 0
        self._window_end: int | None = None

    def before(self, day: date, *, windows: bool = True) -> Ratings:
        """The ratings on the morning of `day`, which may not be earlier than the last one."""
        end = min(day, self._end)
        new = self.archive.games(self.year).between(self._folded_until, end.toordinal())
        new = replace(new, plays=with_wall_effect(new.plays, self.year, self.archive.walls))
        self._ratings, self._folded_until = self._ratings.advanced(new), end.toordinal()
        if windows and self._windows_can_move(end):
            self._move_windows(end.toordinal())
        ratings, archive = self._ratings, self.archive
        # Nothing of last autumn's carry is left by the spring.
        begun = ratings.through.year == self.year
        return replace(
            ratings,
            carry=archive.carry_through(ratings.through) if begun else Carry(),
            own_walls=archive.walls.stretches[len(bundled_walls().stretches) :],
            projections=projections.in_force(archive.projections, day),
        )

    def closed(self, *, windows: bool = False) -> Ratings:
        ratings = self.before(date(self.year + 1, 1, 1), windows=windows)
        if ratings.through.year < self.year:
            return replace(ratings, season=self.year + 1)
        leaderboard = read_leaderboard(self.archive.history, self.year)
        return ratings.closed(self.archive.unbroken(self.year), leaderboard)

    def add_careers(self, seasons: range) -> None:
        """Counts these older seasons too, for those who bat in this one or the last."""
        both = (self.archive.games(year) for year in (self.year - 1, self.year))
        batter_ids, _ = groups_of(np.concatenate([each.appearances["batter_id"] for each in both]))
        plays = read_careers(self.archive.history, seasons, batter_ids)
        self._ratings = replace(
            self._ratings, counts=counts.extend_careers(self._ratings.counts, plays)
        )

    def _windows_can_move(self, end: date) -> bool:
        """Bundled rates stand until the history holds the whole trailing year."""
        if self._window_end is not None or not self._from_bundle:
            return True
        trailing = (end - timedelta(days) for days in range(counts.WINDOW_DAYS, 0, -1))
        return all(day in self.archive.complete for day in trailing)

    def _move_windows(self, end: int) -> None:
        totals, year = self._ratings.counts, counts.WINDOW_DAYS
        if self._window_end is None:
            totals, moves = counts.without_windows(totals), [(end - year, end, 1)]
        else:
            moves = [(self._window_end, end, 1), (self._window_end - year, end - year, -1)]
        for finished in (self.archive.games(self.year - 1), self.archive.games(self.year)):
            for first_day, end_day, sign in moves:
                if moved := finished.between(first_day, end_day):
                    totals = counts.add_to_windows(totals, moved, sign)
        self._ratings, self._window_end = replace(self._ratings, counts=totals), end


def season_of(archive: Archive, year: int) -> Season:
    """Starts from the newest bundled opening that is no later; else from earlier seasons here."""
    openings = bundled_openings() if archive.has_mlb_ids(year) else {}
    first = max((each for each in openings if each <= year), default=year - WARM_UP_SEASONS)
    *_, season = seasons_in_turn(archive, first, year, openings)
    archive.read_ahead(year - 1)  # for the formula's windows, while this season is folded in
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
            opening = Ratings.from_bytes(openings[year].read_bytes())
            if opening.outdated:
                opening = opening.mended_from(_opening_from_history(archive, year, season))
        elif season:
            opening = replace(season.closed(), season=year)
        else:
            opening = Ratings.blank(year)
        season = Season(
            archive, opening, from_bundle=any(first <= each <= year for each in openings)
        )
        yield season


def _opening_from_history(archive: Archive, year: int, previous: Season | None) -> Ratings:
    if previous is None:
        *_, previous = seasons_in_turn(archive, year - WARM_UP_SEASONS, year - 1, openings={})
    return previous.closed(windows=True)
