"""What another account, another site or a mistaken producer can do to a stack's defaults."""

import json
import re
import stat
from types import SimpleNamespace

import httpx
import psutil
import pytest
import redis

from longball.events.codec import encode
from longball_services.runtime.privacy import exposed_paths, make_private
from longball_services.runtime.process.hosts import is_own_host
from longball_services.runtime.settings import Settings
from tests.events.made import lineup, scheduled, weather
from tests.stack.processes import longball_up
from tests.stack.servers import wait_for


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """In a home whose files were left for all to read."""
    home = tmp_path_factory.mktemp("home")
    (home / "reports").mkdir()
    (home / "reports/old.html").touch()
    for path in (home, *home.rglob("*")):
        path.chmod(0o755)
    env = {"LONGBALL_HOME": str(home), "LONGBALL_LOG_LEVEL": "debug"}
    with longball_up("--no-feed", env=env | {"LONGBALL_ALLOWED_HOSTS": "board.example"}) as up:
        url = re.search(r"Its Redis is at (\S+)\.", up.log())[1]
        secret = (home / "secrets/writer").read_text()
        writer = redis.from_url(url, username="longball", password=secret)
        writer.xadd("longball.games", {"event": encode(scheduled())})
        up.board()
        yield SimpleNamespace(up=up, home=home, url=url, secret=secret, writer=writer)


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_subscriber_reads_everything_with_no_secret(stack, protocol):
    reader = redis.from_url(stack.url, protocol=protocol)
    with reader.pubsub(ignore_subscribe_messages=True) as channel:
        channel.subscribe("longball:updates")
        wait_for(lambda: reader.pubsub_numsub("longball:updates")[0][1], "the subscription")
        news = weather(protocol - 60, temperature_f=30 * protocol)
        stack.writer.xadd("longball.weather", {"event": encode(news)})
        assert json.loads(wait_for(channel.get_message, "an update")["data"])["game_id"] == "900001"
    assert reader.xread({"longball:updates": "0"}, block=10)
    reading = reader.pipeline().get("longball:game:900001").smembers("longball:date:2026-06-13")
    assert all(reading.get("longball:epoch").keys("longball:*").ping().info().execute())


@pytest.mark.parametrize(
    "command",
    [
        "XADD longball.weather * event {}",
        "SET longball:game:900001 {}",
        "PUBLISH longball:updates {}",
        "XREADGROUP GROUP lineups me STREAMS longball.games >",
        "FLUSHALL",
        "EVAL return 0",
        "CONFIG SET appendonly no",
        "ACL SETUSER default +@all",
        "CLIENT PAUSE 1",
        "SHUTDOWN",
    ],
)
def test_nothing_else_is_allowed_without_it(stack, command):
    with pytest.raises(redis.exceptions.NoPermissionError):
        redis.from_url(stack.url).execute_command(*command.split())


def test_the_secret_is_on_no_command_line_and_in_no_log(stack):
    family = psutil.Process(stack.up.process.pid).children(recursive=True)
    shown = [" ".join(process.cmdline()) for process in family]
    shown += [stack.up.log(), (stack.home / "redis/redis.log").read_text()]
    assert stack.secret not in "".join([*shown, stack.up.get("/metrics").text])


def test_a_command_from_another_home_is_told_what_it_lacks(stack, longball):
    line, env = encode(lineup(-90)).decode(), {"LONGBALL_REDIS_URL": stack.url}
    refused = longball("events", "publish", "-", stdin=line, env=env, check=False)
    assert refused.returncode == 1
    assert "secrets/writer" in refused.stderr


def test_the_whole_home_is_its_owners_alone(stack):
    paths = [stack.home, *stack.home.rglob("*")]
    assert len(paths) > 12
    assert [path for path in paths if path.exists() and path.stat().st_mode & 0o077] == []


def test_the_api_answers_only_to_its_own_names(stack):
    def status(host):
        return httpx.get(f"{stack.up.url}/api/v1/board", headers={"Host": host}).status_code

    assert [status(host) for host in ("localhost:8000", "board.example", "other.example")] == [
        200,
        200,
        400,
    ]


@pytest.mark.parametrize(
    ("host", "is_own"),
    [
        *((host, True) for host in ("[::1]:80", "10.0.0.7", "LocalHost.", "a.site.example:443")),
        *((host, False) for host in ("localhost.example", "127.0.0.1.example", "a b", "[name]")),
        ("badsite.example", False),
    ],
)
def test_which_names_are_its_own(host, is_own):
    assert is_own_host(host, Settings(allowed_hosts="x, *.site.example")) == is_own


def test_a_users_other_files_keep_their_modes(tmp_path):
    (tmp_path / "history").mkdir(mode=0o755)
    (tmp_path / "site").mkdir(mode=0o755)
    (tmp_path / "history/linked").symlink_to(tmp_path / "site")
    tmp_path.chmod(0o755)
    make_private(tmp_path)
    modes = [stat.S_IMODE((tmp_path / name).stat().st_mode) for name in (".", "site", "history")]
    assert modes == [0o755, 0o755, 0o700]
    assert list(exposed_paths(tmp_path)) == []
