"""`longball xwoba`: score batted balls, and train, evaluate and audit the model that does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from longball.home import cache_dir, history_dir, home_dir, models_dir
from longball_services.cli.imports import DatesOption
from longball_services.cli.options import FormatOption, parse_seasons
from longball_services.cli.output import Format, note, print_table, progress_bar
from longball_services.cli.results import show_result
from longball_services.cli.xwoba_ball import ModelOption, ball, start_quickly

if TYPE_CHECKING:
    from longball.xwoba.training import Trainer

app = typer.Typer(
    help="What batted balls were worth, and which parks they leave.", no_args_is_help=True
)

MaxRounds = Annotated[
    int | None,
    typer.Option(min=1, max=10_000, help="Stop boosting sooner, for a quick and worse model."),
]
Scored = Annotated[
    str | None,
    typer.Option(help="Such as 2025. By default, all that have two seasons before them."),
]
Table = Annotated[str | None, typer.Option(help="Print only this table. CSV prints the first.")]
Out = Annotated[Path | None, typer.Option(help="A folder for the figures, tables and summary.")]


@app.command()
def score(
    file: Annotated[Path, typer.Argument(help="A Savant export, as CSV or Parquet.")],
    dates: DatesOption = None,
    model: ModelOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Print five outcome probabilities, xwOBA and the parks left for each ball in play."""
    start_quickly()
    from longball.flight.wall_files import load_walls
    from longball.history.store import History
    from longball.xwoba.frames import score_file
    from longball.xwoba.release import NETWORKS, load_release

    home = home_dir()
    release = load_release(models_dir(home), model)
    scores = score_file(
        file,
        history=History(history_dir(home)),
        release=release,
        walls=load_walls(home),
        cache_dir=_cache_dir(),
        date_order=dates,
        note=note,
    )
    print_table(scores, output_format)
    if unscored := scores["xwoba"].null_count():
        note(
            f"Unscored for want of speed, angle or spray: {unscored:,} of {scores.height:,} balls."
        )
    if NETWORKS not in release.files:
        note("Your own model has FAIR's trees alone. `longball xwoba train` adds the networks.")


app.command()(ball)


@app.command()
def train(
    seasons: Annotated[
        str | None,
        typer.Option(help="Such as 2022-2025. The last one tunes and calibrates. By default, all."),
    ] = None,
    max_rounds: MaxRounds = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Train on the history, and use that model instead of the bundled one from now on."""
    import polars as pl

    from longball.xwoba.release import save_release

    with _trainer(max_rounds) as trainer:
        release = trainer.release(trainer.fold_of(parse_seasons(seasons) if seasons else None))
    folder = save_release(release, models_dir(home_dir()))
    about = {name: release.manifest[name] for name in ("release_id", "rounds", "tuning_season")}
    held_out = release.manifest["on_calibration_games"].items()
    table = pl.DataFrame([about | {"alignment": view} | figures for view, figures in held_out])
    print_table(table, output_format, "On the calibration games")
    note(f"Saved to {folder}. Restart the stack to serve it.")


@app.command()
def evaluate(
    seasons: Scored = None,
    max_rounds: MaxRounds = None,
    table: Table = None,
    out: Out = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Score each season with a model that has not seen it, beside FAIR and Statcast."""
    from longball.xwoba import evaluation
    from longball.xwoba.panel import freeze_panel

    with _trainer(max_rounds) as trainer:
        panel = freeze_panel(trainer, _cache_dir(), parse_seasons(seasons) if seasons else None)
    result = evaluation.evaluate(panel)
    show_result("xwoba", "xwOBA, out of sample", result, output_format, table, out)


@app.command()
def audit(
    seasons: Scored = None,
    max_rounds: MaxRounds = None,
    table: Table = None,
    out: Out = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Ask which hitters beat their xwOBA, whether it lasts, and what speed has to do with it."""
    from longball.xwoba.audit import report
    from longball.xwoba.panel import frozen_panel

    with _trainer(max_rounds) as trainer:
        panel = frozen_panel(trainer, _cache_dir(), parse_seasons(seasons) if seasons else None)
    result = report.audit(panel, trainer.history)
    show_result("audit", "FAIR xwOBA's residuals", result, output_format, table, out)


def _cache_dir() -> Path:
    return cache_dir(home_dir()) / "xwoba"


@contextmanager
def _trainer(max_rounds: int | None) -> Iterator["Trainer"]:
    from longball.flight.wall_files import load_walls
    from longball.history.store import History
    from longball.xwoba.training import Trainer
    from longball.xwoba.trees.backbone import MAX_ROUNDS

    history, walls = History(history_dir(home_dir())).snapshot(), load_walls(home_dir())
    with progress_bar() as report:
        yield Trainer(history, _cache_dir(), max_rounds or MAX_ROUNDS, report, walls)
