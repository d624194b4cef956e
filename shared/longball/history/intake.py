"""Take files into a draft one by one, and keep the account of what became of each."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import Final

from longball.arguments import PathLike, as_path
from longball.errors import LongballError
from longball.history import kinds
from longball.history.damage import Damage
from longball.history.retrosheet import files as retrosheet_files
from longball.history.retrosheet.saving import save_seasons
from longball.history.sheets import HOW_TO_SAVE, NoUseError, Sheet, open_sheet
from longball.history.spelled_dates import DateOrder
from longball.history.tables import Draft
from longball.progress import Report

_OTHER_FORMATS: Final = (".xlsx", ".xls", ".ods", ".rds", ".feather", ".pkl")


@dataclass
class ImportSummary:
    """What an import did. Each file is in one of `read`, `passed_over` and `faults`."""

    read: list[Path] = field(default_factory=list)
    passed_over: list[Path] = field(default_factory=list)
    reasons: dict[Path, str] = field(default_factory=dict)
    """What a file that was passed over seems to be, where we can tell."""
    faults: dict[Path, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    """What was replaced or left out, and any reading that was not plain."""
    damage: list[Damage] = field(default_factory=list)
    changed_seasons: list[int] = field(default_factory=list)
    changed: bool = False


@dataclass
class Intake:
    """A file that fails leaves nothing of itself in the draft."""

    draft: Draft
    summary: ImportSummary
    date_order: DateOrder | None
    as_of: date | None
    today: date

    def add_all(self, files: list[Path], report: Report) -> None:
        events = [path for path in files if retrosheet_files.is_events(path.name)]
        beside = {path.parent for path in events}
        rosters = [p for p in files if retrosheet_files.is_roster(p.name) and p.parent in beside]
        loose, later = {*events, *rosters}, list[tuple[Path, Sheet]]()
        for done, path in enumerate(files):
            report("Reading files", done, len(files))
            if path not in loose:
                with self._attempt(path):
                    later += self._add(path)
        self._add_events(events)
        (
            self.summary.read if {*events} & {*self.summary.read} else self.summary.passed_over
        ).extend(rosters)
        for path, sheet in later:
            with self._attempt(path):
                self._add_sheet(path, sheet)
        report("Reading files", len(files), len(files))

    def _add(self, path: Path) -> list[tuple[Path, Sheet]]:
        """Add the file, or return its sheet if that should wait for the other files."""
        if path.suffix.lower() == ".zip":
            self.summary.notes += save_seasons(self.draft, retrosheet_files.seasons_in_zip(path))
            self.summary.read.append(path)
        elif path.suffix.lower() in _OTHER_FORMATS:
            raise NoUseError(f"{path} is in a format that is not read. {HOW_TO_SAVE}")
        elif (sheet := open_sheet(path, kinds.is_known)) is None:
            self.summary.passed_over.append(path)
        elif kinds.leans_on_others(sheet):
            return [(path, sheet)]
        else:
            self._add_sheet(path, sheet)
        return []

    def _add_sheet(self, path: Path, sheet: Sheet) -> None:
        sheet = replace(sheet, date_order=self.date_order)
        try:
            kinds.save_sheet(self.draft, sheet, self.as_of, self.today)
        except NoUseError as error:
            raise NoUseError(" ".join([*sheet.notes, str(error)])) from None
        if sheet.garbled:
            sheet.note(
                "some names have letters that are not UTF-8, and were left out. "
                'Save it as "CSV UTF-8", and import it again.'
            )
        self.summary.notes += sheet.notes
        self.summary.read.append(path)

    def _add_events(self, paths: list[Path]) -> None:
        """Together, which is much faster; if that fails, in halves until the fault is found."""
        if len(paths) == 1:
            with self._attempt(paths[0]):
                self._save_events(paths)
        elif paths:
            try:
                with self.draft.all_or_nothing():
                    self._save_events(paths)
            except (LongballError, PermissionError):
                self._add_events(paths[: len(paths) // 2])
                self._add_events(paths[len(paths) // 2 :])

    def _save_events(self, paths: list[Path]) -> None:
        self.summary.notes += save_seasons(self.draft, retrosheet_files.seasons_in_files(paths))
        self.summary.read += paths

    @contextmanager
    def _attempt(self, path: Path) -> Iterator[None]:
        try:
            with self.draft.all_or_nothing():
                yield
        except NoUseError as error:
            self.summary.passed_over.append(path)
            self.summary.reasons[path] = str(error)
        except LongballError as error:
            self.summary.faults[path] = str(error)
        except PermissionError as error:
            if error.filename != str(path):
                raise
            self.summary.faults[path] = f"{path} cannot be read: {error.strerror}."


def files_in(paths: Iterable[PathLike]) -> list[Path]:
    """The files named, and those in the folders named, less hidden ones."""
    files: list[Path] = []
    for path in map(as_path, paths):
        if not path.exists():
            raise LongballError(f"{path} does not exist.")
        if path.is_dir():
            inside = (found for found in sorted(path.rglob("*")) if found.is_file())
            files += [
                file
                for file in inside
                if not any(part.startswith(".") for part in file.relative_to(path).parts)
            ]
        elif path.is_file():
            files.append(path)
        else:
            raise LongballError(f"{path} is not a file or a folder. Save it as a file first.")
    return list(dict.fromkeys(files))
