"""Finding the events in a file or a pipe: JSON Lines, a JSON array or indented objects."""

import json
import re
from collections.abc import Iterator
from io import BufferedIOBase
from itertools import islice
from typing import Final

from longball.errors import LongballError
from longball.events.codec import MAX_EVENT_BYTES

MAX_DOCUMENT_BYTES: Final = 64 * 2**20
_CHUNK_BYTES: Final = 256 * 1024
_BATCH: Final = 1000
_BOM: Final = b"\xef\xbb\xbf"
# UTF-16, an array, or a first line that runs on into the next.
_NOT_JSON_LINES: Final = re.compile(rb"\xff\xfe|\xfe\xff|\s*+(\[|[^\n]*[{\[,][ \t\r]*\n)")
_NOT_PUNCTUATION: Final = re.compile(r"[^\s,\[\]]")

Found = tuple[int, bytes]
"""The line that an event starts on, and its JSON, which may yet prove invalid."""


def batches_in(stream: BufferedIOBase) -> Iterator[list[Found]]:
    """JSON Lines come out as soon as they arrive. The other forms are read to the end first."""
    head = stream.read1(_CHUNK_BYTES)
    if _NOT_JSON_LINES.match(head.removeprefix(_BOM)):
        objects = _objects(head + stream.read(MAX_DOCUMENT_BYTES))
        return iter(lambda: list(islice(objects, _BATCH)), [])
    return _lines(head, stream)


def _lines(chunk: bytes, stream: BufferedIOBase) -> Iterator[list[Found]]:
    count, unfinished = 0, b""
    while chunk or unfinished:
        *lines, unfinished = (unfinished + (chunk or b"\n")).split(b"\n")
        unfinished = unfinished[: 2 * MAX_EVENT_BYTES]  # enough to be refused as too long
        trimmed = (line.removeprefix(_BOM).strip() for line in lines)
        yield [(number, line) for number, line in enumerate(trimmed, count + 1) if line]
        count += len(lines)
        chunk = chunk and stream.read1(_CHUNK_BYTES)


def _objects(document: bytes) -> Iterator[Found]:
    if len(document) > MAX_DOCUMENT_BYTES:
        raise LongballError(f"Past {MAX_DOCUMENT_BYTES >> 20} MB, events must be UTF-8 JSON Lines.")
    try:
        text = document.decode(json.detect_encoding(document))
    except UnicodeDecodeError as error:
        raise LongballError(f"The events are not UTF-8 or UTF-16 text: {error}") from None
    decoder = json.JSONDecoder()
    number, counted, end = 1, 0, 0
    while found := _NOT_PUNCTUATION.search(text, end):
        start = found.start()
        number, counted = number + text.count("\n", counted, start), start
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            # What is broken lasts until the next object that is indented no further.
            indent = start - text.rfind("\n", 0, start) - 1
            following = re.compile(rf"\n[ \t]{{0,{indent}}}\{{").search(text, start)
            end = following.start() if following else len(text)
        yield number, text[start:end].encode()
