"""Options that several commands share."""

from datetime import date
from typing import Annotated

import typer

from longball.errors import LongballError
from longball.seasons import parse_seasons as parse_seasons
from longball_services.cli.output import Format

FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print.")
]


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise LongballError(f"{text!r} is not a date. Write it like 2025-07-04.") from None
