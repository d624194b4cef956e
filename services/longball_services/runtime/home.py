"""Where Longball keeps its files, for commands too brief to load every setting."""

import os
from pathlib import Path


def home_dir() -> Path:
    return Path(os.environ.get("LONGBALL_HOME") or "~/.longball").expanduser().absolute()


def history_dir(home: Path) -> Path:
    return home / "history"


def models_dir(home: Path) -> Path:
    return home / "models"


def cache_dir(home: Path) -> Path:
    """Safe to delete: all of it can be worked out again."""
    return home / "cache"
