"""The image, built from its Dockerfile. `make image` runs this, as root, and so does CI."""

import os
import shutil

import httpx
import pytest

from longball_services.runtime.process.ports import free_port
from longball_services.runtime.store import keys
from tests.deploy.compose import ROOT
from tests.deploy.image import build, run
from tests.events.made import lineup, scheduled
from tests.stack.fixtures import eventually
from tests.stack.servers import is_listening, running

pytestmark = pytest.mark.image


@pytest.fixture(scope="module")
def image(need, program, tmp_path_factory):
    need(os.geteuid() == 0, "root, to make a clean system")
    program("mmdebstrap"), program("micromamba")
    folder = tmp_path_factory.mktemp("image")
    yield build(ROOT / "deploy/Dockerfile", ROOT, folder)
    shutil.rmtree(folder)


def test_it_runs_its_default_command_as_its_own_user(image):
    assert "Usage: longball" in run(*image.command(*image.entrypoint, *image.cmd))
    assert run(*image.command("id", "--user", "--name")) == "longball\n"


def test_it_has_its_extras_and_native_libraries_and_no_tools(image):
    run(*image.command("python", "-c", "import apprise, pymysql, xgboost"))
    for tool in ("pytest", "uv", "pandas"):
        assert not list(image.root.glob(f"opt/longball/lib/*/site-packages/{tool}"))


async def test_a_service_started_from_it_makes_a_board(image, redis_server, context):
    port = free_port()
    words = [*image.entrypoint, "serve", "lineups", f"--port={port}"]
    with running(image.command(*words, LONGBALL_REDIS_URL=redis_server.url)):
        await context.bus.publish([game := scheduled(), lineup(-90)])
        await eventually(lambda: context.redis.exists(keys.game(game.game_id)))
        await eventually(
            lambda: is_listening(port) and httpx.get(f"http://127.0.0.1:{port}/readyz").is_success
        )
    await eventually(lambda: not is_listening(port))
