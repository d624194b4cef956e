"""Moments as payloads write them."""

from datetime import UTC, datetime
from typing import Literal


def iso(moment: datetime, precision: Literal["milliseconds", "auto"] = "milliseconds") -> str:
    """In UTC, ending in Z. `auto` is for a source's own time, which must read as it was given."""
    return moment.astimezone(UTC).isoformat(timespec=precision).replace("+00:00", "Z")
