"""The api's end of a worker process: a bounded queue, a time limit and a small cache."""

import asyncio
import os
import socket
import struct
from collections import OrderedDict
from contextlib import AsyncExitStack
from typing import Any, Final, NamedTuple

import orjson
import structlog
from fastapi import HTTPException

from longball_services.runtime.process.children import PYTHON, child

MAX_WAITING: Final = 16
REPLY_HEAD: Final = struct.Struct("!HQ")
"""An HTTP status, and the length of the body that follows."""
_CACHE_BYTES: Final = 16 * 2**20
_CACHE_ENTRIES: Final = 256
_IDLE_S: Final = 300
_NICENESS: Final = 10
_COMMAND: Final = (*PYTHON, "longball_services.api.research.jobs")
log = structlog.get_logger()


class _Reply(NamedTuple):
    status: int
    body: bytes


class Worker:
    """Its process starts with the first job, and ends when idle, over time or orphaned."""

    def __init__(self, time_limit_s: float) -> None:
        self._time_limit_s = time_limit_s
        self._queue: asyncio.Queue[bytes] = asyncio.Queue(MAX_WAITING)
        self._awaited: dict[bytes, asyncio.Future[_Reply]] = {}
        self._cache: OrderedDict[bytes, bytes] = OrderedDict()
        self._process = AsyncExitStack()
        self._pipe: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, job: str, *, cache: bool = True, **arguments: Any) -> bytes:
        """Call the function `job` of the `jobs` module. Callers who ask the same share one run."""
        line = orjson.dumps([job, arguments], default=str, option=orjson.OPT_APPEND_NEWLINE)
        if line in self._cache:
            self._cache.move_to_end(line)
            return self._cache[line]
        if line not in self._awaited:
            if self._queue.full():
                raise HTTPException(
                    503, "Too much work is waiting. Try again shortly.", {"Retry-After": "5"}
                )
            self._awaited[line] = asyncio.Future()
            self._queue.put_nowait(line)
        status, body = await asyncio.shield(self._awaited[line])
        if status != 200:
            raise HTTPException(status, orjson.loads(body))
        if cache:
            self._remember(line, body)
        return body

    async def run(self) -> None:
        async with self._process:
            while True:
                try:
                    async with asyncio.timeout(_IDLE_S):
                        line = await self._queue.get()
                except TimeoutError:
                    await self._stop()
                else:
                    reply = await self._answer(line)
                    self._awaited.pop(line).set_result(reply)

    async def _answer(self, line: bytes) -> _Reply:
        if self._pipe and self._pipe[1].is_closing():
            await self._stop()
        try:
            async with asyncio.timeout(self._time_limit_s):
                reader, writer = self._pipe = self._pipe or await self._start()
                writer.write(line)
                status, length = REPLY_HEAD.unpack(await reader.readexactly(REPLY_HEAD.size))
                return _Reply(status, await reader.readexactly(length))
        except TimeoutError:
            status = 504
            problem = f"Stopped after {self._time_limit_s:g} s. The command line has no limit."
        except (asyncio.IncompleteReadError, OSError):
            status, problem = 500, "This could not be worked out. The api's log says why."
        log.error("a worker's job failed", job=line.decode().strip(), status=status)
        await self._stop()
        return _Reply(status, orjson.dumps(problem))

    async def _start(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        half_the_cores = str(max(1, (os.cpu_count() or 1) // 2))
        env = {"OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": half_the_cores, **os.environ}
        ours, theirs = socket.socketpair()
        with theirs:
            reader, writer = await asyncio.open_connection(sock=ours)
            self._process.callback(writer.close)
            command = [*_COMMAND, str(theirs.fileno())]
            started = child(command, env, [theirs.fileno()])
            process = await self._process.enter_async_context(started)
        os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
        # The process's tether shares its socket, which so stays open if the process dies alone.
        exited = asyncio.create_task(process.wait())
        exited.add_done_callback(lambda _: writer.close())
        self._process.callback(exited.cancel)
        return reader, writer

    async def _stop(self) -> None:
        self._pipe = None
        await self._process.aclose()

    def _remember(self, line: bytes, body: bytes) -> None:
        self._cache[line] = body
        while (
            len(self._cache) > _CACHE_ENTRIES or sum(map(len, self._cache.values())) > _CACHE_BYTES
        ):
            self._cache.popitem(last=False)
