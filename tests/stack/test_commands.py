"""The short commands, at a terminal's rough edges."""

import os
import signal
import subprocess
from importlib.metadata import version

from longball.events.codec import encode
from longball_services.runtime.bus.dead_letters import DeadLetter, read_dead_letters
from tests.events.made import START, weather
from tests.stack.fixtures import eventually
from tests.stack.processes import COMMAND


async def sent(context):
    batches = context.bus.read_all(["longball.weather"])
    return [record.payload async for batch in batches for record in batch]


def test_the_version(longball):
    assert longball("--version").stdout == f"longball {version('longball')}\n"


def test_a_closed_pipe_ends_a_command_in_silence(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    unread, written = os.pipe()
    os.close(unread)
    done = subprocess.run([*COMMAND, "--version"], stdout=written, stderr=subprocess.PIPE)
    os.close(written)
    assert done.stderr == b""


async def test_a_piped_event_is_sent_at_once_and_one_ctrl_c_ends_the_wait_for_more(context):
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "events", "publish", "-"], **pipes) as publisher:
        publisher.stdin.write(encode(weather(0)) + b"\n")
        await eventually(lambda: sent(context))
        publisher.send_signal(signal.SIGINT)
        publisher.wait(timeout=10)
        assert publisher.stderr.read() == b""


async def test_a_dead_letter_whose_cause_has_passed_is_resent(context, longball):
    early = DeadLetter.holding(encode(weather(0)), None, "cli", START, "in the future")
    await context.bus.send([early.outgoing()])
    (position,) = await read_dead_letters(context.bus)
    assert longball("events", "resend", position).stderr == "Resent 1 event.\n"
    assert await sent(context) == [encode(weather(0))]


async def test_a_demo_never_takes_over_a_redis_that_holds_its_port(context, redis_server, longball):
    env = {"LONGBALL_REDIS_PORT": str(redis_server.port)}
    done = longball("up", "--demo", "--port", 0, env=env, check=False)
    assert "in use. Choose another with LONGBALL_REDIS_PORT" in done.stderr
    assert await context.redis.keys() == []
