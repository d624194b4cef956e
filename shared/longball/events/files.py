"""Finding the events in a file or a pipe: JSON Lines, a JSON array or indented objects."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedIOBase, BytesIO
from typing import Final

from longball.errors import LongballError
from longball.events.codec import MAX_EVENT_BYTES

MAX_DOCUMENT_BYTES: Final = 64 * 2**20
_CHUNK_BYTES: Final = 256 * 1024
_BATCH: Final = 1000
_BOM: Final = b"\xef\xbb\xbf"
_NEXT_VALUE: Final = re.compile(r"[^\s,\[\]]")

Found = tuple[int, bytes]
"""The line that an event starts on, and its JSON, which may yet prove invalid."""


def batches_in(stream: BufferedIOBase) -> Iterator[list[Found]]:
    """JSON Lines come out as soon as they arrive. The other forms are read to the end first."""
    head = stream.read1(_CHUNK_BYTES)
    first_line = head.removeprefix(_BOM).lstrip().partition(b"\n")[0]
    is_utf8 = json.detect_encoding(head).startswith("utf-8")
    if is_utf8 and (_is_object(first_line) or not first_line.startswith((b"{", b"["))):
        return _lines(head, stream)
    document = head + stream.read(MAX_DOCUMENT_BYTES)
    if len(document) > MAX_DOCUMENT_BYTES:
        raise LongballError(f"Past {MAX_DOCUMENT_BYTES >> 20} MB, events must be UTF-8 JSON Lines.")
    try:
        text = document.decode(json.detect_encoding(document))
        found = list(_objects(text))
    except UnicodeDecodeError as error:
        raise LongballError(f"The events are not UTF-8 or UTF-16 text: {error}") from None
    except (ValueError, RecursionError) as error:
        # In JSON Lines a broken line spoils only itself, even if it is the first.
        if not any(line.startswith("{") and _is_object(line.encode()) for line in text.split("\n")):
            raise LongballError(f"The events are not valid JSON: {error}") from None
        return _lines(text.encode(), BytesIO())
    return (found[start : start + _BATCH] for start in range(0, len(found), _BATCH))


def _is_object(line: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        return isinstance(json.loads(line), dict)
    return False


def _lines(chunk: bytes, stream: BufferedIOBase) -> Iterator[list[Found]]:
    count, unfinished = 0, b""
    while chunk or unfinished:
        *lines, unfinished = (unfinished + (chunk or b"\n")).split(b"\n")
        unfinished = unfinished[: 2 * MAX_EVENT_BYTES]  # enough to be refused as too long
        trimmed = (line.removeprefix(_BOM).strip() for line in lines)
        yield [(number, line) for number, line in enumerate(trimmed, count + 1) if line]
        count += len(lines)
        chunk = chunk and stream.read1(_CHUNK_BYTES)


def _objects(text: str) -> Iterator[Found]:
    decoder = json.JSONDecoder()
    number, counted, end = 1, 0, 0
    while value := _NEXT_VALUE.search(text, end):
        start = value.start()
        number, counted = number + text.count("\n", counted, start), start
        _, end = decoder.raw_decode(text, start)
        yield number, text[start:end].encode()
