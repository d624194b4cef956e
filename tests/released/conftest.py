"""The released commit, taken from git and run with today's dependencies."""

import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMMIT = "95005eb"


@dataclass(frozen=True)
class Released:
    folder: Path

    def run(self, script, *arguments, home):
        """Run one of this folder's scripts on the released code, and return what it prints."""
        paths = (self.folder / "shared", self.folder / "services", self.folder)
        variables = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, paths)),
            "LONGBALL_HOME": str(home),
            "OMP_NUM_THREADS": "1",
            "OPENBLAS_NUM_THREADS": "1",
        }
        command = [sys.executable, "-P", Path(__file__).with_name(script), *arguments]
        done = subprocess.run(command, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="session")
def released(need, tmp_path_factory):
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
    need(archive.returncode == 0, f"a clone whose history reaches {COMMIT}")
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return Released(folder)
