"""Options that several commands share."""

from datetime import date
from typing import Annotated

import typer

from longball.arguments import as_date
from longball.seasons import parse_seasons as parse_seasons
from longball_services.cli.output import Format

FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print.")
]
DayOption = Annotated[
    str | None,
    typer.Option(
        "--date",
        metavar="DATE",
        help="Such as 2025-07-04, yesterday or tomorrow. [default: the day being played]",
    ),
]
SeasonOption = Annotated[
    str | None, typer.Option("--season", help="Such as 2025. [default: the latest]")
]
TeamOption = Annotated[
    str | None, typer.Option("--team", help="Only this team: its abbreviation, name or id.")
]
GameOption = Annotated[str | None, typer.Option("--game", help="Only the game with this id.")]
LimitOption = Annotated[
    int | None, typer.Option("--limit", min=1, help="Only this many hitters, the likeliest.")
]


def parse_date(text: str) -> date:
    return as_date(text)
