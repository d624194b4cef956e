"""`longball events from-mlb`."""

import fileinput
import sys
import zlib
from datetime import UTC, datetime
from gzip import BadGzipFile
from pathlib import Path
from typing import Annotated

import typer

from longball.errors import LongballError
from longball_services.cli.output import note


def from_mlb(
    file: Annotated[Path, typer.Argument(help="JSON or .json.gz; - reads standard input.")],
    saved_at: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%dT%H:%M:%S%z"],
            metavar="TIME",
            help="When a schedule was saved, like 2025-07-04T18:00:00Z. It has no time of its own,"
            " so by default its facts are dated to lose to those of any game feed.",
        ),
    ] = None,
) -> None:
    """Print the events in a saved MLB schedule or game feed, as JSON Lines."""
    from longball.events.codec import encode
    from longball_services.feeds.mlb.saved import read_saved
    from longball_services.feeds.replies import MAX_REPLY_BYTES, BadReplyError

    try:
        events, problems = read_saved(_read(file, MAX_REPLY_BYTES), datetime.now(UTC), saved_at)
    except (BadReplyError, EOFError, BadGzipFile, zlib.error) as error:
        raise LongballError(f"{file} is not an MLB schedule or game feed: {error}") from None
    sys.stdout.buffer.writelines(encode(event) + b"\n" for event in events)
    if problems:
        raise LongballError(f"{file}: {len(problems)} of its games cannot be read: {problems[0]}")
    if not events:
        note(f"{file} holds no regular-season or postseason game.")


def _read(file: Path, max_bytes: int) -> bytes:
    if str(file) == "-":
        body = sys.stdin.buffer.read(max_bytes + 1)
    else:
        with fileinput.hook_compressed(file, "rb") as stream:
            body = stream.read(max_bytes + 1)
    if len(body) > max_bytes:
        raise LongballError(f"{file} is over the limit of {max_bytes // 2**20} MB.")
    return body
