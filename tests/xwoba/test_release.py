import json
import shutil

import pytest

from longball.errors import LongballError
from longball.xwoba.features.flight import NETWORK_INPUTS
from longball.xwoba.release import BUNDLED, MANIFEST, load_release, save_release
from longball.xwoba.trees.backbone import MAX_ROUNDS, PARAMETERS


@pytest.fixture
def folder(bundled, tmp_path):
    return save_release(bundled, tmp_path)


def edit_manifest(folder, **changes):
    (folder / MANIFEST).write_text(
        json.dumps(json.loads((folder / MANIFEST).read_text()) | changes)
    )


def test_the_bundled_release_is_the_whole_model_and_small(bundled):
    manifest = bundled.manifest
    assert (manifest["training_seasons"], manifest["tuning_season"]) == ([2022, 2023, 2024], 2025)
    assert manifest["parameters"] == PARAMETERS
    assert 1000 < manifest["rounds"] < MAX_ROUNDS
    assert bundled.calibration.ground_gam and bundled.blend.calibration.offsets
    assert manifest["network_inputs"] == list(NETWORK_INPUTS)
    assert bundled.fair().release_id != bundled.release_id
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) <= 10_000_000


def test_saving_again_replaces_and_leaves_nothing_behind(bundled, folder, tmp_path):
    (folder / "stale").touch()
    save_release(bundled, tmp_path)
    assert list(tmp_path.iterdir()) == [folder] and not (folder / "stale").exists()
    assert load_release(tmp_path).manifest == bundled.manifest
    shutil.rmtree(folder)
    assert load_release(tmp_path).release_id == bundled.release_id


@pytest.mark.parametrize("name", [file.name for file in sorted(BUNDLED.iterdir())])
def test_a_cut_or_missing_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-3])
    with pytest.raises(LongballError, match=f"damaged: {name} (does not match|cannot be read)"):
        load_release(folder.parent)
    (folder / name).unlink()
    with pytest.raises(LongballError, match=f"{name} is missing"):
        load_release(folder.parent)


def test_an_edited_or_newer_manifest_is_refused(folder):
    edit_manifest(folder, tuning_season=2019)
    with pytest.raises(LongballError, match=r"manifest\.json does not match"):
        load_release(folder.parent)
    edit_manifest(folder, format_version=3)
    with pytest.raises(LongballError, match="newer Longball"):
        load_release(folder.parent)
