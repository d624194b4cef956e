"""A home is for its owner alone, and holds the secret that lets a program write to the stack."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

WRITER: Final = "longball"
"""The user, in Redis and Kafka, whose password is the home's secret."""

_OURS: Final = {
    *("alerts", "been-live", "cache", "history", "ledger", "ledger-backups", "models"),
    *("redis", "reports", "secrets", "stack.json", "stack.lock", "walls.csv"),
}
_FOR_OTHERS: Final = stat.S_IRWXG | stat.S_IRWXO


def create_privately() -> None:
    """Whatever this process and its children create from now on is their owner's alone."""
    os.umask(_FOR_OTHERS)


def exposed_paths(home: Path) -> Iterator[Path]:
    """What other accounts have any right to.

    A home may be a folder of the user's own files too. Those are not ours to judge, and then
    neither is the folder itself. Nor is whatever a link leads to.
    """
    with suppress(OSError):
        entries = list(home.iterdir())
        ours = [entry for entry in entries if entry.name in _OURS]
        if ours and len(ours) == len(entries) and home.stat().st_mode & _FOR_OTHERS:
            yield home
        while ours:
            with suppress(OSError):  # it may have just been replaced
                mode = (path := ours.pop()).lstat().st_mode
                if mode & _FOR_OTHERS and not stat.S_ISLNK(mode):
                    yield path
                if stat.S_ISDIR(mode):
                    ours += path.iterdir()


def make_private(home: Path) -> None:
    for path in exposed_paths(home):
        with suppress(OSError):  # another's, or mounted read-only: `longball doctor` names those
            path.chmod(stat.S_IMODE(path.stat().st_mode) & ~_FOR_OTHERS)


def secret_path(home: Path) -> Path:
    return home / "secrets" / "writer"


def stored_secret(home: Path) -> str | None:
    try:
        secret = secret_path(home).read_text(errors="replace").strip()
    except FileNotFoundError:
        return None
    return secret if secret.isascii() and secret.isalnum() and len(secret) >= 32 else None


def ensure_secret(home: Path) -> str:
    """The home's secret, made anew if it is missing or is not 32 or more letters and digits."""
    if secret := stored_secret(home):
        return secret
    path = secret_path(home)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_text(secret := new_secret())
    return secret


def new_secret() -> str:
    return secrets.token_hex(32)
