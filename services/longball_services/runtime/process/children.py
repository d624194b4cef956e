"""Child processes that cannot outlive their parent, however it ends."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Final

import structlog

from longball.errors import LongballError

PYTHON: Final = (sys.executable, "-P", "-m")
"""Runs a module, which a `random.py` in the user's working folder then cannot break."""

_GRACE_S: Final = 8
_STEADY_S: Final = 30
_MAX_QUICK_EXITS: Final = 3
log = structlog.get_logger()

# The command runs beside a watcher that waits for the parent's end of a pipe to close, which the
# kernel does even after SIGKILL, and then stops the process group that the two of them share.
_TETHER: Final = (
    'exec 9<&0; (read -r _ <&9; kill -TERM 0) >/dev/null 2>&1 & exec "$@" </dev/null 9<&-'
)


@asynccontextmanager
async def child(
    command: Sequence[str], env: Mapping[str, str] | None = None, pass_fds: Sequence[int] = ()
) -> AsyncIterator[asyncio.subprocess.Process]:
    watched_end, our_end = os.pipe()
    try:
        process = await asyncio.create_subprocess_exec(
            *("/bin/sh", "-c", _TETHER, "sh", *command),
            stdin=watched_end,
            env=env,
            pass_fds=pass_fds,
            start_new_session=True,  # Ctrl-C reaches only the parent, which stops them in order
        )
    finally:
        os.close(watched_end)
    try:
        yield process
    finally:
        os.close(our_end)
        try:
            await asyncio.wait_for(process.wait(), _GRACE_S)
        except TimeoutError:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            await process.wait()


async def keep_running(
    name: str,
    command: Sequence[str],
    started_up: asyncio.Event,
    env: Mapping[str, str] | None = None,
    pass_fds: Sequence[int] = (),
    log_file: Path | None = None,
    prepare: Callable[[], Awaitable[None]] | None = None,
    exited: asyncio.Event | None = None,
) -> None:
    """Restart the command whenever it exits. Before `started_up`, a few exits end the attempt.

    `prepare` runs before every start, and `exited` is set at the first exit.
    """
    quick_exits = 0
    while True:
        if prepare:
            await prepare()
        began = time.monotonic()
        async with child(command, env, pass_fds) as process:
            exit_code = await process.wait()
        if exited:
            exited.set()
        quick_exits = quick_exits + 1 if time.monotonic() - began < _STEADY_S else 1
        if quick_exits >= _MAX_QUICK_EXITS and not started_up.is_set():
            where = log_file if log_file and log_file.exists() else "above"
            raise LongballError(f"{name} could not start (exit code {exit_code}); see {where}.")
        log.error("restarting after an exit", process=name, exit_code=exit_code)
        await asyncio.sleep(min(0.1 * 2 ** min(quick_exits, 10), 30))
