"""`longball up`."""

import signal
from typing import Annotated

import typer

from longball_services.cli.serve import (
    DEFAULT_PORT,
    Demo,
    Live,
    NoFeed,
    Replay,
    Speed,
    chosen_source,
)


def up(
    live: Live = False,
    demo: Demo = False,
    replay: Replay = None,
    no_feed: NoFeed = False,
    speed: Speed = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The dashboard's port; 0 takes any free one.")
    ] = DEFAULT_PORT,
) -> None:
    """Run every service, and print the dashboard's address.

    With no source flag it follows MLB if there are games today, and simulates a day if not.
    """
    # Nothing needs tidying yet, and an interrupted import can turn into any error at all.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    from longball_services.cli.source_choice import run_chosen
    from longball_services.runtime.process.discovery import sole_stack
    from longball_services.runtime.process.lifecycle import run_until_stopped
    from longball_services.runtime.process.logs import configure_logs
    from longball_services.runtime.process.ports import listening_socket
    from longball_services.runtime.settings import load_settings

    source = chosen_source(live, demo, replay, no_feed, speed)
    settings = load_settings()
    configure_logs("up", settings, libraries=False)
    if settings.alert_urls:
        from longball_services.alerts.service import check_settings

        check_settings(settings)
    if source and source.day:
        from longball.history.store import History
        from longball.replay import day_events

        day_events(History(settings.history_dir), source.day, with_balls=False)  # or say why not
    with listening_socket(settings.host, port) as listener, sole_stack(settings):
        run_until_stopped(run_chosen(settings, listener, source, speed))
