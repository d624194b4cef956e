"""The worker process: it answers one job at a time on the socket that it is handed."""

import socket
import sys
from collections.abc import Callable
from dataclasses import asdict
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

import orjson

from longball.csv_output import to_csv
from longball.errors import LongballError
from longball.figures import Theme
from longball.history.store import History
from longball.record import report
from longball.record.tables import Grades
from longball.results import StudyResult
from longball.seasons import parse_seasons
from longball.studies.catalog import run_study
from longball.studies.players import find_players
from longball_services.api.research.worker import REPLY_HEAD

_PLAYERS_OFFERED: Final = 12


def study(**asked: Any) -> bytes:
    result = _result(**asked)
    return orjson.dumps(
        {
            "study": asked["name"],
            "summary": result.summary,
            "tables": {name: rows.to_dicts() for name, rows in result.tables.items()},
            "figures": [
                {"name": figure.name, "title": figure.title, "size_in": figure.size_in}
                for figure in result.figures
            ],
            "notes": result.notes,
        }
    )


def study_figure(figure: str, theme: Theme, **asked: Any) -> bytes:
    figures = {each.name: each for each in _result(**asked).figures}
    if figure not in figures:
        raise LongballError(
            f"There is no figure named {figure!r}. Choose from {', '.join(figures)}."
        )
    return figures[figure].render(theme)


def study_table(table: str, **asked: Any) -> bytes:
    tables = _result(**asked).tables
    if table not in tables:
        raise LongballError(f"There is no table named {table!r}. Choose from {', '.join(tables)}.")
    return to_csv(tables[table]).encode()


def players(history_dir: str, version: int, text: str) -> bytes:
    found = find_players(History(history_dir), text)[:_PLAYERS_OFFERED]
    return orjson.dumps({"players": [asdict(each) | {"label": each.label} for each in found]})


def track_record(ledger_dir: str, since: str, until: str) -> bytes:
    dates = map(date.fromisoformat, (since, until))
    return orjson.dumps(report.track_record(Path(ledger_dir), *dates))


def graded_forecasts(ledger_dir: str, since: str, until: str) -> bytes:
    dates = map(date.fromisoformat, (since, until))
    return to_csv(Grades.read(Path(ledger_dir), *dates).forecasts).encode()


def _result(player_names: list[str], **asked: Any) -> StudyResult:
    return _remembered(player_names=tuple(player_names), **asked)


@lru_cache(maxsize=2)
def _remembered(
    history_dir: str, version: int, name: str, seasons: str | None, player_names: tuple[str, ...]
) -> StudyResult:
    """A page asks for a study and then for each of its figures. `version` only keys the cache."""
    chosen = parse_seasons(seasons) if seasons else None
    return run_study(name, History(history_dir), chosen, player_names)


_JOBS: Final[dict[str, Callable[..., bytes]]] = {
    job.__name__: job
    for job in (study, study_figure, study_table, players, track_record, graded_forecasts)
}


def main() -> None:
    """Any fault but a user's mistake ends the process, and the next job gets a fresh one."""
    with socket.socket(fileno=int(sys.argv[1])).makefile("rwb") as api:
        for line in api:
            job, arguments = orjson.loads(line)
            try:
                status, body = 200, _JOBS[job](**arguments)
            except LongballError as mistake:
                status, body = 422, orjson.dumps(str(mistake))
            api.write(REPLY_HEAD.pack(status, len(body)) + body)
            api.flush()


if __name__ == "__main__":
    main()
