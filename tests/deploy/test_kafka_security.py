"""The producer, the Faust consumer and the commands, through TLS and SASL."""

import asyncio
import os
import ssl
import sys
from contextlib import asynccontextmanager

import pytest

from longball_services.runtime.bus.base import Outgoing
from longball_services.runtime.context import open_context
from longball_services.runtime.process.ports import free_port
from longball_services.runtime.settings import Settings
from tests.deploy.gateway import Gateway
from tests.deploy.leaks import PASSWORD, WRONG_PASSWORD, assert_no_secret
from tests.stack.fixtures import eventually, serving
from tests.stack.servers import kafka_broker

WEATHER = "longball.weather"


@pytest.fixture
def secured_kafka(certificate, redis_server, monkeypatch):
    """Starts a broker behind a gateway, and sets the variables that get through it."""
    monkeypatch.delenv("LONGBALL_TEST_KAFKA", raising=False)

    @asynccontextmanager
    async def start(mechanism, subject="IP:127.0.0.1"):
        port, tls = free_port(), None
        with kafka_broker("tansu", advertised_port=port) as variables:
            broker_port = int(variables["LONGBALL_KAFKA"].split(":")[1])
            variables["LONGBALL_KAFKA"] = f"127.0.0.1:{port}"
            if subject:
                cert, key = certificate(subject)
                tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
                tls.load_cert_chain(cert, key)
                variables["LONGBALL_KAFKA_CA_FILE"] = str(cert)
            if mechanism:
                variables["LONGBALL_KAFKA_SASL_MECHANISM"] = mechanism
                variables["LONGBALL_KAFKA_USERNAME"] = "longball"
                variables["LONGBALL_KAFKA_PASSWORD"] = PASSWORD
            for name, value in variables.items():
                monkeypatch.setenv(name, value)
            gateway = Gateway(broker_port, tls, mechanism, "longball", PASSWORD)
            async with gateway.listening(port):
                yield gateway

    return start


@pytest.mark.parametrize(
    ("mechanism", "subject"),
    [
        (None, "IP:127.0.0.1"),
        ("PLAIN", "IP:127.0.0.1"),
        ("SCRAM-SHA-256", None),
        ("SCRAM-SHA-512", "IP:127.0.0.1"),
    ],
)
async def test_an_event_gets_from_the_producer_to_the_faust_consumer(
    secured_kafka, mechanism, subject, caplog
):
    caplog.set_level("INFO")  # all that the libraries may say at LONGBALL_LOG_LEVEL=debug
    seen = []

    async def deliver(records):
        seen.extend(record.payload for record in records if not record.for_rebuild)

    def consumer(own):
        return own.bus.consume("group", [WEATHER], deliver, own.ready.set)

    async with (
        secured_kafka(mechanism, subject) as gateway,
        open_context("test", Settings()) as context,
    ):
        await context.bus.send([Outgoing(WEATHER, "1", b"sealed")])
        async with serving("group", consumer):
            await eventually(lambda: seen == [b"sealed"])
    assert {"faust", "kafka"} <= {client.split("-")[0] for client in gateway.clients}
    assert_no_secret(caplog.text)


@pytest.mark.parametrize(
    ("subject", "mistakes"),
    [
        (
            "IP:127.0.0.1",
            [
                ({"PASSWORD": WRONG_PASSWORD}, "Authentication failed"),
                ({"SASL_MECHANISM": "PLAIN"}, "UnsupportedSaslMechanism"),
                ({"CA_FILE": "", "TLS": "true"}, "certificate verify failed"),
            ],
        ),
        ("DNS:another.invalid", [({}, "certificate is not valid for")]),
    ],
)
async def test_a_command_that_is_refused_says_why_and_shows_no_secret(
    secured_kafka, longball, subject, mistakes
):
    def run(mistake):
        env = {f"LONGBALL_KAFKA_{name}": value for name, value in mistake.items()}
        return asyncio.to_thread(longball, "events", "publish", "-", env=env, stdin="", check=False)

    async with secured_kafka("SCRAM-SHA-512", subject) as gateway:
        finished = await asyncio.gather(*(run(mistake) for mistake, _ in mistakes))
    assert not gateway.clients
    for done, (_, cause) in zip(finished, mistakes, strict=True):
        assert done.returncode == 1
        assert cause in done.stderr
        assert len(done.stderr.splitlines()) == 1
        assert_no_secret(done.stdout, done.stderr)


async def test_a_service_with_the_wrong_password_logs_why_and_shows_no_secret(
    secured_kafka, tmp_path
):
    log = tmp_path / "log"
    async with secured_kafka("PLAIN"):
        env = {"LONGBALL_KAFKA_PASSWORD": WRONG_PASSWORD, "LONGBALL_LOG_LEVEL": "debug"}
        command = [sys.executable, "-m", "longball_services", "serve", "lineups"]
        with log.open("w") as sink:
            service = await asyncio.create_subprocess_exec(
                *command, env=os.environ | env, stdout=sink, stderr=sink
            )
        try:
            await eventually(lambda: "waiting out an outage" in log.read_text(), timeout_s=90)
        finally:
            service.kill()
            await service.wait()
    assert "Authentication failed" in log.read_text()
    assert_no_secret(log.read_text())
