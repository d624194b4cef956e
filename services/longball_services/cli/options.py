"""Options that several commands share."""

import re
from datetime import date
from typing import Annotated

import typer

from longball.errors import LongballError
from longball_services.cli.output import Format

FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print.")
]


def parse_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise LongballError(f"{text!r} is not a date. Write it like 2025-07-04.") from None


def parse_seasons(text: str) -> list[int]:
    """`2025`, `2023-2025`, or several of those joined by commas, in ascending order."""
    seasons: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", part.strip())
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise LongballError(f"{text!r} is not a season. Write it like 2025 or 2023-2025.")
        seasons.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(seasons)
