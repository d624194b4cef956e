"""The manual's examples run, its links lead somewhere, and the tests it names exist."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from longball_services.runtime.process.discovery import with_running_stack
from longball_services.runtime.settings import Settings
from tests.stack.processes import longball_up

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(code, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)
        )
    ]


@pytest.fixture(scope="module")
def reader(real_home, real_data, tmp_path_factory):
    """Someone with the history imported, an export at hand, and a day replayed."""
    folder = tmp_path_factory.mktemp("reader")
    shutil.copytree(real_home / "history", folder / "home" / "history")
    shutil.copytree(ROOT / "schemas", folder / "schemas")
    shutil.copy(real_data / "statcast/exports/savant_2025-07-24_118col.csv", folder / "savant.csv")
    (folder / ".longball").symlink_to(folder / "home")
    env = os.environ | {
        "HOME": str(folder),
        "LONGBALL_HOME": str(folder / "home"),
        "MPLCONFIGDIR": os.environ.get("MPLCONFIGDIR", str(Path.home() / ".cache/matplotlib")),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONUNBUFFERED": "1",
    }
    with longball_up("--replay", "2025-07-04", "--speed", 0, env=env) as up:
        up.board()
        stack = with_running_stack(Settings(home=folder / "home"))
        env["LONGBALL_REDIS_URL"] = stack.redis_url.get_secret_value()
        yield up, {"cwd": folder, "env": env, "text": True, "stdout": subprocess.PIPE}


@pytest.mark.parametrize("session", blocks("console"))
def test_the_commands_run(reader, session):
    up, options = reader
    commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", session, re.M)
    assert commands
    for command in commands:
        command = command.replace("http://127.0.0.1:8000", up.url)
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command], stderr=subprocess.PIPE, **options
        )
        assert done.returncode == 0, f"{command}\n{done.stderr}"


@pytest.mark.parametrize("code", blocks("python"))
def test_the_python_examples_run(reader, code):
    with subprocess.Popen([sys.executable, "-c", code], **reader[1]) as process:
        if "while True" in code:  # a subscriber, which has only to hear something
            heard = process.stdout.readline()
            process.kill()
            assert heard
        else:
            process.communicate()
            assert process.returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_named_tests_exist(page):
    text = page.read_text()
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    sources = "".join(path.read_text() for path in (ROOT / "tests").rglob("test_*.py"))
    assert [
        name for name in re.findall(r"`(test_\w+)`", text) if f"def {name}(" not in sources
    ] == []
