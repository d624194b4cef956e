"""A trained model as it is stored: a few files, and a manifest that vouches for them."""

import hashlib
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Final

import orjson

from longball.arguments import PathLike, as_path
from longball.errors import LongballError
from longball.xwoba.calibration.stages import Calibration
from longball.xwoba.choice import chosen_model
from longball.xwoba.features.encoder import Encoder
from longball.xwoba.features.flight import NETWORK_INPUTS
from longball.xwoba.features.inputs import INPUTS
from longball.xwoba.network.blend import Blend
from longball.xwoba.network.networks import Categories, Networks
from longball.xwoba.trees.forest import Forest

FORMAT_VERSION: Final = 2
BUNDLED: Final = Path(__file__).parents[1] / "bundled" / "xwoba"
MANIFEST: Final = "manifest.json"
BOOSTER: Final = "booster.ubj.gz"
FOREST: Final = "forest.npz"
STAGES: Final = "stages.json"
NETWORKS: Final = "networks.npz"
_FILES_OF_VERSION: Final = {1: (BOOSTER, FOREST, STAGES), 2: (BOOSTER, FOREST, STAGES, NETWORKS)}


@dataclass(frozen=True, eq=False)
class Release:
    encoder: Encoder
    forest: Forest
    calibration: Calibration
    """FAIR's."""
    blend: Blend | None
    """With none, the release scores as FAIR."""
    manifest: Mapping[str, Any]
    files: Mapping[str, bytes] = field(repr=False)

    @property
    def release_id(self) -> str:
        """The same for two releases exactly when their files and their choice of model are."""
        set_aside = self.blend is None and NETWORKS in self.files
        return f"{self.manifest['release_id']}{'-fair' if set_aside else ''}"

    @property
    def tuning_season(self) -> int:
        """The last season that any stage has seen."""
        return int(self.manifest["tuning_season"])

    def fair(self) -> "Release":
        """The same release, scoring with FAIR as its paper specifies it."""
        return replace(self, blend=None)


def new_release(
    encoder: Encoder,
    booster: bytes,
    forest: Forest,
    calibration: Calibration,
    blend: Blend,
    **about: Any,
) -> Release:
    """`about` goes into the manifest."""
    stages = {
        "encoder": encoder.to_dict(),
        "calibration": calibration.to_dict(),
        "blend": {**blend.categories._asdict(), "calibration": blend.calibration.to_dict()},
    }
    files = {
        BOOSTER: booster,
        FOREST: forest.to_bytes(),
        STAGES: orjson.dumps(stages, option=orjson.OPT_APPEND_NEWLINE),
        NETWORKS: blend.networks.to_bytes(),
    }
    inputs = {"inputs": list(INPUTS), "network_inputs": list(NETWORK_INPUTS)}
    manifest = orjson.loads(orjson.dumps({"format_version": FORMAT_VERSION, **inputs, **about}))
    return Release(encoder, forest, calibration, blend, manifest | _seals(manifest, files), files)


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


def load_release(models_dir: PathLike | None = None, model: str | None = None) -> Release:
    """The release trained into `models_dir` if there is one, or else the bundled one.

    With `model="fair"` it scores with FAIR alone, as does one that was trained without networks.
    With no `model`, `LONGBALL_XWOBA_MODEL` chooses.
    """
    model = chosen_model(model)
    own = BUNDLED if models_dir is None else as_path(models_dir) / BUNDLED.name
    folder = own if own.exists() else BUNDLED
    try:
        manifest = orjson.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise LongballError(f"{folder} was made by a newer Longball. Upgrade to use it.")
        names = _FILES_OF_VERSION[manifest["format_version"]]
        files = {name: (folder / name).read_bytes() for name in names}
        seals = _seals(manifest, files)
        changed = [name for name in files if manifest["sha256"][name] != seals["sha256"][name]]
        if changed or manifest["release_id"] != seals["release_id"]:
            raise _damaged(folder, f"{(changed or [MANIFEST])[0]} does not match its hash")
    except FileNotFoundError as error:
        raise _damaged(folder, f"{Path(error.filename).name} is missing") from None
    except (orjson.JSONDecodeError, KeyError, TypeError):
        raise _damaged(folder, f"{MANIFEST} cannot be read") from None
    stages, blend = orjson.loads(files[STAGES]), None
    if model == "default" and (saved := stages.get("blend")):
        categories = Categories(*(saved[name] for name in Categories._fields))
        networks = Networks.from_bytes(files[NETWORKS])
        blend = Blend(categories, networks, Calibration.from_dict(saved["calibration"]))
    return Release(
        Encoder.from_dict(stages["encoder"]),
        Forest.from_bytes(files[FOREST]),
        Calibration.from_dict(stages["calibration"]),
        blend,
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
