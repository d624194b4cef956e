"""The command's entry point: it gathers the commands and turns mistakes into plain messages."""

import atexit
import gc
import sys

import typer

from longball.errors import LongballError
from longball_services.cli import board, data, events, pregame, serve, up, xwoba
from longball_services.cli.output import note
from longball_services.cli.study import study
from longball_services.cli.track_record import track_record

app = typer.Typer(
    help="Each MLB hitter's chance of a home run today, kept current as the facts change.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


app.command()(up.up)
app.command()(serve.serve)
app.command()(board.board)
app.command()(board.predict)
app.command()(board.explain)
app.command()(pregame.backtest)
app.command()(pregame.train)
app.command()(pregame.rebuild_bundle)
app.add_typer(events.app, name="events")
app.add_typer(data.app, name="data")
app.add_typer(xwoba.app, name="xwoba")
app.command()(study)
app.command()(track_record)


@app.callback()
def _group() -> None:
    pass


def main() -> None:
    atexit.register(gc.freeze)  # spares the exit a walk through every import
    try:
        app(prog_name="longball")
    except LongballError as error:
        note(f"longball: {error}")
        sys.exit(1)
    except OSError as error:
        note(
            f"longball: {error.filename}: {error.strerror}"
            if error.filename
            else f"longball: {error}"
        )
        sys.exit(1)
