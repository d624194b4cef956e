"""`longball track-record`."""

from collections.abc import Mapping
from typing import Annotated

import typer

from longball.documents.record import GameCounts, ModelScores, TrackRecord
from longball_services.cli.options import FormatOption, parse_date
from longball_services.cli.output import Format, note, print_json, print_table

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
        return
    if record["empty"]:
        print(f"{record['message']}\n{_games(record['games'])}")
    else:
        _print_tables(record)
    if corrected := record["corrections"]["games"]:
        note(f"Results changed after grading: {corrected:,} game{'s' * (corrected != 1)}.")
    if withheld := " and ".join(record["corrections"]["models"]):
        note(f"That would flatter the {withheld} scores, so those use the results as first sent.")
    for loss in record["losses"]:
        note(loss)


def _print_tables(record: TrackRecord) -> None:
    import polars as pl

    hitters, twice, starting = record["hitters"], record["two_or_more"], record["starting"]
    print(f"{record['first_date']} to {record['last_date']}. {_games(record['games'])}")
    _print_scores(
        f"Home runs: {hitters['homered']:,} of {hitters['graded']:,} starters hit one",
        record["models"],
    )
    if expected := record["expected_home_runs"]:
        totals = pl.DataFrame({"model": model, **each} for model, each in expected.items())
        print_table(totals, Format.TABLE, "\nExpected home runs by starters")
    _print_scores(
        f"Two or more: {twice['happened']:,} of {twice['graded']:,} starters did", twice["models"]
    )
    _print_scores(
        f"Starting: {starting['started']:,} of {starting['graded']:,} hitters did",
        starting["models"],
    )


def _print_scores(title: str, models: Mapping[str, ModelScores]) -> None:
    import polars as pl

    if not models:
        return
    summary = pl.DataFrame(
        {"model": model} | {name: figures.get(name) for name in _SCORES}
        for model, figures in models.items()
    )
    bins = pl.DataFrame(
        {"model": model, **each}
        for model, figures in models.items()
        for each in figures["calibration"]
    )
    known = summary.select(column for column in summary if column.count())
    print_table(known, Format.TABLE, f"\n{title}")
    print_table(bins, Format.TABLE, "\nCalibration")


def _games(games: GameCounts) -> str:
    reasons = ", ".join(
        f"{count:,} {reason.replace('_', ' ')}" for reason, count in games["void_because"].items()
    )
    counts = f"{games['graded']:,} graded, {games['pending']:,} pending, {games['void']:,} void"
    return f"Games: {counts} ({reasons})." if reasons else f"Games: {counts}."
