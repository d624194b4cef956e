"""Add to the history. Each call is one change, which readers see whole or not at all."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from longball.errors import LongballError
from longball.history import (
    completed,
    launch_only,
    leaderboards,
    players,
    register,
    schedules,
    statcast,
    statcast_store,
    winds,
)
from longball.history.changing import changing
from longball.history.retrosheet import files as retrosheet_files
from longball.history.retrosheet.saving import save_seasons
from longball.history.sheets import Headings, open_sheet
from longball.history.store import History
from longball.history.tables import Draft
from longball.progress import Report

if TYPE_CHECKING:
    from longball.events.models import GameCompleted


@dataclass
class ImportSummary:
    """The files read, those of no kind that we know, and the seasons whose sources changed."""

    read: list[Path] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)
    changed_seasons: list[int] = field(default_factory=list)
    changed: bool = False


def import_paths(
    history: History, paths: Iterable[Path | str], report: Report | None = None
) -> ImportSummary:
    """Import files and folders. If any file that we know is faulty, nothing is imported."""
    files = _files_in(paths)
    summary = ImportSummary()
    with changing(history, report, mending=True) as change:
        draft = change.draft
        loose = {path for path in files if retrosheet_files.is_events(path.name)}
        for done, path in enumerate(files):
            if report:
                report("Reading files", done, len(files))
            comes_later = path in loose or (loose and retrosheet_files.is_roster(path.name))
            known = comes_later or _add_file(draft, path)
            (summary.read if known else summary.passed_over).append(path)
        save_seasons(draft, retrosheet_files.seasons_in_files(loose))
        if report:
            report("Reading files", len(files), len(files))
    summary.changed, summary.changed_seasons = (
        bool(draft.changed() or change.damaged),
        change.seasons,
    )
    return summary


def add_completed_games(history: History, events: Sequence["GameCompleted"]) -> None:
    with changing(history) as change:
        completed.save(change.draft, events)


def replace_completed_game(history: History, game_id: str, result: "GameCompleted | None") -> None:
    """Make `result` the game's only `game.completed`, whenever it was observed, or leave none."""
    with changing(history) as change:
        completed.remove(change.draft, [game_id])
        if result:
            completed.save(change.draft, [result])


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


def _files_in(paths: Iterable[Path | str]) -> list[Path]:
    files: list[Path] = []
    for path in map(Path, paths):
        if not path.exists():
            raise LongballError(f"{path} does not exist.")
        if path.is_dir():
            inside = (found for found in sorted(path.rglob("*")) if found.is_file())
            files += [
                file
                for file in inside
                if not any(part.startswith(".") for part in file.relative_to(path).parts)
            ]
        elif path.is_file():
            files.append(path)
        else:
            raise LongballError(f"{path} is not a file or a folder. Save it as a file first.")
    return list(dict.fromkeys(files))


def _add_file(draft: Draft, path: Path) -> bool:
    """False if the file is of no kind that we know."""
    if path.suffix.lower() == ".zip":
        return save_seasons(draft, retrosheet_files.seasons_in_zip(path))
    if (sheet := open_sheet(path, _is_ours)) is None:
        return False
    if register.is_register(sheet.headings):
        register.save(draft, register.read_register(sheet))
    elif winds.is_winds(sheet.headings):
        winds.save(draft, winds.read_winds(sheet))
    elif name := leaderboards.leaderboard_name(sheet.headings):
        leaderboards.save(draft, sheet, name)
    elif {"game_pk", "batter", "pitcher"}.isdisjoint(sheet.headings):
        launch_only.save(draft, sheet)
    else:
        at_bats = statcast_store.read_games(sheet)
        statcast_store.save(draft, at_bats, statcast_store.judge_file(at_bats, sheet))
    return True


def _is_ours(headings: Headings) -> bool:
    kinds = (
        statcast.is_statcast,
        register.is_register,
        leaderboards.leaderboard_name,
        winds.is_winds,
    )
    return any(kind(headings) for kind in kinds)
