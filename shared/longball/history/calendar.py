"""Decide which dates are complete: all of their games are in the history, whole.

A schedule settles a date. Without one, the evidence is the shape of what was imported.
"""

import csv
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Final

import polars as pl

from longball.history import schema

_DAY: Final = timedelta(days=1)
_TABLE: Final = Path(__file__).parents[1] / "bundled" / "seasons.csv"
_ROWS: Final = list(csv.DictReader(_TABLE.read_text(encoding="utf-8").splitlines()))
FIRST_DAYS: Final = {int(row["season"]): date.fromisoformat(row["first_day"]) for row in _ROWS}
LAST_DAYS: Final = {int(row["season"]): date.fromisoformat(row["last_day"]) for row in _ROWS}


def judge_dates(
    season: int, games: pl.DataFrame, slates: set[date], listed: pl.DataFrame
) -> pl.DataFrame:
    """Verdicts on the season's dates and the winters around it. A date with none is unknown.

    `slates` are the dates for which a Statcast file seemed to hold every game, and `listed`
    is what the schedules say.
    """
    regular = games.filter(game_type="regular")
    published = _published_dates(regular.drop_nulls("retrosheet_id"))
    verdicts = dict.fromkeys(published | slates, True)
    entire = _all_played(regular) or (bool(published) and _runs_to_the_end(season, max(published)))
    trusted = regular if entire else regular.filter(pl.col("date").is_in(list(verdicts)))
    if games_by_day := trusted.group_by("date").len().sort("date").rows():
        first, last = games_by_day[0][0], games_by_day[-1][0]
        within = span(first, last) if entire else _days_off(games_by_day)
        verdicts |= dict.fromkeys(within + _winters(season, first, last, entire), True)
    verdicts |= dict.fromkeys(games.filter(~pl.col("whole"))["date"], False)

    here = pl.col("game_id").is_in(games.filter("whole")["game_id"].implode()).fill_null(True)
    for day, complete in listed.group_by("date").agg(here.all()).iter_rows():
        # Retrosheet's games have no gamePk to look for until Statcast gives them one.
        verdicts[day] = complete or day in published
    return pl.DataFrame(sorted(verdicts.items()), schema.DATES, orient="row")


def span(first: date, last: date) -> list[date]:
    """Every date from `first` to `last`, both included."""
    return [first + offset * _DAY for offset in range((last - first).days + 1)]


def _published_dates(games: pl.DataFrame) -> set[date]:
    """Retrosheet has one file for each host, so a league is all there once each visitor hosts."""
    hosts = games.group_by("home_team_id").len()
    visitors = games["away_team_id"].n_unique()
    everyone = hosts.filter(3 * pl.col("len") > pl.col("len").median()).height >= max(visitors, 20)
    days = games["date"].sort()
    return set(span(days[0], days[-1])) if everyone else set()


def _runs_to_the_end(season: int, last: date) -> bool:
    strike = date(1994, 8, 11)
    return last == strike or last >= LAST_DAYS.get(season, date(season, 9, 26))


def _all_played(games: pl.DataFrame) -> bool:
    """A game or two that cannot affect the standings may never be made up."""
    played = pl.concat([games["away_team_id"], games["home_team_id"]]).value_counts()["count"]
    return bool((played >= 162).sum() >= 26)


def _days_off(games_by_day: list[tuple[date, int]]) -> list[date]:
    """The whole league rests only at the All-Star break, and after an opening series abroad."""
    days_off: list[date] = []
    played = 0
    for (before, count), (after, _) in pairwise(games_by_day):
        played += count
        gap = span(before + _DAY, after - _DAY)
        mid_july_sunday = before.isoweekday() == 7 and before.month == 7 and 5 <= before.day <= 20
        all_star_break = mid_july_sunday and len(gap) in (3, 4)
        after_opener = len(gap) <= 9 and played <= 2 and after <= date(after.year, 4, 7)
        if all_star_break or after_opener:
            days_off += gap
    return days_off


def _winters(season: int, first: date, last: date, entire: bool) -> list[date]:
    """From one regular season to the next. Postseason games count only where they are known."""
    days: list[date] = []
    if entire or first <= FIRST_DAYS.get(season, date(season, 3, 26)):
        days += span(LAST_DAYS.get(season - 1, date(season - 1, 10, 7)) + _DAY, first - _DAY)
    if entire or last >= LAST_DAYS.get(season, date.max):
        days += span(last + _DAY, FIRST_DAYS.get(season + 1, date(season + 1, 3, 15)) - _DAY)
    return days
