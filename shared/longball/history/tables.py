"""Named Parquet tables that change together or not at all.

A file is named after its content and never changed. The manifest says which files are current,
so replacing it is the only step of a change that a reader can see.
"""

import io
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

import polars as pl

from longball.history import manifest
from longball.history.manifest import DamagedHistoryError, sound_content

# A reader that began before a change may still open the files it replaced for this long.
KEEP_REPLACED_S: Final = 6 * 3600
_KEPT_IN_MEMORY: Final = 8  # what a source has just written is read again to join its season


def family_of(name: str) -> str:
    """Tables that are of no use without each other, such as `2025.retrosheet`'s, share this."""
    return ".".join(name.split(".")[:2])


class Tables:
    """The tables as they stood when this object was made."""

    def __init__(self, root: Path) -> None:
        self.folder = root / "tables"
        self.files = manifest.read_manifest(root)

    def seasons(self, kind: str) -> list[int]:
        """The seasons that have a table named `SEASON.kind`."""
        return sorted(int(name[:4]) for name in self.files if name[4:] == f".{kind}")

    def scan(self, names: list[str], schema: pl.Schema) -> pl.LazyFrame:
        """The bytes that are parsed are the very ones whose checksums were found right."""
        contents = [self._content(name) for name in names if name in self.files]
        if not contents:
            return pl.LazyFrame(schema=schema)
        return pl.scan_parquet(
            contents, schema=schema, missing_columns="insert", extra_columns="ignore"
        )

    def read(self, name: str, schema: pl.Schema) -> pl.DataFrame:
        return self.scan([name], schema).collect() if name in self.files else schema.to_frame()

    def damaged(self) -> list[str]:
        """The tables whose files are gone or altered. This reads every file."""
        return [name for name, file in self.files.items() if not sound_content(self.folder / file)]

    def _content(self, name: str) -> bytes:
        if content := sound_content(path := self.folder / self.files[name]):
            return content
        raise DamagedHistoryError(path)


class Draft(Tables):
    """Tables being changed, which readers do not see yet.

    A family of tables in `unsound` is given up as soon as one of them is read or written.
    """

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self.committed = dict(self.files)
        self.created: set[str] = set()
        self.unsound: set[str] = set()
        self.mended_manifest = False
        self._latest: deque[tuple[str, pl.DataFrame]] = deque(maxlen=_KEPT_IN_MEMORY)

    def scan(self, names: list[str], schema: pl.Schema) -> pl.LazyFrame:
        self.give_up_unsound(*names)
        return super().scan(names, schema)

    def read(self, name: str, schema: pl.Schema) -> pl.DataFrame:
        self.give_up_unsound(name)
        written = dict(self._latest).get(self.files.get(name, ""))
        return super().read(name, schema) if written is None else written

    def write(self, name: str, table: pl.DataFrame) -> None:
        """Replace a table. Writing the rows it already has changes nothing."""
        self.give_up_unsound(name)
        if table.is_empty():
            self.files.pop(name, None)
        elif not self._holds(name, table):
            buffer, table = io.BytesIO(), table.rechunk()
            known = table.select(
                column for column in table if column.count()
            )  # the rest read as null
            known.write_parquet(buffer, compression_level=1, statistics=False, row_group_size=2**20)
            file = self.files[name] = manifest.file_name(name, content := buffer.getvalue())
            self._latest.append((file, table))
            if not sound_content(self.folder / file):
                self.created.add(file)
                manifest.replace_file(self.folder / file, content)

    def give_up_unsound(self, *names: str) -> None:
        if families := self.unsound.intersection(map(family_of, names)):
            self.unsound -= families
            self.files = {n: f for n, f in self.files.items() if family_of(n) not in families}

    def changed(self) -> set[str]:
        return {name for name, _ in self.files.items() ^ self.committed.items()}

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back what the block wrote, if it fails."""
        before = dict(self.files), set(self.unsound)
        try:
            yield
        except BaseException:
            self.files, self.unsound = before
            raise

    def _holds(self, name: str, table: pl.DataFrame) -> bool:
        if name not in self.files:
            return False
        try:
            old = self.scan([name], table.schema)
        except DamagedHistoryError:
            return False
        return old.select(pl.len()).collect().item() == len(table) and table.equals(old.collect())


@contextmanager
def editing(root: Path) -> Iterator[Draft]:
    """Wait for any other writer, then commit the draft if the block ends without an error."""
    from filelock import FileLock  # slow to import, and readers never need it

    (root / "tables").mkdir(parents=True, exist_ok=True)
    with FileLock(root / "lock"):
        mended = manifest.mend_manifest(root)
        if not (root / manifest.MANIFEST).exists():
            manifest.write_manifest(root, {})  # from here on, its absence is damage
        draft = Draft(root)
        draft.mended_manifest = mended
        try:
            yield draft
            if draft.changed():
                _commit(draft, root)
        finally:
            for unused in draft.created - set(Tables(root).files.values()):
                (draft.folder / unused).unlink(missing_ok=True)


def _commit(draft: Draft, root: Path) -> None:
    current = set(draft.files.values())
    for replaced in set(draft.committed.values()) - current:
        (draft.folder / replaced).touch()
    manifest.flush(draft.folder)
    manifest.write_manifest(root, draft.files)
    for path in draft.folder.iterdir():
        if path.name not in current and time.time() - path.stat().st_mtime > KEEP_REPLACED_S:
            path.unlink()
