"""The rolling predictions on disk. The audits meet players only after these are hashed."""

import hashlib
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

import orjson
import polars as pl

from longball.arguments import PathLike, SeasonsLike, as_path, as_seasons, expect
from longball.errors import LongballError
from longball.flight.wall_files import bundled_walls
from longball.xwoba.study.rolling import predict_seasons
from longball.xwoba.training import Trainer

_FORMAT_VERSION: Final = 2
PREDICTIONS: Final = "predictions.parquet"
_SEAL: Final = "predictions.json"


class Panel(NamedTuple):
    predictions: pl.DataFrame
    sha256: str


def freeze_panel(trainer: Trainer, folder: Path, seasons: Sequence[int] | None = None) -> Panel:
    """Predict afresh, and write the predictions and their hash to `folder`."""
    predictions, content = predict_seasons(trainer, seasons), io.BytesIO()
    predictions.write_parquet(content)
    sha256 = hashlib.sha256(content.getvalue()).hexdigest()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _SEAL).unlink(missing_ok=True)
    (folder / PREDICTIONS).write_bytes(content.getvalue())
    seal = {"recipe": _recipe(trainer, seasons), "sha256": sha256}
    (folder / _SEAL).write_bytes(orjson.dumps(seal, option=orjson.OPT_INDENT_2))
    return Panel(predictions, sha256)


def frozen_panel(trainer: Trainer, folder: PathLike, seasons: SeasonsLike | None = None) -> Panel:
    """The predictions in `folder`, checked; frozen first if they are not this history's."""
    trainer, folder = expect(trainer, Trainer, "trainer"), as_path(folder)
    seasons = None if seasons is None else as_seasons(seasons)
    try:
        seal = orjson.loads((folder / _SEAL).read_bytes())
        content = (folder / PREDICTIONS).read_bytes()
    except (FileNotFoundError, orjson.JSONDecodeError):
        return freeze_panel(trainer, folder, seasons)
    if seal["recipe"] != _recipe(trainer, seasons):
        return freeze_panel(trainer, folder, seasons)
    if hashlib.sha256(content).hexdigest() != seal["sha256"]:
        raise LongballError(
            f"{folder / PREDICTIONS} has changed since it was hashed. "
            "Run `longball xwoba evaluate` to predict again."
        )
    return Panel(pl.read_parquet(content), seal["sha256"])


def _recipe(trainer: Trainer, seasons: Sequence[int] | None) -> dict[str, Any]:
    walls = trainer.walls or bundled_walls()
    return {
        "format_version": _FORMAT_VERSION,
        "history": {str(year): trainer.history.fingerprint(year) for year in trainer.seasons()},
        "seasons": list(seasons or ()),
        "max_rounds": trainer.max_rounds,
        "walls": walls.fingerprint,
    }
