"""A running note of what each of Redis's files holds: a checksum and the events, span by span."""

import os
import struct
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from longball_services.runtime.store.append_only import files

_FOLDER: Final = "seals-1"  # the number is the format's version
_SPAN_BYTES: Final = 1 << 16  # the most that one flipped bit can spoil
_FIELDS: Final = struct.Struct("<QQIIQQ")
_RECORD_BYTES: Final = _FIELDS.size + 4


class Span(NamedTuple):
    start: int
    end: int
    crc: int
    events: int
    first_event_ms: int
    last_event_ms: int

    def matches(self, data: files.Contents) -> bool:
        return zlib.crc32(data[self.start : self.end]) == self.crc


def sealed_names(directory: Path) -> list[str]:
    return files.in_order([path.name for path in (directory / _FOLDER).glob("*")])


def read_spans(directory: Path, name: str) -> list[Span]:
    """As far as the seal itself is sound, so that its own damage is not blamed on Redis's file."""
    try:
        stored = (directory / _FOLDER / name).read_bytes()
    except FileNotFoundError:
        return []
    spans = []
    for start in range(0, len(stored) - _RECORD_BYTES + 1, _RECORD_BYTES):
        span = Span(*_FIELDS.unpack_from(stored, start))
        if _record(span) != stored[start : start + _RECORD_BYTES]:
            break
        spans.append(span)
    return spans


class Sealer:
    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._sealed_bytes: dict[str, int] = {}
        self._last_sealed_ms = 0

    def seal(self) -> bool:
        """Take in what Redis has written since. False if something sealed has gone meanwhile."""
        began_ms, names = now_ms(), files.listed(self._directory) or []
        seals = self._directory / _FOLDER
        seals.mkdir(exist_ok=True)
        try:
            if not names or not all([self._extend(seals / name) for name in names]):  # noqa: C419
                return False
        except FileNotFoundError:
            return names != files.listed(self._directory)  # if Redis has just rewritten them
        for path in seals.iterdir():
            if path.name not in names:
                self._sealed_bytes.pop(path.name, None)
                with suppress(FileNotFoundError):
                    path.unlink()
        self._last_sealed_ms = began_ms
        return True

    def _extend(self, seal: Path) -> bool:
        name = seal.name
        with (self._directory / files.FOLDER / name).open("rb") as file, seal.open("ab") as out:
            if name not in self._sealed_bytes:
                spans = read_spans(self._directory, name)
                out.truncate(len(spans) * _RECORD_BYTES)
                self._sealed_bytes[name] = spans[-1].end if spans else 0
            sealed, size = self._sealed_bytes[name], os.fstat(file.fileno()).st_size
            if size > sealed:
                os.fsync(file.fileno())  # or a power cut could leave the seal ahead of the file
                since_ms = 0 if files.is_base(name) else self._last_sealed_ms
                out.writelines(map(_record, _spans(file.fileno(), sealed, size, since_ms)))
                out.flush()
                self._sealed_bytes[name] = size
        return size >= sealed


def _spans(descriptor: int, sealed: int, size: int, since_ms: int) -> Iterator[Span]:
    for start in range(sealed, size, _SPAN_BYTES):
        end = min(start + _SPAN_BYTES, size)
        overlap = min(start, files.EVENT_HEAD_BYTES)  # an event may begin in the span before
        data = os.pread(descriptor, overlap + end - start, start - overlap)
        times_ms = files.event_times_ms(data, overlap)
        first_ms, last_ms = min(times_ms, default=0), max(times_ms, default=0)
        # Ids never go back, so after the clock has been ahead they no longer tell the time.
        if last_ms > (latest_ms := now_ms()):
            first_ms, last_ms = min(first_ms, since_ms, latest_ms), latest_ms
        yield Span(start, end, zlib.crc32(data[overlap:]), len(times_ms), first_ms, last_ms)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def _record(span: Span) -> bytes:
    fields = _FIELDS.pack(*span)
    return fields + zlib.crc32(fields).to_bytes(4, "little")
