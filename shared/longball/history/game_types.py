"""Whether a game counts: its league by its teams, and its part of the season by the calendar."""

from collections.abc import Collection
from datetime import date, timedelta
from typing import Final, Literal

import polars as pl

from longball.history.calendar import FIRST_DAYS, LAST_DAYS
from longball.history.cells import Cells
from longball.history.sheets import Sheet
from longball.teams import TEAM_ID_OF_ABBREVIATION, TEAM_ID_OF_RETROSHEET_CODE, TEAMS

Phase = Literal["exhibition", "regular", "postseason"]

_TEAM_IDS: Final = (
    TEAM_ID_OF_ABBREVIATION
    | TEAM_ID_OF_RETROSHEET_CODE
    | {spelling: club.team_id for club in TEAMS for spelling in (club.name, str(club.team_id))}
    | {"Oakland Athletics": 133, "Cleveland Indians": 114, "Florida Marlins": 146}
)
# Where two teams opened abroad, the others went on with spring training until this day.
_OPENINGS_AT_HOME: Final = {
    2008: (date(2008, 3, 30), {111, 133}),
    2012: (date(2012, 4, 4), {133, 136}),
    2014: (date(2014, 3, 30), {109, 119}),
    2019: (date(2019, 3, 28), {133, 136}),
    2024: (date(2024, 3, 28), {119, 135}),
    2025: (date(2025, 3, 27), {112, 119}),
}
_TEAM_COLUMNS: Final = ("away_team_id", "home_team_id")


def phase_of(day: date, team_ids: Collection[int] = ()) -> Phase | None:
    """What a game on this day must be, or None if the calendar cannot tell."""
    year = day.year
    if year not in FIRST_DAYS:
        if date(year, 4, 2) <= day <= date(year, 9, 26):
            return "regular"
        if day > date(year, 10, 7):
            return "postseason"
        return "exhibition" if day < date(year, 3, 15) else None
    at_home, abroad = _OPENINGS_AT_HOME.get(year, (FIRST_DAYS[year], set()))
    if day >= at_home:
        return "regular" if day <= LAST_DAYS[year] else "postseason"
    if not timedelta(0) <= day - FIRST_DAYS[year] <= timedelta(days=1):
        return "exhibition"
    return ("regular" if abroad.issuperset(team_ids) else "exhibition") if team_ids else None


def read_teams(sheet: Sheet, cells: Cells) -> pl.DataFrame:
    """The teams' ids, and `major_league`. One strange team makes the other's name mean nothing."""
    names = [cells.text(heading) for heading in ("away_team", "home_team")]
    ids = [cells.word(name.name, _TEAM_IDS, excused=True).cast(pl.Int32) for name in names]
    unknown = [name.is_not_null() & id_.is_null() for name, id_ in zip(names, ids, strict=True)]
    strangers = pl.concat(map(pl.Series.filter, names, unknown)).unique().sort()
    foreign = unknown[0] | unknown[1]
    if 2 * len(strangers) > pl.concat(names).drop_nulls().n_unique():
        foreign |= names[0].is_null() | names[1].is_null()  # a lone COL is then Columbus
    if len(strangers):
        listed = ", ".join(repr(name[:30]) for name in strangers.head(3))
        more = f" and {len(strangers) - 3} more" * (len(strangers) > 3)
        verb = "is no MLB team" if len(strangers) == 1 else "are no MLB teams"
        sheet.note(f"{listed}{more} {verb}, so those games are taken for another league's.")
    teams = pl.DataFrame(dict(zip(_TEAM_COLUMNS, ids, strict=True)))
    return teams.select(pl.when(~foreign).then(pl.all()), major_league=~foreign)


def with_game_types(sheet: Sheet, at_bats: pl.DataFrame) -> pl.DataFrame:
    """Fill in `game_type` by the calendar. One that the file states stands, but not in silence."""
    key = ["date", "game_type", *_TEAM_COLUMNS]
    games = at_bats.filter("major_league").select(key).unique().drop_nulls("date").sort(key)
    phases = [phase_of(day, [t for t in teams if t]) for day, _, *teams in games.iter_rows()]
    games = games.with_columns(phase=pl.Series(phases, dtype=pl.String))
    stated, phase = pl.col("game_type"), pl.col("phase")
    clashes = games.filter(stated != phase, stated != "exhibition")
    for day, said, *_, expected in clashes.head(1).rows():
        sheet.note(
            f"game_type says {said} on {day}, which the calendar has as {expected}. "
            "It is taken as stated; check the dates."
        )
    for day in games.filter(stated.is_null(), phase == "postseason")["date"].head(1):
        sheet.note(f"it has no game_type, and by the calendar the postseason is on by {day}.")
    if not at_bats["game_type"].has_nulls():
        return at_bats
    joined = at_bats.join(games, key, "left", nulls_equal=True, maintain_order="left")
    return joined.with_columns(pl.coalesce(stated, phase)).drop("phase")


def that_count(sheet: Sheet, at_bats: pl.DataFrame) -> pl.DataFrame:
    """Only the at-bats of MLB's regular season and postseason, with a note of the others."""
    kind, major = pl.col("game_type"), pl.col("major_league")
    for left_out, what in (
        (~major, "another league's games"),
        (major & (kind == "exhibition"), "spring or exhibition games"),
        (major & kind.is_null(), "games that only a game_type column could show to count"),
    ):
        if count := at_bats.select(left_out.sum()).item():
            sheet.note(f"left out {count:,} of {len(at_bats):,} rows, which are from {what}.")
    return at_bats.filter(major, kind != "exhibition")
