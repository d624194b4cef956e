"""`longball track-record`."""

from typing import Annotated, Any

import typer

from longball_services.cli.options import FormatOption, parse_date
from longball_services.cli.output import Format, print_json, print_table

_SCORES = (
    "mean_predicted", "mean_observed", "log_loss", "skill", "skill_low", "skill_high",
    "brier", "auc", "calibration_slope",
)  # fmt: skip


def track_record(
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first date to count.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The last date to count.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show how the boards published before first pitch turned out. CSV lists every forecast."""
    from longball.record import report
    from longball.record.tables import Grades
    from longball_services.runtime.settings import load_settings

    ledger_dir = load_settings().ledger_dir
    first, last = (None if text is None else parse_date(text) for text in (since, until))
    if output_format is Format.CSV:
        print_table(Grades.read(ledger_dir, first, last).forecasts, output_format)
        return
    record = report.track_record(ledger_dir, first, last)
    if output_format is Format.JSON:
        print_json(record)
    elif record["empty"]:
        print(f"{record['message']}\n{_games(record['games'])}")
    else:
        _print_tables(record)


def _print_tables(record: dict[str, Any]) -> None:
    import polars as pl

    hitters, starting = record["hitters"], record["starting"]
    print(f"{record['first_date']} to {record['last_date']}. {_games(record['games'])}")
    sections = {
        f"Home runs: {hitters['homered']:,} of {hitters['graded']:,} starters hit one": record,
        f"Starting: {starting['started']:,} of {starting['graded']:,} hitters did": starting,
    }
    for title, section in sections.items():
        if not (models := section["models"]):
            continue
        summary = pl.DataFrame(
            {"model": model} | {name: figures[name] for name in _SCORES}
            for model, figures in models.items()
        )
        bins = pl.DataFrame(
            {"model": model} | each
            for model, figures in models.items()
            for each in figures["calibration"]
        )
        known = summary.select(column for column in summary if column.count())
        print_table(known, Format.TABLE, f"\n{title}")
        print_table(bins, Format.TABLE, "\nCalibration")


def _games(games: dict[str, Any]) -> str:
    reasons = ", ".join(
        f"{count:,} {reason.replace('_', ' ')}" for reason, count in games["void_because"].items()
    )
    counts = ", ".join(f"{games[state]:,} {state}" for state in ("graded", "pending", "void"))
    return f"Games: {counts} ({reasons})." if reasons else f"Games: {counts}."
