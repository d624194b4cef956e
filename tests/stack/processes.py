"""`longball up` and `longball serve` as real processes."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.stack.servers import wait_for

COMMAND = [sys.executable, "-m", "longball_services"]


class Up:
    def __init__(self, process, log_path):
        self.process = process
        self._log_path = log_path
        self.url = self.next_url()

    def next_url(self):
        line = self.process.stdout.readline()
        assert line.startswith("Dashboard: "), self.log()
        return line.split()[-1]

    def log(self):
        return self._log_path.read_text()

    def get(self, path, **query):
        return httpx.get(self.url + path, params=query, timeout=30)

    def board(self, ready=lambda board: board["hitters"], **query):
        def look():
            board = self.get("/api/v1/board", **query).json()
            return ready(board) and board

        return wait_for(look, "the board", timeout_s=120)


@contextmanager
def longball_up(*flags, env=None, launcher=()):
    with tempfile.TemporaryDirectory() as scratch:
        log_path = Path(scratch, "up.log")
        with (
            log_path.open("w") as log,
            subprocess.Popen(
                [*launcher, *COMMAND, "up", "--port", "0", *map(str, flags)],
                env=os.environ | (env or {}),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            ) as process,
        ):
            try:
                yield Up(process, log_path)
            finally:
                process.send_signal(signal.SIGINT)
                process.wait(timeout=60)


def start_service(name, *flags, env=None):
    variables = os.environ | {"LONGBALL_LOG_LEVEL": "error"} | (env or {})
    return subprocess.Popen([*COMMAND, "serve", name, *flags], env=variables)
