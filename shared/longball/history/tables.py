"""Named Parquet tables that change together or not at all.

A file is named after its content and never rewritten. `manifest.json` says which files are
current, so replacing it is the only step of a change that a reader can see.
"""

import hashlib
import io
import json
import os
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import polars as pl
from filelock import FileLock

from longball.errors import LongballError

FORMAT_VERSION: Final = 1
# A reader that began before a change may still open the files it replaced for this long.
KEEP_REPLACED_S: Final = 6 * 3600
_KEPT_IN_MEMORY: Final = 8  # what a source has just written is read again to join its season


class Tables:
    """The tables as they stood when this object was made."""

    def __init__(self, root: Path) -> None:
        self.folder = root / "tables"
        self.files = _read_manifest(root / "manifest.json")

    def seasons(self, kind: str) -> list[int]:
        """The seasons that have a table named `SEASON.kind`."""
        return sorted(int(name[:4]) for name in self.files if name[4:] == f".{kind}")

    def scan(self, names: list[str], schema: pl.Schema) -> pl.LazyFrame:
        paths = [self.folder / self.files[name] for name in names if name in self.files]
        if missing := [path for path in paths if not path.exists()]:
            raise LongballError(
                f"The history has lost {missing[0]}. "
                f"Restore it, or delete {self.folder.parent} and import again."
            )
        if not paths:
            return pl.LazyFrame(schema=schema)
        return pl.scan_parquet(paths, glob=False, hive_partitioning=False)

    def read(self, name: str, schema: pl.Schema) -> pl.DataFrame:
        return self.scan([name], schema).collect() if name in self.files else schema.to_frame()


class Draft(Tables):
    """Tables being changed, which readers do not see yet."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.committed = dict(self.files)
        self.created: set[str] = set()
        self._latest: deque[tuple[str, pl.DataFrame]] = deque(maxlen=_KEPT_IN_MEMORY)

    def read(self, name: str, schema: pl.Schema) -> pl.DataFrame:
        written = dict(self._latest).get(self.files.get(name, ""))
        return super().read(name, schema) if written is None else written

    def write(self, name: str, table: pl.DataFrame) -> None:
        """Replace a table. Writing the rows it already has changes nothing."""
        if table.is_empty():
            self.files.pop(name, None)
        elif not self._holds(name, table):
            content, table = io.BytesIO(), table.rechunk()
            table.write_parquet(content, compression_level=1, row_group_size=2**20)
            digest = hashlib.sha256(content.getbuffer()).hexdigest()[:16]
            file = self.files[name] = f"{name}.{digest}.parquet"
            self._latest.append((file, table))
            if not (self.folder / file).exists():
                self.created.add(file)
                _replace(self.folder / file, content.getvalue())

    def changed(self) -> set[str]:
        return {name for name, _ in self.files.items() ^ self.committed.items()}

    def _holds(self, name: str, table: pl.DataFrame) -> bool:
        if name not in self.files:
            return False
        old = self.scan([name], table.schema)
        return old.select(pl.len()).collect().item() == len(table) and table.equals(old.collect())


@contextmanager
def editing(root: Path) -> Iterator[Draft]:
    """Wait for any other writer, then commit the draft if the block ends without an error."""
    (root / "tables").mkdir(parents=True, exist_ok=True)
    with FileLock(root / "lock"):
        draft = Draft(root)
        try:
            yield draft
            if draft.changed():
                _commit(draft, root / "manifest.json")
        finally:
            for unused in draft.created - set(Tables(root).files.values()):
                (draft.folder / unused).unlink(missing_ok=True)


def _commit(draft: Draft, manifest: Path) -> None:
    current = set(draft.files.values())
    for replaced in set(draft.committed.values()) - current:
        (draft.folder / replaced).touch()
    _flush(draft.folder)
    document = {"version": FORMAT_VERSION, "tables": draft.files}
    _replace(manifest, json.dumps(document, indent=1, sort_keys=True).encode())
    _flush(manifest.parent)
    for path in draft.folder.iterdir():
        if path.name not in current and time.time() - path.stat().st_mtime > KEEP_REPLACED_S:
            path.unlink()


def _read_manifest(path: Path) -> dict[str, str]:
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["version"] > FORMAT_VERSION:
            raise LongballError(
                f"The history in {path.parent} was written by a newer Longball. Upgrade to read it."
            )
        return dict(manifest["tables"])
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise LongballError(
            f"{path} is damaged. Restore it, or delete {path.parent} and import again."
        ) from None


def _replace(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".tmp")
    unfinished.write_bytes(content)
    _flush(unfinished)
    unfinished.replace(path)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
