"""A trained model as it is stored: three files, and a manifest that vouches for them."""

import hashlib
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

import orjson

from longball.errors import LongballError
from longball.xwoba.calibration import Calibration, Scores
from longball.xwoba.features import Encoder
from longball.xwoba.forest import Forest
from longball.xwoba.inputs import INPUTS, Matrix

FORMAT_VERSION: Final = 1
BUNDLED: Final = Path(__file__).parents[1] / "bundled" / "xwoba"
MANIFEST: Final = "manifest.json"
BOOSTER: Final = "booster.ubj.gz"
FOREST: Final = "forest.npz"
STAGES: Final = "stages.json"


@dataclass(frozen=True, eq=False)
class Release:
    encoder: Encoder
    forest: Forest
    calibration: Calibration
    manifest: Mapping[str, Any]
    files: Mapping[str, bytes] = field(repr=False)

    @property
    def release_id(self) -> str:
        """The same for two releases exactly when their files are."""
        return str(self.manifest["release_id"])

    @property
    def tuning_season(self) -> int:
        """The last season that any stage has seen."""
        return int(self.manifest["tuning_season"])

    def scores(self, inputs: Matrix) -> Scores:
        return self.calibration.scores(inputs, self.forest.margins(inputs))


def new_release(
    encoder: Encoder, booster: bytes, forest: Forest, calibration: Calibration, **about: Any
) -> Release:
    """`about` goes into the manifest."""
    stages = {"encoder": encoder.to_dict(), "calibration": calibration.to_dict()}
    files = {
        BOOSTER: booster,
        FOREST: forest.to_bytes(),
        STAGES: orjson.dumps(stages, option=orjson.OPT_APPEND_NEWLINE),
    }
    manifest = {"format_version": FORMAT_VERSION, "inputs": list(INPUTS), **about}
    return Release(encoder, forest, calibration, manifest | _seals(manifest, files), files)


def save_release(release: Release, models_dir: Path) -> Path:
    """Put it where `load_release` looks. It replaces an earlier one only once it is whole."""
    folder = models_dir / BUNDLED.name
    models_dir.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=models_dir) as scratch:
        (staged := Path(scratch) / "new").mkdir()
        manifest = orjson.dumps(release.manifest, option=orjson.OPT_INDENT_2) + b"\n"
        for name, content in {**release.files, MANIFEST: manifest}.items():
            (staged / name).write_bytes(content)
        if folder.exists():
            shutil.move(folder, Path(scratch) / "old")
        staged.rename(folder)
    return folder


def load_release(models_dir: Path | str | None = None) -> Release:
    """The release trained into `models_dir` if there is one, or else the bundled one."""
    own = Path(models_dir) / BUNDLED.name if models_dir else BUNDLED
    folder = own if own.exists() else BUNDLED
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise LongballError(f"{folder} was made by a newer Longball. Upgrade to use it.")
        files = {name: (folder / name).read_bytes() for name in (BOOSTER, FOREST, STAGES)}
        seals = _seals(manifest, files)
        changed = [name for name in files if manifest["sha256"][name] != seals["sha256"][name]]
        if changed or manifest["release_id"] != seals["release_id"]:
            raise _damaged(folder, f"{(changed or [MANIFEST])[0]} does not match its hash")
    except FileNotFoundError as error:
        raise _damaged(folder, f"{Path(error.filename).name} is missing") from None
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise _damaged(folder, f"{MANIFEST} cannot be read") from None
    stages = orjson.loads(files[STAGES])
    return Release(
        Encoder.from_dict(stages["encoder"]),
        Forest.from_bytes(files[FOREST]),
        Calibration.from_dict(stages["calibration"]),
        manifest,
        files,
    )


def _seals(manifest: Mapping[str, Any], files: Mapping[str, bytes]) -> dict[str, Any]:
    """Each file's hash, and an id that covers those and everything else in the manifest."""
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    sealed = {**manifest, "sha256": hashes, "release_id": None}
    whole = hashlib.sha256(orjson.dumps(sealed, option=orjson.OPT_SORT_KEYS))
    return {"sha256": hashes, "release_id": whole.hexdigest()[:16]}


def _damaged(folder: Path, cause: str) -> LongballError:
    cure = "Reinstall Longball" if folder == BUNDLED else "Train it again, or delete the folder"
    return LongballError(f"The xwOBA model in {folder} is damaged: {cause}. {cure}.")
