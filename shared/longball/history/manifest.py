"""The manifest, which names the file that holds each table, and the test of a file's soundness.

A file is called `TABLE.DIGEST.parquet`, after the SHA-256 of its content. So its name is its
checksum, and an entry of the manifest, which spells the table's name twice, checks itself.
"""

import hashlib
import json
import os
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Final

from longball.errors import LongballError

# Version 1 has no spare manifest and fewer columns. A column that a file lacks reads as null.
FORMAT_VERSION: Final = 2
MANIFEST: Final = "manifest.json"
_SPARE: Final = "manifest.spare.json"


class DamagedHistoryError(LongballError):
    """A file of the history is gone, or is not as it was written."""

    def __init__(self, path: Path) -> None:
        fault = f"{path} is damaged" if path.exists() else f"The history has lost {path}"
        super().__init__(f"{fault}. Import your files again, or run `longball doctor`.")


def file_name(table: str, content: bytes) -> str:
    return f"{table}.{hashlib.sha256(content).hexdigest()[:16]}.parquet"


def sound_content(path: Path) -> bytes | None:
    """A table file's bytes, or None if it is gone or they are not those it was named after."""
    try:
        content = path.read_bytes()
    except FileNotFoundError:
        return None
    return content if file_name(_table_of(path.name), content) == path.name else None


def read_manifest(root: Path) -> dict[str, str]:
    """The file of each table. A history that was never written to has none."""
    # In this order, since a first writer makes the manifest before any table.
    begun = (root / _SPARE).exists() or any((root / "tables").glob("*.parquet"))
    if not begun and not (root / MANIFEST).exists():
        return {}
    version, files = _parsed(root / MANIFEST)
    if version > FORMAT_VERSION and _parsed(root / _SPARE) != (FORMAT_VERSION, files):
        raise LongballError(
            f"The history in {root} was written by a newer Longball. Upgrade to read it."
        )
    if files is None or not 1 <= version <= FORMAT_VERSION:
        raise DamagedHistoryError(root / MANIFEST)
    return files


def mend_manifest(root: Path) -> bool:
    """Put a damaged manifest right, and say whether it was damaged. The caller holds the lock."""
    try:
        files = read_manifest(root)
    except DamagedHistoryError:
        write_manifest(root, _salvaged(root))
        return True
    present = {path.name for path in (root / "tables").iterdir()}
    # One wrong digit of a digest leaves the manifest well formed, but naming no file.
    slips = {
        table: other
        for table, file in files.items()
        if file not in present
        for other in present
        if _is_file_of(table, other) and sum(map(str.__ne__, file, other)) == 1
    }
    if slips:
        write_manifest(root, files | slips)
    return bool(slips)


def write_manifest(root: Path, files: dict[str, str]) -> None:
    document = {"version": FORMAT_VERSION, "tables": files}
    for name in (MANIFEST, _SPARE):
        replace_file(root / name, json.dumps(document, indent=1, sort_keys=True).encode())
    flush(root)


def _salvaged(root: Path) -> dict[str, str]:
    """What a damaged manifest said, from its spare or else from the files that are there."""
    if (spare := _parsed(root / _SPARE)[1]) is not None:
        return spare
    remains = (root / MANIFEST).read_bytes() if (root / MANIFEST).exists() else b""
    copies = defaultdict(list)
    for path in sorted((root / "tables").glob("*.parquet")):
        copies[_table_of(path.name)].append(path)

    def likelihood(path: Path) -> tuple[bool, int]:
        """Replaced copies linger for some hours. Tables grow, so the largest is the latest."""
        return path.name.split(".")[-2].encode() in remains, path.stat().st_size

    return {table: max(paths, key=likelihood).name for table, paths in copies.items()}


def replace_file(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".tmp")
    unfinished.write_bytes(content)
    flush(unfinished)
    unfinished.replace(path)


def flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _parsed(path: Path) -> tuple[int, dict[str, str] | None]:
    """The version, or 0, and the entries, or None, as far as they can be believed."""
    version = 0
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        manifest = json.loads(path.read_bytes())
        version = int(manifest["version"])
        if all(_is_file_of(table, file) for table, file in manifest["tables"].items()):
            return version, manifest["tables"]
    return version, None


def _is_file_of(table: str, file: str) -> bool:
    named = re.fullmatch(r"(.*)\.[0-9a-f]{16}\.parquet", file)
    return named is not None and named[1] == table


def _table_of(file: str) -> str:
    return file.rsplit(".", 2)[0]
