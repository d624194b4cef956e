"""Longball as a newcomer installs it: outside the checkout, on a machine with no Redis.

LONGBALL_TEST_INSTALLS=all, which `make installs` sets, tries every way in INSTALLS.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.deploy.compose import ROOT
from tests.stack import processes

INSTALLS = [
    *("wheel 3.13", "wheel[alerts,mysql] 3.11", "git[alerts,mysql] 3.13", "git 3.11"),
    "wheel 3.11 lowest-direct",
]
EVERY_WAY = os.environ.get("LONGBALL_TEST_INSTALLS") == "all"
EXTRAS = ("apprise", "pymysql")
PACKAGES = ("shared/longball", "services/longball_services")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(find_uv_bin(), "build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module", params=INSTALLS if EVERY_WAY else INSTALLS[:1])
def installed(request, wheel, need, tmp_path_factory):
    """A fresh environment, with the newest dependencies unless it asks for the oldest allowed."""
    source, version, *resolution = request.param.split()
    uv, venv = find_uv_bin(), tmp_path_factory.mktemp("venv")
    find = [uv, "python", "find", "--system", "--no-project", version]
    python = subprocess.run(find, capture_output=True, text=True).stdout.strip()
    run(uv, "venv", "--python", need(python, f"Python {version}"), venv)
    url = wheel.as_uri() if source.startswith("wheel") else f"git+{ROOT.as_uri()}"
    wanted = [f"longball{source.removeprefix('wheel').removeprefix('git')} @ {url}"]
    if resolution:
        wanted += ["--resolution", *resolution, "--requirements", ROOT / "pyproject.toml"]
    run(uv, "pip", "install", "--python", venv, *wanted, cwd=venv)
    yield venv
    shutil.rmtree(venv)


@pytest.fixture
def command(installed, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(installed / "bin"))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setattr(processes, "COMMAND", ["longball"])
    assert not shutil.which("redis-server") and not shutil.which("valkey-server")
    return lambda *arguments: run("longball", *arguments)


def test_the_wheel_holds_every_file_of_both_packages(wheel):
    tracked = run("git", "ls-files", *PACKAGES, cwd=ROOT).splitlines()
    expected = {path.split("/", 1)[1] for path in tracked if (ROOT / path).exists()}
    assert len(expected) > 100
    with zipfile.ZipFile(wheel) as archive:
        assert expected - set(archive.namelist()) == set()


def test_one_distribution_provides_xgboost(installed):
    assert len(list(installed.glob("lib/*/site-packages/xgboost*.dist-info"))) == 1


def test_the_extras_come_only_when_asked_for(installed, request):
    found = [bool(list(installed.glob(f"lib/*/site-packages/{name}"))) for name in EXTRAS]
    assert found == ["[" in request.node.callspec.params["installed"]] * len(EXTRAS)


def test_the_demo_plays_and_serves_its_page(command):
    with processes.longball_up("--demo") as up:
        assert up.board(lambda board: len(board["games"]) == 15)["simulated"]
        assert "<title>" in up.get("/").text
    assert up.process.returncode == 0


def test_an_imported_season_is_replayed_and_studied(command, real_data):
    command("data", "import", real_data / "statcast/2025.parquet")
    with processes.longball_up("--replay", "2025-07-04", "--speed", 0) as up:
        board = up.board(
            lambda board: [game["status"] for game in board["games"]] == ["final"] * 15
        )
    assert len(board["hitters"]) >= 15 * 18

    study = json.loads(command("study", "season", "--format", "json", "--out", "figures"))
    assert study["summary"]
    assert list(Path("figures").glob("*.png"))


def test_an_export_is_scored(command, real_data):
    export = real_data / "statcast/exports/savant_2025-07-24_118col.csv"
    balls = csv.DictReader(command("xwoba", "score", export, "--format", "csv").splitlines())
    scores = [float(ball["xwoba"]) for ball in balls if ball["xwoba"]]
    assert 0.2 < sum(scores) / len(scores) < 0.6
