"""The jobs that a worker runs for the studies and the track record. Each returns a body."""

from dataclasses import asdict
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import orjson

from longball.csv_output import to_csv
from longball.errors import LongballError
from longball.figures import ImageFormat, Theme
from longball.history.store import History
from longball.record import days, report
from longball.record.tables import Grades
from longball.results import StudyResult
from longball.seasons import parse_seasons
from longball.studies.catalog import run_study
from longball.studies.players import find_players

_PLAYERS_OFFERED: Final = 12


def study(**asked: Any) -> bytes:
    result = _result(**asked)
    return orjson.dumps(
        {
            "study": asked["name"],
            "finding": result.finding,
            "summary": result.summary,
            "headlines": result.headlines,
            "tables": {name: rows.to_dicts() for name, rows in result.tables.items()},
            "figures": [
                {"name": figure.name, "title": figure.title, "size_in": figure.size_in}
                for figure in result.figures
            ],
            "notes": result.notes,
        }
    )


def study_figure(
    figure: str, theme: Theme, file_format: ImageFormat, narrow: bool, **asked: Any
) -> bytes:
    figures = {each.name: each for each in _result(**asked).figures}
    if figure not in figures:
        raise LongballError(
            f"There is no figure named {figure!r}. Choose from {', '.join(figures)}."
        )
    return figures[figure].render(theme, file_format, narrow)


def study_table(table: str, **asked: Any) -> bytes:
    tables = _result(**asked).tables
    if table not in tables:
        raise LongballError(f"There is no table named {table!r}. Choose from {', '.join(tables)}.")
    return to_csv(tables[table]).encode()


def players(history_dir: Path, version: int, text: str) -> bytes:
    found = find_players(History(history_dir), text)[:_PLAYERS_OFFERED]
    return orjson.dumps({"players": [asdict(each) | {"label": each.label} for each in found]})


def track_record(ledger_dir: Path, since: date | None, until: date | None) -> bytes:
    return orjson.dumps(report.track_record(ledger_dir, since, until))


def graded_day(ledger_dir: Path, day: date) -> bytes:
    return orjson.dumps(days.graded_day(ledger_dir, day))


def graded_forecasts(ledger_dir: Path, since: date | None, until: date | None) -> bytes:
    return to_csv(Grades.read(ledger_dir, since, until).forecasts).encode()


def _result(player_names: list[str], **asked: Any) -> StudyResult:
    return _remembered(player_names=tuple(player_names), **asked)


@lru_cache(maxsize=2)
def _remembered(
    history_dir: Path, version: int, name: str, seasons: str | None, player_names: tuple[str, ...]
) -> StudyResult:
    """A page asks for a study and then for each of its figures. `version` only keys the cache."""
    chosen = parse_seasons(seasons) if seasons else None
    return run_study(name, History(history_dir), chosen, player_names)
