"""Passwords, users and TLS, against a real Redis."""

from urllib.parse import quote

import pytest

from longball.errors import LongballError
from longball_services.cli.client import ask_stack
from longball_services.runtime.process.ports import free_port
from longball_services.runtime.store.connection import current_epoch
from tests.deploy.leaks import PASSWORD, WRONG_PASSWORD, assert_no_secret
from tests.events.made import scheduled
from tests.stack.servers import RedisServer

ESCAPED = quote(PASSWORD, safe="")


@pytest.fixture(scope="module")
def secured(certificate, program, tmp_path_factory):
    """The addresses of one server, and the certificate that its TLS port shows."""
    program("redis-server")  # the server in the wheel is built without TLS
    cert, key = certificate()
    tls_port = free_port()
    options = [
        *("--requirepass", PASSWORD, "--tls-port", str(tls_port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", cert, "--tls-key-file", key),
        *("--user", "board", "on", ">hush-board", "~longball*", "&longball*", "+@all"),
    ]
    with RedisServer(tmp_path_factory.mktemp("redis"), *options) as server:
        yield {
            "plain": f"127.0.0.1:{server.port}",
            "tls": f"127.0.0.1:{tls_port}",
            "tls_port": tls_port,
            "closed": f"127.0.0.1:{free_port()}",
            "cert": cert,
            "other_cert": certificate()[0],
        }


@pytest.fixture
def who_am_i(secured, monkeypatch):
    async def after_some_work(context):
        await current_epoch(context.redis)
        await context.bus.publish([scheduled()])
        return await context.redis.acl_whoami()

    def ask(url, password="", ca_file=""):
        monkeypatch.setenv("LONGBALL_REDIS_URL", url.format(**secured))
        monkeypatch.setenv("LONGBALL_REDIS_PASSWORD", password)
        monkeypatch.setenv("LONGBALL_REDIS_CA_FILE", ca_file.format(**secured))
        return ask_stack(after_some_work)

    monkeypatch.setattr(
        "longball_services.runtime.process.logs.configure_logs", lambda *_, **__: None
    )
    return ask


@pytest.mark.parametrize(
    ("settings", "user"),
    [
        (["redis://{plain}", PASSWORD], "default"),
        ([f"redis://:{ESCAPED}@{{plain}}/0"], "default"),
        (["redis://board:hush-board@{plain}/0"], "board"),
        (["redis://board@{plain}/0", "hush-board"], "board"),
        (["rediss://{tls}/0", PASSWORD, "{cert}"], "default"),
    ],
)
def test_each_way_of_logging_in(who_am_i, settings, user):
    assert who_am_i(*settings) in (user, user.encode())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["redis://{plain}"], "refused the password"),
        (["redis://{plain}", WRONG_PASSWORD], "refused the password"),
        ([f"redis://:{ESCAPED}2@{{plain}}"], "refused the password"),
        (["redis://{plain}?password=hush"], "refused the password"),
        ([f"redis://:{ESCAPED}@{{closed}}"], "Cannot reach Redis"),
        (["redis://{tls}", PASSWORD], "Cannot reach Redis"),
        (["rediss://{tls}", PASSWORD], "certificate verify failed"),
        (["rediss://{tls}", PASSWORD, "{other_cert}"], "certificate verify failed"),
        (["rediss://localhost:{tls_port}", PASSWORD, "{cert}"], "not valid for 'localhost'"),
        (["rediss://{tls}", PASSWORD, "{cert}.gone"], "LONGBALL_REDIS_CA_FILE"),
        (["redis://{closed}/hush@{plain}"], "Percent-encode the password"),
        (["http://:hush@{plain}"], "must look like redis://"),
    ],
)
def test_each_mistake_is_named_without_the_password(who_am_i, settings, cause):
    with pytest.raises(LongballError, match=cause) as raised:
        who_am_i(*settings)
    assert_no_secret(str(raised.value))


def test_a_service_with_the_wrong_password_stops_and_says_why(secured, longball):
    env = {
        "LONGBALL_REDIS_URL": f"redis://:{ESCAPED}2@{secured['plain']}",
        "LONGBALL_LOG_LEVEL": "debug",
    }
    done = longball("serve", "lineups", env=env, check=False)
    assert done.returncode == 1
    assert "Redis refused the password" in done.stderr
    assert_no_secret(done.stdout, done.stderr)
