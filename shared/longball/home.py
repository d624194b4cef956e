"""Where Longball keeps a user's files."""

import os
from pathlib import Path

from longball.arguments import PathLike, as_path


def home_dir(given: PathLike | None = None) -> Path:
    """The folder given, or else `LONGBALL_HOME`, or else `~/.longball`."""
    usual = os.environ.get("LONGBALL_HOME") or "~/.longball"
    return as_path(usual if given is None else given).absolute()


def history_dir(home: Path) -> Path:
    return home / "history"


def models_dir(home: Path) -> Path:
    return home / "models"


def ledger_dir(home: Path) -> Path:
    return home / "ledger"


def cache_dir(home: Path) -> Path:
    """Safe to delete: all of it can be worked out again."""
    return home / "cache"
