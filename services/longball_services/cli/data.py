"""`longball data`: fill the history and see what it holds."""

from collections import defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from longball.errors import LongballError
from longball.history.retrosheet import NOTICE
from longball_services.cli.options import FormatOption
from longball_services.cli.output import Format, note, print_table, progress_bar

if TYPE_CHECKING:
    from longball.history.store import History

app = typer.Typer(
    help="Fill the history of finished games, and see what it holds.", no_args_is_help=True
)


@app.command("import")
def import_files(
    paths: Annotated[list[Path], typer.Argument(help="Files, or folders of them.")],
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Read Retrosheet zips, Statcast CSV or Parquet, the register and leaderboards."""
    from longball.history.importing import import_paths

    history = _history()
    with progress_bar() as report:
        summary = import_paths(history, paths, report)
    _note_passed_over(summary.passed_over)
    if not summary.read:
        raise LongballError(
            "Found no Retrosheet zip, Statcast table, register or leaderboard. "
            "A table must be UTF-8 CSV or Parquet, with its headings."
        )
    outcome = "" if summary.changed else "; the history already had all of it"
    note(f"Read {len(summary.read)} file{'s' * (len(summary.read) > 1)}{outcome}.")
    if summary.changed_seasons:
        _show(history, output_format, summary.changed_seasons)


@app.command()
def status(output_format: FormatOption = Format.TABLE) -> None:
    """Show what the history holds, season by season."""
    history = _history()
    if not history.seasons():
        note(f"No games in {history.root} yet. Run `longball data sync` or `longball data import`.")
    _show(history, output_format)
    note(f"Players: {history.players().height:,}.")
    for label, table in {
        "Barrels leaderboard": history.leaderboard("barrels"),
        "Sprint speed leaderboard": history.leaderboard("sprint_speed"),
        "Balls in play without ids": history.launch_only().select("season").collect(),
    }.items():
        if seasons := sorted(table["season"].unique()):
            note(f"{label}: {table.height:,} rows, {seasons[0]} to {seasons[-1]}.")


def _history() -> "History":
    from longball.history.store import History
    from longball_services.runtime.settings import load_settings

    return History(load_settings().history_dir)


def _show(history: "History", output_format: Format, seasons: list[int] | None = None) -> None:
    from longball.history.overview import overview

    print_table(overview(history, seasons), output_format)
    if unnumbered := (history.players()["player_id"] < 0).sum():
        note(f"Players without an MLB id: {unnumbered:,}. The newest register may have theirs.")
    note(NOTICE)


def _note_passed_over(paths: list[Path]) -> None:
    folders = defaultdict(list)
    for path in paths:
        folders[path.parent].append(path.name)
    for folder, names in folders.items():
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        note(f"Passed over in {folder}: {', '.join(names[:3])}{more}")
