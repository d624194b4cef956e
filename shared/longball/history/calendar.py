"""Decide which dates are complete: all of their games are in the history, whole.

A schedule settles a date. Without one, the evidence is the shape of what was imported.
"""

import csv
from collections import Counter
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from typing import Final, NamedTuple

import polars as pl

from longball.history import schema

_DAY: Final = timedelta(days=1)
FULL_SLATE: Final = 10
_SMALLEST_SLATE: Final = 3  # since 2010, bar a season's ends and the All-Star break
# A game that never arrives must not hold the ratings back for good.
_PATIENCE: Final = 3 * _DAY
_FEW_GAMES: Final = 2
_PATIENCE_FOR_MANY: Final = 7 * _DAY
_TABLE: Final = Path(__file__).parents[1] / "bundled" / "seasons.csv"
_ROWS: Final = list(csv.DictReader(_TABLE.read_text(encoding="utf-8").splitlines()))
FIRST_DAYS: Final = {int(row["season"]): date.fromisoformat(row["first_day"]) for row in _ROWS}
LAST_DAYS: Final = {int(row["season"]): date.fromisoformat(row["last_day"]) for row in _ROWS}
_LAST_LISTED: Final = max(LAST_DAYS)
_SEASON_LENGTH: Final = 185 * _DAY


class Evidence(NamedTuple):
    """What the sources say about which games a season's dates had."""

    listed: pl.DataFrame
    """MLB's schedule."""
    slates: set[date]
    """The dates for which a Statcast file seemed to hold every game."""
    completed: pl.Series
    """The date of each game that came as a `game.completed` event."""
    awaited: pl.DataFrame
    """Games that were scheduled by an event, and have had no result."""


def judge_dates(
    season: int, games: pl.DataFrame, evidence: Evidence
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Verdicts on the season's dates and the winters around it, and the games that they lack.

    A date with no verdict is unknown. One that was passed over unheard of lacks a game with no id.
    """
    regular, whole = games.filter(game_type="regular"), games.filter("whole")
    published = _published_dates(regular.drop_nulls("retrosheet_id"))
    by_events = _sent_slates(season, evidence.completed)
    sent = by_events - published - evidence.slates
    sent |= _thin_dates(sent, evidence) - published - evidence.slates
    known = published | evidence.slates | sent
    entire = _all_played(regular) or (bool(published) and _runs_to_the_end(season, max(published)))
    trusted = regular if entire else regular.filter(_on(known))
    if games_by_day := trusted.group_by("date").len().sort("date").rows():
        first, last = games_by_day[0][0], games_by_day[-1][0]
        known.update(span(first, last) if entire else _days_off(games_by_day))
        known.update(_winters(season, first, last, entire))

    scheduled = set(evidence.listed["date"])
    expected = pl.concat(
        [
            games.filter(~_on(scheduled)).select(schema.LISTED.names()),
            evidence.awaited.filter(_on(sent - scheduled)),
            # Retrosheet's games have no gamePk to look for until Statcast gives them one.
            evidence.listed.drop_nulls().filter(~_on(published)),
        ]
    )
    missing = expected.join(whole, "game_id", "anti").unique().sort("date", "game_id")
    silent = _followed_by_a_week(by_events) - known - scheduled
    known |= scheduled | silent
    lacking = Counter(missing["date"])
    moved_on_to = max(known & set(whole["date"]) - lacking.keys(), default=date.min)
    held_up = {
        day
        for day, count in lacking.items()
        if day not in known
        or day + (_PATIENCE if count <= _FEW_GAMES else _PATIENCE_FOR_MANY) > moved_on_to
    }
    verdicts = [(day, day not in held_up) for day in sorted(known | held_up)]
    unnamed = pl.DataFrame([(day, None) for day in silent], schema.LISTED, orient="row")
    missing = pl.concat([missing, unnamed]).sort("date", "game_id")
    return pl.DataFrame(verdicts, schema.DATES, orient="row"), missing


def span(first: date, last: date) -> list[date]:
    """Every date from `first` to `last`, both included."""
    return [first + offset * _DAY for offset in range((last - first).days + 1)]


def could_have_games(day: date) -> bool:
    """From the earliest opening abroad to the latest World Series."""
    return date(day.year, 3, 15) <= day <= date(day.year, 11, 10)


def usual_season(season: int) -> tuple[date, date]:
    """Opening day and the last day, as MLB has set them since 2018 in years without a stoppage.

    The whole league opens on the last Thursday of March, and ends on a Sunday.
    """
    march_31 = date(season, 3, 31)
    opening = march_31 - (march_31.isoweekday() - 4) % 7 * _DAY
    return opening, opening + _SEASON_LENGTH


def _last_day(season: int) -> date | None:
    return usual_season(season)[1] if season > _LAST_LISTED else LAST_DAYS.get(season)


def _on(days: set[date]) -> pl.Expr:
    return pl.col("date").is_in(pl.Series(list(days), dtype=pl.Date).implode())


def _sent_slates(season: int, completed: pl.Series) -> set[date]:
    """The dates for which events seem to have brought every game. A stray one brings none."""
    counts = Counter(completed)
    full = [day for day, count in counts.items() if count >= FULL_SLATE]
    near = {day for day in counts if any(abs(day - each) <= 10 * _DAY for each in full)}
    slates = {day for day in near if counts[day] >= _SMALLEST_SLATE}
    openers = {day for day in near if day < min(slates)}
    opened = openers and min(openers) <= _latest_opening(season)
    return slates | openers if opened else slates


def _thin_dates(sent: set[date], evidence: Evidence) -> set[date]:
    """The dates that events brought little or nothing of, before going on for a week."""
    first, last = min(sent, default=date.max), max(sent, default=date.min)
    heard_of = {*evidence.completed, *evidence.awaited["date"]}
    return {day for day in heard_of if first < day and day + _PATIENCE_FOR_MANY <= last}


def _followed_by_a_week(sent: set[date]) -> set[date]:
    """From the first slate that events brought. Later ones are counted, as one could be a stray."""
    earlier = sorted(sent)[: 1 - _PATIENCE_FOR_MANY.days]
    return set(span(earlier[0], earlier[-1])) if earlier else set()


def _latest_opening(season: int) -> date:
    if season > _LAST_LISTED:
        return usual_season(season)[0]
    return FIRST_DAYS.get(season, date(season, 3, 30))


def _published_dates(games: pl.DataFrame) -> set[date]:
    """Retrosheet has one file for each host, so a league is all there once each visitor hosts."""
    hosts = games.group_by("home_team_id").len()
    visitors = games["away_team_id"].n_unique()
    everyone = hosts.filter(3 * pl.col("len") > pl.col("len").median()).height >= max(visitors, 20)
    days = games["date"].sort()
    return set(span(days[0], days[-1])) if everyone else set()


def _runs_to_the_end(season: int, last: date) -> bool:
    strike = date(1994, 8, 11)
    return last == strike or last >= (_last_day(season) or date(season, 9, 26))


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
    if entire or first <= _latest_opening(season):
        days += span((_last_day(season - 1) or date(season - 1, 10, 7)) + _DAY, first - _DAY)
    if entire or last >= (_last_day(season) or date.max):
        days += span(last + _DAY, FIRST_DAYS.get(season + 1, date(season + 1, 3, 15)) - _DAY)
    return days
