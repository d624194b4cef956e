"""Every command, gathered under `longball`."""

import gc
import os
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from longball.home import home_dir
from longball_services.cli import board, data, events, pregame, serve, up, xwoba
from longball_services.cli.doctor import doctor
from longball_services.cli.leaders import leaders, parks
from longball_services.cli.logins import logins
from longball_services.cli.player import player
from longball_services.cli.slate import slate
from longball_services.cli.study import study
from longball_services.cli.track_record import track_record
from longball_services.cli.what_if import what_if
from longball_services.runtime.privacy import create_privately, make_private


class _WholeSummaries(TyperGroup):
    """Click cuts a command's summary to fit one line, unless it is given as the short help."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        commands = list(self.commands.values())
        for command in commands:
            command.short_help = " ".join((command.help or "").partition("\n\n")[0].split())
            if isinstance(command, TyperGroup):
                commands.extend(command.commands.values())


app = typer.Typer(
    cls=_WholeSummaries,
    help="Each MLB hitter's chance of a home run today, kept current as the facts change.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


app.command()(up.up)
app.command()(serve.serve)
app.command()(doctor)
app.command(hidden=True)(logins)
app.command()(board.board)
app.command()(board.predict)
app.command()(board.explain)
app.command()(slate)
app.command()(what_if)
app.command()(player)
app.command()(leaders)
app.command()(parks)
app.command()(pregame.backtest)
app.command()(pregame.train)
app.command()(pregame.rebuild_bundle)
app.add_typer(events.app, name="events")
app.add_typer(data.app, name="data")
app.add_typer(xwoba.app, name="xwoba")
app.command()(study)
app.command()(track_record)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"longball {version('longball')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    # Our matrices are thin, and numpy's idle threads would spin while the rest is imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if context.invoked_subcommand not in ("up", "serve"):  # a service needs short pauses
        gc.set_threshold(500_000)  # imports make many objects and next to no garbage
    if context.invoked_subcommand != "doctor":  # which names what is open before it closes it
        make_private(home := home_dir())
        context.call_on_close(lambda: make_private(home))
    if context.invoked_subcommand in ("up", "serve", "data", "doctor"):
        create_privately()  # the others also write files of the user's own, outside the home
