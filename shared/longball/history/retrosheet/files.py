"""Find the event and roster files in a zip or a folder, within limits that a season never nears."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path, PurePath
from typing import Final

from longball.errors import LongballError
from longball.history.sheets import NoUseError

MAX_SEASON_BYTES: Final = 48 * 2**20  # a season is about 12 MiB
MAX_SEASON_LINES: Final = 1_500_000  # and about 420,000 lines
MAX_ZIP_BYTES: Final = 256 * 2**20  # packed or unpacked; a decade is about 120 MiB unpacked

_EVENTS: Final = re.compile(r"[^.].*\.E[VD][ANEFR]", re.IGNORECASE)
_ROSTER: Final = re.compile(r"[^.].*\.ROS", re.IGNORECASE)

Files = dict[str, bytes]  # content by the name that a message should give


def is_events(name: str) -> bool:
    return bool(_EVENTS.fullmatch(PurePath(name).name))


def is_roster(name: str) -> bool:
    return bool(_ROSTER.fullmatch(PurePath(name).name))


def seasons_in_zip(path: Path) -> Iterator[Files]:
    """Each season's files in turn."""
    try:
        _check(path, path.stat().st_size, MAX_ZIP_BYTES)
        with zipfile.ZipFile(path) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            if not (seasons := _by_season(sizes)):
                raise NoUseError(
                    f"{path} holds no Retrosheet event file, such as 2025NYA.EVA. "
                    "If it holds tables, unzip it first."
                )
            _check(path, sum(sizes[name] for names in seasons for name in names), MAX_ZIP_BYTES)
            for names in seasons:
                _check(path, sum(sizes[name] for name in names), MAX_SEASON_BYTES)
                with ThreadPoolExecutor(2) as pool:
                    texts = zip(names, pool.map(partial(_unpack, archive), names), strict=True)
                yield _counted(path, {f"{path}: {name}": text for name, text in texts})
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as error:
        raise LongballError(f"{path} is damaged or unreadable: {error}") from None


def seasons_in_files(paths: Iterable[Path]) -> Iterator[Files]:
    """Each season among these event files, with the roster files that lie beside them."""
    events = set(paths)
    folders = {path.parent for path in events}
    rosters = {path for folder in folders for path in folder.iterdir() if is_roster(path.name)}
    for names in _by_season(map(str, events | rosters)):
        label = Path(names[0]).parent
        _check(label, sum(Path(name).stat().st_size for name in names), MAX_SEASON_BYTES)
        yield _counted(label, {name: Path(name).read_bytes() for name in names})


def _by_season(names: Iterable[str]) -> list[list[str]]:
    seasons = defaultdict(list)
    for name in sorted(names):
        if is_events(name) or is_roster(name):
            year = re.search(r"^\d{4}|\d{4}$", PurePath(name).stem)
            seasons[year[0] if year else ""].append(name)
    return [names for _, names in sorted(seasons.items()) if any(map(is_events, names))]


def _unpack(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    # Only these methods let zipfile stop at the size that the archive declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise LongballError(f"{archive.filename} is packed in an unusual way. Unzip it first.")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _check(path: Path, size_bytes: int, limit_bytes: int) -> None:
    if size_bytes > limit_bytes:
        raise LongballError(
            f"{path} holds more than {limit_bytes >> 20} MiB, far more than Retrosheet publishes."
        )


def _counted(path: Path, files: Files) -> Files:
    lines = sum(text.count(b"\n") or text.count(b"\r") for text in files.values())
    if lines > MAX_SEASON_LINES:
        raise LongballError(f"{path} has more than {MAX_SEASON_LINES:,} lines for one season.")
    return files
