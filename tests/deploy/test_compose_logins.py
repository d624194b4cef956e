"""Who may read and write Compose's Redis, started by the file's own commands."""

from contextlib import ExitStack

import pytest
import redis

from tests.deploy.compose import read_compose, start_redis


@pytest.fixture
def declare(program, tmp_path):
    program("redis-cli")
    return lambda **env: read_compose(program("docker-compose"), tmp_path, env)["services"]


def test_anyone_reads_and_only_the_secret_writes_across_a_restart(declare, tmp_path):
    declared = declare()
    with ExitStack() as exits:
        port = start_redis(exits, declared, tmp_path).port
        secret = (tmp_path / "volumes/secrets/writer").read_text()
        writer = redis.Redis("127.0.0.1", port, username="longball", password=secret)
        writer.pipeline().set("longball:a", 1).set("longball:b", 2).execute()
    with ExitStack() as exits:
        reader = redis.Redis("127.0.0.1", start_redis(exits, declared, tmp_path).port)
        assert reader.mget("longball:a", "longball:b") == [b"1", b"2"]
        with pytest.raises(redis.exceptions.NoPermissionError):
            reader.xadd("longball.weather", {"event": "{}"})
    assert (tmp_path / "volumes/secrets/writer").read_text() == secret
    for path in (tmp_path / "volumes/logins").iterdir():
        assert secret not in path.read_text() or not path.stat().st_mode & 0o007


def test_an_operators_own_password_is_needed_to_read_and_does_not_allow_writing(declare, tmp_path):
    with ExitStack() as exits:
        port = start_redis(exits, declare(LONGBALL_REDIS_PASSWORD="hush #1"), tmp_path).port
        reader = redis.Redis("127.0.0.1", port, password="hush #1")
        assert reader.get("a") is None
        with pytest.raises(redis.exceptions.NoPermissionError):
            reader.set("a", 1)
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", port, retry=None, protocol=2).get("a")
