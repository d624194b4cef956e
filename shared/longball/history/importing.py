"""Add to the history. Each call is one change, which readers see whole or not at all."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING, Final

import polars as pl

from longball.arguments import DateLike, PathLike, SeasonsLike, as_date, as_seasons, expect
from longball.errors import LongballError
from longball.history import completed, players, schedules, schema, statcast_store, winds
from longball.history.changing import changing
from longball.history.damage import outcome_of
from longball.history.intake import ImportSummary, Intake, files_in
from longball.history.spelled_dates import DateOrder, checked_order
from longball.history.store import History
from longball.progress import Report

if TYPE_CHECKING:
    from longball.events.models import GameCompleted

_FROM_FILES: Final = ("retrosheet", "statcast", "launch_only", "forecast")


def import_paths(
    history: History,
    paths: PathLike | Iterable[PathLike],
    report: Report | None = None,
    *,
    skip_faulty: bool = False,
    date_order: DateOrder | None = None,
    as_of: DateLike | None = None,
    today: date | None = None,
) -> ImportSummary:
    """Import files and folders, and repair any damage that they can make good.

    A faulty file of a kind that we know is an error, and then nothing is imported. With
    `skip_faulty` it is listed in the summary's `faults` instead, and the other files go in.
    Projections count from `as_of`, or else from a date in the file's name, or else from `today`.
    """
    one = isinstance(paths, str | os.PathLike) or not isinstance(paths, Iterable)
    files = files_in([paths] if one else paths)  # type: ignore[arg-type, list-item]
    summary, counts_from = ImportSummary(), None if as_of is None else as_date(as_of)
    with changing(expect(history, History, "history"), report, mending=True) as change:
        order, today = checked_order(date_order), today or datetime.now(UTC).date()
        Intake(change.draft, summary, order, counts_from, today).add_all(files, report or _silently)
        if summary.faults and not skip_faulty:
            raise LongballError(next(iter(summary.faults.values())))
    summary.damage, summary.changed_seasons = outcome_of(change), change.seasons
    summary.changed = bool(change.draft.changed() or change.draft.created)
    summary.changed |= change.draft.mended_manifest
    return summary


def forget_imports(history: History, seasons: SeasonsLike) -> bool:
    """Take out what files gave for these seasons, and say whether there was any.

    Results that came as events stay, as do schedules and the register.
    """
    chosen = as_seasons(seasons)
    with changing(history, mending=True) as change:
        draft = change.draft
        families = tuple(f"{season}.{source}" for season in chosen for source in _FROM_FILES)
        for name in [name for name in draft.files if name.startswith(families)]:
            draft.write(name, pl.DataFrame())
        for name, columns in schema.LEADERBOARDS.items():
            draft.write(name, draft.read(name, columns).filter(~pl.col("season").is_in(chosen)))
        others = ~pl.col("counts_from").dt.year().is_in(chosen)
        draft.write("projections", draft.read("projections", schema.PROJECTIONS).filter(others))
    return bool(draft.changed())


def add_completed_games(
    history: History,
    events: Sequence["GameCompleted"],
    forecasts: Sequence[winds.ForecastWind] = (),
) -> None:
    with changing(history) as change:
        completed.save(change.draft, events, forecasts)


def replace_completed_game(
    history: History,
    game_id: str,
    result: "GameCompleted | None",
    forecasts: Sequence[winds.ForecastWind] = (),
) -> None:
    """Make `result` the game's only `game.completed`, whenever it was observed, or leave none."""
    with changing(history) as change:
        completed.remove(change.draft, [game_id])
        if result:
            completed.save(change.draft, [result], forecasts)


def add_forecast_winds(history: History, forecasts: Iterable[winds.ForecastWind]) -> None:
    """Give games a weather service's wind. A game may reach the history before or after it."""
    table = pl.DataFrame(list(map(astuple, forecasts)), winds.STORED, orient="row")
    with changing(history) as change:
        winds.save(change.draft, table)


def await_games(history: History, awaited: Mapping[str, date]) -> None:
    """Name, by id, all the games whose `game.completed` events their dates should wait for."""
    with changing(history) as change:
        completed.save_awaited(change.draft, awaited)


def record_schedule(
    history: History, schedule: schedules.Schedule, names: Mapping[int, str] | None = None
) -> None:
    """Say which games count for each date; it is complete once they are all here, whole.

    Leave out postponed and cancelled games, and give an empty list for a day off. List a
    suspended game on the day it resumes, not the day it began. `names` are players', by id.
    """
    with changing(history) as change:
        schedules.save(change.draft, schedule)
        if names:
            people = pl.DataFrame({"player_id": list(names), "name": list(names.values())})
            players.save_mentions(change.draft, people)


def add_final_at_bats(history: History, at_bats: pl.DataFrame) -> None:
    """Add Savant's at-bats for games known to be final, leaving dates for a schedule to judge."""
    games = statcast_store.judge_games(at_bats).with_columns(whole="full_length", slate=False)
    with changing(history) as change:
        statcast_store.save(change.draft, at_bats, games)


def _silently(label: str, done: int, total: int) -> None:
    """Progress for nobody."""
