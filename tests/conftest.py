"""Fixtures for every test: real data where it exists, and no way to reach an outside service."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.stack.fixtures"]

REAL_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

for variable in [name for name in os.environ if name.startswith("LONGBALL_")]:
    if not variable.startswith(("LONGBALL_TEST_", "LONGBALL_CHAOS_")):
        del os.environ[variable]
for service in ("MLB", "SAVANT", "RETROSHEET", "REGISTER", "WEATHER"):
    os.environ[f"LONGBALL_{service}_URL"] = "http://127.0.0.1:9"


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("LONGBALL_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def need():
    """Skip a test whose data or program is absent, except in CI, where that is a failure."""

    def check(present, what):
        if not present:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
        return present

    return check


@pytest.fixture(scope="session")
def real_data(need):
    need(REAL_DATA.is_dir(), "the real seasons in ../shared/data")
    return REAL_DATA


@pytest.fixture(scope="session")
def longball():
    """Run the command as a user would, and return the finished process."""

    def run(*arguments, home=None, env=None, stdin=None, check=True):
        variables = os.environ | ({"LONGBALL_HOME": str(home)} if home else {}) | (env or {})
        command = [sys.executable, "-m", "longball_services", *map(str, arguments)]
        done = subprocess.run(command, env=variables, input=stdin, capture_output=True, text=True)
        assert "Traceback" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def real_home(real_data, longball, tmp_path_factory):
    """A home with all the real data, imported once for all workers. Tests leave its history be."""
    if ready_made := os.environ.get("LONGBALL_TEST_HOME"):
        return Path(ready_made)
    base = tmp_path_factory.getbasetemp()
    home = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "real-home"
    with FileLock(f"{home}.lock"):
        if not (home / "imported").exists():
            longball("data", "import", real_data, home=home)
            (home / "imported").touch()
    return home
