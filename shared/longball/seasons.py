"""Seasons as people write them."""

import re

from longball.errors import LongballError


def parse_seasons(text: str) -> list[int]:
    """`2025`, `2023-2025`, or several of those joined by commas, in ascending order."""
    seasons: set[int] = set()
    for part in text.split(","):
        span = re.fullmatch(r"(\d{4})(?:-(\d{4}))?", part.strip())
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise LongballError(f"{text!r} is not a season. Write it like 2025 or 2023-2025.")
        seasons.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return sorted(seasons)
