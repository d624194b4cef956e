"""Tables that are kept on disk and in memory for as long as what they were made from stands."""

import hashlib
import io
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Final

import polars as pl
from cachetools import LRUCache

from longball.files import write_whole

_LIBRARY: Final = Path(__file__).parents[2]
_SEAL_BYTES: Final = hashlib.sha256().digest_size
_MEMORY_BYTES: Final = 96 * 2**20

_lock: Final = Lock()
_in_memory: Final[LRUCache[tuple[Path, bytes], pl.DataFrame]] = LRUCache(
    _MEMORY_BYTES, getsizeof=lambda table: min(table.estimated_size() + 4096, _MEMORY_BYTES)
)


def kept(path: Path, sources: object, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """The table at `path` if this Longball made it from these `sources`, or else a new one."""
    origin = hashlib.sha256(repr(sources).encode() + _library_stamp()).digest()
    with _lock:
        table = _in_memory.get((path, origin))
    if table is None and (table := _read(path, origin)) is None:
        table, saved = make().rechunk(), io.BytesIO()
        table.write_ipc(saved, compression="lz4")
        with suppress(OSError):  # a read-only home is only slower
            write_whole(path, _seal(origin, saved.getvalue()) + saved.getvalue())
    with _lock:
        _in_memory[path, origin] = table
    return table


def stamps(path: Path) -> Iterator[tuple[str, int, int]]:
    """The name, size and time of a file, or of every file under a folder."""
    with suppress(FileNotFoundError):
        if not path.is_dir():
            status = path.stat()
            yield path.name, status.st_size, status.st_mtime_ns
        elif path.name != "__pycache__":
            for each in sorted(path.iterdir()):
                yield from stamps(each)


def _read(path: Path, origin: bytes) -> pl.DataFrame | None:
    with suppress(OSError):
        saved = path.read_bytes()
        if saved[:_SEAL_BYTES] == _seal(origin, content := saved[_SEAL_BYTES:]):
            return pl.read_ipc(content).rechunk()
    return None


def _seal(origin: bytes, content: bytes) -> bytes:
    """It covers the content too, so that a damaged file is made again."""
    return hashlib.sha256(origin + content).digest()


@cache
def _library_stamp() -> bytes:
    """Changes with any upgrade or edit, of the code or of what is bundled."""
    return hashlib.sha256(repr(list(stamps(_LIBRARY))).encode()).digest()
