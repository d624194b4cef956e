"""`longball serve`, and the wiring of each service, which is the only place they meet."""

import os
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from longball.errors import LongballError
from longball_services.cli.options import parse_date

if TYPE_CHECKING:
    from pydantic import SecretStr

    from longball_services.runtime.process.lifecycle import Service
    from longball_services.runtime.settings import Settings

DEFAULT_PORT = 8000

Live = Annotated[bool, typer.Option("--live", help="Follow MLB's games.")]
Demo = Annotated[bool, typer.Option("--demo", help="Play simulated days.")]
Replay = Annotated[str | None, typer.Option(metavar="DATE", help="Play a day from the history.")]
NoFeed = Annotated[bool, typer.Option("--no-feed", help="Fetch nothing; wait for your own events.")]
Speed = Annotated[
    float | None,
    typer.Option(
        min=0,
        metavar="N",
        help="Play N times as fast as life; 0 for no waiting. [default: demo 90, replay 600]",
    ),
]


class Name(StrEnum):
    LINEUPS = "lineups"
    ENVIRONMENT = "environment"
    XWOBA = "xwoba"
    FEEDS = "feeds"
    LEDGER = "ledger"
    ALERTS = "alerts"
    API = "api"


@dataclass(frozen=True)
class Source:
    """Where a stack's events come from."""

    kind: Literal["live", "demo", "replay", "no-feed"]
    day: date | None = None
    speed: float | None = None
    is_stand_in: bool = False
    """A demo that nobody asked for, played until there are real games."""

    @property
    def is_throwaway(self) -> bool:
        return self.kind in ("demo", "replay")

    def flags(self) -> list[str]:
        speed = [] if self.speed is None else [f"--speed={self.speed}"]
        return [f"--{self.kind}", *([str(self.day)] if self.day else []), *speed]


def chosen_source(
    live: bool, demo: bool, replay: str | None, no_feed: bool, speed: float | None
) -> Source | None:
    if speed is not None and not speed < float("inf"):
        raise LongballError("--speed takes a finite number; 0 plays the day with no waiting.")
    chosen = [
        *([Source("live")] if live else []),
        *([Source("demo", speed=speed)] if demo else []),
        *([Source("replay", parse_date(replay), speed)] if replay is not None else []),
        *([Source("no-feed")] if no_feed else []),
    ]
    if len(chosen) > 1:
        raise LongballError("Choose only one of --live, --demo, --replay and --no-feed.")
    return chosen[0] if chosen else None


def serve(
    name: Annotated[Name, typer.Argument(help="The service to run.")],
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help=f"For HTTP, health and metrics. [default: {DEFAULT_PORT} for api, else any]",
        ),
    ] = None,
    live: Live = False,
    demo: Demo = False,
    replay: Replay = None,
    no_feed: NoFeed = False,
    speed: Speed = None,
    socket_fd: Annotated[int | None, typer.Option(hidden=True)] = None,
    ready_with: Annotated[list[str] | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run one service. The source, live by default, matters to `feeds`, `ledger` and `alerts`."""
    import socket

    from longball_services.runtime.process import lifecycle
    from longball_services.runtime.process.discovery import refuse_a_stand_in, with_running_stack
    from longball_services.runtime.process.ports import listening_socket
    from longball_services.runtime.settings import load_settings

    source = chosen_source(live, demo, replay, no_feed, speed) or Source("live")
    settings = load_settings()
    running = with_running_stack(settings)
    if settings.redis_url is None or _is_same_server(settings.redis_url, running.redis_url):
        if name is Name.FEEDS and not source.is_throwaway:
            refuse_a_stand_in(settings)
        settings = running
    if name is Name.API:
        from longball_services.api.service import run

        listener = (
            listening_socket(settings.host, DEFAULT_PORT if port is None else port)
            if socket_fd is None
            else socket.socket(fileno=socket_fd)
        )
        api = partial(run, listener=listener, ready_with=ready_with or [])
        lifecycle.run_until_stopped(lifecycle.serve(name, api, settings, health_port=None))
    else:
        if name is Name.LEDGER:
            os.nice(10)  # its archiving and nightly ratings must not delay a live update
        service = _wired(name, source, settings)
        serving = lifecycle.serve(name, service, settings, port or 0, not source.is_throwaway)
        lifecycle.run_until_stopped(serving)


def _is_same_server(given: "SecretStr", running: "SecretStr | None") -> bool:
    """The address that `up` prints is for readers, and a service needs the one that can write."""
    address = given.get_secret_value().removeprefix("redis://")
    return running is not None and running.get_secret_value().endswith(f"@{address}")


def _wired(name: Name, source: Source, settings: "Settings") -> "Service":
    match name, source:
        case Name.FEEDS, Source(kind="live"):
            from longball_services.feeds.live import run_live

            return run_live
        case Name.FEEDS, Source(kind="demo"):
            from longball_services.feeds.playback import run_demo

            return partial(run_demo, speed=source.speed)
        case Name.FEEDS, Source(day=date() as day):
            from longball_services.feeds.playback import run_replay

            return partial(run_replay, day=day, speed=source.speed)
        case Name.FEEDS, _:
            raise LongballError("With --no-feed there is no feeds service to run.")
        case Name.LEDGER, Source(is_throwaway=True):
            raise LongballError("Demo and replay days have no ledger: nothing of them is kept.")
        case Name.LEDGER, Source(kind="live"):
            from longball_services.feeds.sync.dates import catch_up
            from longball_services.ledger.service import run

            return partial(run, catch_up=partial(catch_up, settings))
        case Name.ALERTS, _:
            from longball_services.alerts.service import run as alert

            return partial(alert, throwaway=source.is_throwaway, replay=source.kind == "replay")
    service: Service = import_module(f"longball_services.{name}.service").run
    return service
