"""`train`, `backtest` and `rebuild-bundle`: fitting and testing the pregame model."""

from pathlib import Path
from typing import Annotated

import typer

from longball.errors import LongballError
from longball_services.cli.imports import DatesOption
from longball_services.cli.options import FormatOption, parse_seasons
from longball_services.cli.output import Format, note, print_json, print_table, progress_bar


def backtest(
    seasons: Annotated[
        str | None,
        typer.Option(help="Such as 2025 or 2023-2025. Default: those compared, or the last three."),
    ] = None,
    predictions: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Write every forecast to this CSV file.")
    ] = None,
    report: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="The HTML report. Default: in the home's reports folder."
        ),
    ] = None,
    compare: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            help="Score these probabilities beside ours. The file has batter_id, probability, "
            "and game_pk, game_id or date.",
        ),
    ] = None,
    dates: DatesOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Forecast past seasons a day at a time, and score the models against what happened."""
    import polars as pl

    from longball.csv_output import to_csv
    from longball.flight.wall_files import load_walls
    from longball.history.store import History
    from longball.pregame.backtest import comparison, comparison_display, rivals
    from longball.pregame.backtest.display import overview
    from longball.pregame.backtest.report import render_report
    from longball.pregame.backtest.summary import ON_THE_BOARD, summarize
    from longball.pregame.backtest.walk import walk_forward
    from longball_services.runtime.settings import load_settings

    settings = load_settings()
    history = History(settings.history_dir)
    rival = rivals.read_rival(compare, dates) if compare else None
    years = parse_seasons(seasons) if seasons else rivals.default_seasons(history, rival)
    for path in filter(None, (predictions, report)):
        if not path.parent.is_dir():
            raise LongballError(f"There is no folder {path.parent} to write {path.name} in.")
    with progress_bar() as progress:
        forecasts = walk_forward(
            history, years, settings.models_dir, progress, walls=load_walls(settings.home)
        )
    summary = summarize(forecasts)
    compared = None if rival is None else comparison.compare(forecasts, rival)

    if predictions:
        columns = ("date", "game_id", "batter_id", "homered", *ON_THE_BOARD.values())
        rows = forecasts.starters.select(columns).cast({"homered": pl.Int8})
        predictions.write_text(to_csv(rows), encoding="utf-8")
    report = report or settings.home / "reports" / f"backtest-{years[0]}-{years[-1]}.html"
    report.parent.mkdir(exist_ok=True)
    report.write_text(render_report(summary), encoding="utf-8")

    if output_format is Format.JSON:
        print_json(
            summary.to_document() | ({"comparison": compared.to_document()} if compared else {})
        )
    elif output_format is Format.CSV:
        print_table((compared or summary).models, output_format)
        for left in comparison_display.unmatched_lines(compared) if compared else ():
            note(f"Not matched, as {left['why']}: {left['rows']} in all, at row {left['which']}.")
    else:
        tables = comparison_display.comparison_tables(compared) if compared else overview(summary)
        for title, table in tables.items():
            print_table(table, output_format, title)
            print()
    for line in (*summary.notes, f"The full report is in {report}"):
        note(line)


def train(
    seasons: Annotated[
        str | None,
        typer.Option(help="The seasons to forecast. Default: the one after the last whole one."),
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Refit the pregame model. Each season gets coefficients fitted on the ones before it."""
    import polars as pl

    from longball.history.store import History
    from longball.pregame import training
    from longball.pregame.coefficients import save_model
    from longball.pregame.inputs.archive import Archive
    from longball_services.runtime.settings import load_settings

    settings = load_settings()
    history = History(settings.history_dir)
    if seasons:
        years = parse_seasons(seasons)
    else:
        archive = Archive(history)
        years = [(archive.whole_seasons() or archive.begun_seasons())[-1] + 1]
    with progress_bar() as progress:
        models = training.train(history, years, progress)
    saved = [
        {
            "season": model.fitted_through + 1,
            "fitted_through": model.fitted_through,
            "file": str(save_model(model, settings.models_dir / "pregame")),
        }
        for model in models
    ]
    print_table(pl.DataFrame(saved), output_format)


def rebuild_bundle(
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Default: the installed package's own bundled folder."),
    ] = None,
) -> None:
    """Rebuild the pregame coefficients and ratings that come with Longball. For maintainers."""
    from longball.history.store import History
    from longball.pregame.bundle import build_bundle
    from longball.pregame.coefficients import BUNDLE_DIR
    from longball_services.runtime.settings import load_settings

    history = History(load_settings().history_dir)
    with progress_bar() as progress:
        written = build_bundle(history, out or BUNDLE_DIR, progress)
    print(*written, sep="\n")
