"""The files as Redis writes them: a manifest, a base, and logs of commands in its wire format."""

import mmap
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Final, NamedTuple

Contents = bytes | mmap.mmap

FOLDER: Final = "appendonlydir"
MANIFEST: Final = "appendonly.aof.manifest"

_NAME: Final = re.compile(r"appendonly\.aof\.(\d+)\.(base|incr)\.(?:aof|rdb)")
_ENTRY: Final = re.compile(rf"file ({_NAME.pattern}) seq \2 type ([bih])(?: \w+ \d+)*")
_COMMAND: Final = re.compile(rb"\*(\d{1,9})\r\n(?=\$\d{1,2}\r\n([A-Za-z]+)\r\n)")
_WORD: Final = re.compile(rb"\$(\d{1,10})\r\n")
# An XADD to a topic, as far as the entry's id. It starts with plain text, which is quick to find.
# Dead letters are not events, and come again when theirs are read again.
_EVENT: Final = re.compile(
    rb"\r\nlongball\.(?<=(?i:XADD)\r\n\$\d\d\r\nlongball\.)(?!dead\r)\w{1,40}\r\n"
    rb"(?:\$\d\d?\r\n[\w=~-]{1,40}\r\n){0,6}\$\d\d?\r\n(\d+)-\d+\r\n"
)
_GROUP: Final = re.compile(
    rb"XGROUP\r\n\$6\r\nCREATE\r\n\$\d+\r\n(longball\.\w+)\r\n\$\d+\r\n([\w-]+)\r\n"
)
EVENT_HEAD_BYTES: Final = 512


class Command(NamedTuple):
    start: int
    end: int
    name: bytes


def listed(directory: Path) -> list[str] | None:
    """The files that Redis would load, in order, or None if the manifest cannot be read."""
    try:
        text = (directory / FOLDER / MANIFEST).read_text(errors="replace")
    except FileNotFoundError:
        return None
    entries = [_ENTRY.fullmatch(line) for line in text.splitlines()]
    if not text.endswith("\n") or not all(entries):
        return None
    return in_order([entry[1] for entry in entries if entry and entry[4] != "h"])


def in_order(names: Sequence[str]) -> list[str]:
    """The newest base and then the logs, leaving out whatever else is among `names`."""
    ours = sorted(filter(_NAME.fullmatch, names), key=sequence)
    return [*filter(is_base, ours)][-1:] + [name for name in ours if not is_base(name)]


def is_base(name: str) -> bool:
    return ".base." in name


def sequence(name: str) -> int:
    return int(name.split(".")[2])


def write_manifest(directory: Path, names: Sequence[str]) -> None:
    lines = (f"file {name} seq {sequence(name)} type {'ib'[is_base(name)]}\n" for name in names)
    write_durably(directory / FOLDER / MANIFEST, ["".join(lines).encode()])


def write_durably(path: Path, pieces: Sequence[bytes]) -> None:
    draft = path.with_name(f"draft-{path.name}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft.open("wb") as file:
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


@contextmanager
def contents(directory: Path, name: str) -> Iterator[Contents]:
    """A missing file is as good as an empty one."""
    path = directory / FOLDER / name
    if not path.exists() or not path.stat().st_size:
        yield b""
        return
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
        yield mapped


def commands(data: Contents, start: int = 0) -> Iterator[Command]:
    """Every whole command from `start` on. Where one does not follow on the last, there is junk."""
    while opening := _COMMAND.search(data, start):
        end = opening.end()
        for _ in range(int(opening[1])):
            word = _WORD.match(data, end)
            end = word.end() + int(word[1]) + 2 if word else len(data) + 2
            if data[end - 2 : end] != b"\r\n":
                start = opening.end()
                break
        else:
            yield Command(opening.start(), end, opening[2].upper())
            start = end


def event_times_ms(data: bytes, start: int) -> list[int]:
    """When Redis took each event whose id ends after `start`."""
    events = _EVENT.finditer(data)
    return [int(event[1]) for event in events if event.end() > start]


def event_in(data: Contents, command: Command) -> re.Match[bytes] | None:
    head_end = min(command.end, command.start + EVENT_HEAD_BYTES)
    return _EVENT.search(data, command.start, head_end) if command.name == b"XADD" else None


def fresh_groups(base: bytes) -> Iterator[bytes]:
    """Commands that make each of the base's consumer groups again, having read nothing."""
    for topic, group in _GROUP.findall(base):
        words = (b"XGROUP", b"CREATE", topic, group, b"0", b"MKSTREAM")
        yield b"*6\r\n" + b"".join(b"$%d\r\n%b\r\n" % (len(word), word) for word in words)
