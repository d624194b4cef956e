"""What the commands that read people's files ask, and what they say about an import."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Final, Literal

import typer

from longball.errors import LongballError
from longball.progress import Report
from longball_services.cli.output import note, progress_bar

if TYPE_CHECKING:
    from longball.history.intake import ImportSummary

_MOST_NAMED: Final = 3
_PATIENCE_S: Final = 1.0

DatesOption = Annotated[
    Literal["month-first", "day-first"] | None,
    typer.Option("--dates", help="How to read dates such as 6/5/2024, where both ways fit."),
]


@contextmanager
def progress_if_slow() -> Iterator[Report]:
    """A progress bar that appears only once the job has taken a second."""
    began = time.monotonic()
    bar: Report | None = None
    with ExitStack() as stack:

        def report(label: str, done: int, total: int) -> None:
            nonlocal bar
            if bar is None and done < total and time.monotonic() - began > _PATIENCE_S:
                bar = stack.enter_context(progress_bar())
            if bar:
                bar(label, done, total)

        yield report


def report_import(summary: "ImportSummary") -> None:
    for remark in [*(each.sentence for each in summary.damage), *summary.notes]:
        note(remark)
    folders = defaultdict(list)
    for path in summary.passed_over:
        if path not in summary.reasons:
            folders[path.parent].append(path.name)
    for folder, names in folders.items():
        more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
        note(f"Passed over in {folder}: {', '.join(names[:_MOST_NAMED])}{more}")
    for reason in summary.reasons.values():
        note(f"Passed over: {reason}")
    if count := len(summary.read):
        outcome = "" if summary.changed else "; the history already had all of it"
        note(f"Read {count} file{'s' * (count > 1)}{outcome}.")


def refuse_failures(summary: "ImportSummary", named: list[Path]) -> None:
    """Fail for a faulty file, for a table that was named but gave nothing, or if nothing did."""
    from longball.history.sheets import HOW_TO_SAVE

    if summary.faults:
        those = "those files" if len(summary.faults) > 1 else "that file"
        raise LongballError(
            "\n".join(summary.faults.values()) + f" Nothing of {those} was imported."
        )
    useless = [path for path in summary.reasons if path in named or not summary.read]
    if useless:
        raise LongballError(f"Nothing was imported from {', '.join(p.name for p in useless)}.")
    if not summary.read:
        raise LongballError(
            "Found no Retrosheet zip, Statcast table, register, leaderboard, winds or projections. "
            f"{HOW_TO_SAVE} It must have its headings."
        )
