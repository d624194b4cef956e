"""A day's forecasts."""

import warnings

import polars as pl

from longball.arguments import DateLike, PathLike, expect
from longball.day_board import hitter_table, narrowed, old_ratings_caution
from longball.documents.boards import DayBoard
from longball.front_door.results import Slate, WhatIf
from longball.home import home_dir
from longball.questions.slate import day_slate
from longball.questions.supposing import Changes
from longball.questions.what_if import what_if_on
from longball_services.days import Days, day_named


def predict(
    date: DateLike | None = None,
    *,
    team: str | int | None = None,
    game: str | int | None = None,
    limit: int | None = None,
    morning: bool = False,
    home: PathLike | None = None,
) -> pl.DataFrame:
    """Each hitter's chance of a home run on a day, likeliest first. It needs no servers.

    A past day comes from the history, as it stood at first pitch. For today, which is the
    default, or for a later day, MLB and the forecast are asked once. With `morning`, only the
    schedule and the starting pitchers are known.
    """
    known = _days(home).predicted(day_named(date), expect(morning, bool, "morning"))
    return hitter_table(narrowed(_cautioned(known.board()), team, game, limit))


def slate(
    date: DateLike | None = None,
    *,
    team: str | int | None = None,
    game: str | int | None = None,
    limit: int | None = None,
    home: PathLike | None = None,
) -> Slate:
    """The home runs to expect of a day's `games`, `teams`, `starters` and `hitters`.

    The day comes from the running stack if that has it, and otherwise as it does for `predict`.
    """
    board = _cautioned(_days(home).board(day_named(date)))
    return Slate.of(day_slate(board, team, game, limit))


def what_if(
    player: str | int | None = None,
    date: DateLike | None = None,
    *,
    team: str | int | None = None,
    game: str | int | None = None,
    wind_mph: float | None = None,
    wind_direction: str | None = None,
    temperature_f: float | None = None,
    roof: str | None = None,
    park: str | int | None = None,
    starter: str | int | None = None,
    away_starter: str | int | None = None,
    home_starter: str | int | None = None,
    slot: int | None = None,
    home: PathLike | None = None,
) -> WhatIf:
    """A hitter's row `before` and `after` some changes, and what `moved`. It stores nothing.

    For a whole game, give a `team` or a `game` and no player. `starter` is the pitcher whom the
    hitter or the team faces. The day comes from where `slate` finds it.
    """
    weather = wind_mph, wind_direction, temperature_f, roof
    changes = Changes(*weather, park, starter, away_starter, home_starter, slot)
    known = _days(home).known(day_named(date))
    _cautioned(known.board())
    return WhatIf.of(what_if_on(known, changes, player, team, game))


def _cautioned(board: DayBoard) -> DayBoard:
    if caution := old_ratings_caution(board["games"]):
        warnings.warn(caution, stacklevel=3)
    return board


def _days(home: PathLike | None) -> Days:
    return Days(home_dir(home), warnings.warn)
