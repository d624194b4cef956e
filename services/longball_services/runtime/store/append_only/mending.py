"""Check Redis's files against their seals, and mend them while no server has them open."""

import shutil
from pathlib import Path
from typing import Final

from longball_services.runtime.store.append_only import files
from longball_services.runtime.store.append_only.salvage import Loss, Salvage
from longball_services.runtime.store.append_only.seals import Sealer, read_spans, sealed_names

SET_ASIDE: Final = "damaged"
_UNTOLD: Final = "untold-losses.txt"
_MULTI: Final = b"*1\r\n$5\r\nMULTI\r\n"
_EXEC: Final = b"*1\r\n$4\r\nEXEC\r\n"


def damaged_files(directory: Path, is_running: bool = False) -> list[str]:
    """Names, in the order that Redis loads them. A running server may be in mid-write."""
    names = _names(directory)
    damaged = [name for name in names if not _is_sound(directory, name, is_running)]
    return damaged + [files.MANIFEST] * (names != (files.listed(directory) or []))


def mend(directory: Path, holds_events: bool = True) -> str | None:
    """Leave files that Redis can load, and say what was wrong and what it cost, if anything was.

    The sentence is kept among `untold_losses` too. It is safe to be killed at any point.
    """
    names, damaged = _names(directory), damaged_files(directory)
    if not damaged:
        return None
    if damaged == [files.MANIFEST]:
        files.write_manifest(directory, names)
        return "Redis's list of its files was damaged, and is restored. No event was lost."

    sound = names[: names.index(damaged[0])]
    salvage = _salvaged(directory, sound, names[len(sound) :])
    loss = salvage.loss if holds_events else Loss()
    sentence = f"Redis's file {damaged[0]} was cut off or damaged. {loss.sentence()}"
    if loss.events or not loss.is_counted:
        lines = dict.fromkeys([*untold_losses(directory), sentence])
        files.write_durably(directory / _UNTOLD, [f"{line}\n".encode() for line in lines])

    mended = f"appendonly.aof.{max(map(files.sequence, names)) + 1}.incr.aof"
    files.write_durably(directory / files.FOLDER / mended, salvage.kept)
    files.write_manifest(directory, [*sound, mended])
    Sealer(directory).seal()
    _set_aside(directory, names[len(sound) :])
    return sentence


def untold_losses(directory: Path) -> list[str]:
    path = directory / _UNTOLD
    return path.read_text().splitlines() if path.exists() else []


def mark_losses_told(directory: Path) -> None:
    (directory / _UNTOLD).unlink(missing_ok=True)


def _names(directory: Path) -> list[str]:
    """The manifest's list, unless it has lost something. Redis would then start without it."""
    listed, sealed = files.listed(directory), sealed_names(directory)
    present = [path.name for path in (directory / files.FOLDER).glob("*")]
    has_log = bool(listed) and not all(map(files.is_base, listed or ()))
    if listed and has_log and (set(sealed) <= set(listed) or _base(listed) > _base(sealed)):
        return listed
    return sealed or files.in_order(present)


def _base(names: list[str]) -> int:
    return max(map(files.sequence, filter(files.is_base, names)), default=0)


def _is_sound(directory: Path, name: str, is_running: bool) -> bool:
    if not (directory / files.FOLDER / name).exists():
        return False
    spans = read_spans(directory, name)
    with files.contents(directory, name) as data:
        if not all(span.matches(data) for span in spans):
            return False
        if is_running or name.endswith(".rdb"):  # which has a checksum of its own
            return True
        # Reading every command is slow, and those before the last that was sealed are known good.
        last_sealed = data.rfind(b"\r\n*", 0, spans[-1].end) + 2 if spans else 0
        return _is_whole(data, last_sealed) or _is_whole(data, 0)


def _is_whole(data: files.Contents, position: int) -> bool:
    for command in files.commands(data, position):
        if command.start != position:
            return False
        position = command.end
    return position == len(data) and data.rfind(_MULTI, 0) <= data.rfind(_EXEC, 0)


def _salvaged(directory: Path, sound: list[str], rest: list[str]) -> Salvage:
    earlier = (span.last_event_ms for name in sound for span in read_spans(directory, name))
    salvage = Salvage(last_event_ms=max(earlier, default=0))
    for name in rest:
        spans = read_spans(directory, name)
        if not spans and not (directory / files.FOLDER / name).exists():
            salvage.loss.include(salvage.last_event_ms, float("inf"), None)
        with files.contents(directory, name) as data:
            salvage.add(name, data[:], spans, is_last=name == rest[-1])
    return salvage


def _set_aside(directory: Path, names: list[str]) -> None:
    shutil.rmtree(directory / SET_ASIDE, ignore_errors=True)
    (directory / SET_ASIDE).mkdir()
    for name in names:
        if (path := directory / files.FOLDER / name).exists():
            path.rename(directory / SET_ASIDE / name)
