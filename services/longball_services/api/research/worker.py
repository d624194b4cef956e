"""A worker process for the api, with a bounded queue, a time limit and a small cache."""

import asyncio
import multiprocessing
import os
import threading
from pkgutil import resolve_name
from typing import Any, Final

import orjson
import structlog
from cachetools import LRUCache
from fastapi import HTTPException
from pebble import ProcessPool

from longball.errors import LongballError

MAX_WAITING: Final = 16
_CACHE_BYTES: Final = 16 * 2**20
_LEAST_ENTRY_BYTES: Final = 4096  # or small answers could pile up without bound in their keys
_IDLE_S: Final = 300
_NICENESS: Final = 10
log = structlog.get_logger()


class Worker:
    """Its process starts with the first job, and ends when idle or over time."""

    def __init__(self, time_limit_s: float) -> None:
        self._time_limit_s = time_limit_s
        self._pool: ProcessPool | None = None
        self._idling: asyncio.TimerHandle | None = None
        self._awaited: dict[bytes, asyncio.Task[bytes]] = {}
        self._cache: LRUCache[bytes, bytes] = LRUCache(
            _CACHE_BYTES, getsizeof=lambda body: max(len(body), _LEAST_ENTRY_BYTES)
        )

    async def ask(self, job: str, *, cache: bool = True, **arguments: Any) -> bytes:
        """Call `job`, a function in this package such as `jobs.study`, which returns bytes.

        It is named in text so that the api never imports it. Callers who ask the same share one
        run. A LongballError that it raises is raised here.
        """
        key = orjson.dumps([job, arguments], default=str)
        if key in self._cache:
            return self._cache[key]
        if key not in self._awaited:
            if len(self._awaited) > MAX_WAITING:
                raise HTTPException(
                    503, "Too much work is waiting. Try again shortly.", {"Retry-After": "5"}
                )
            self._awaited[key] = asyncio.create_task(self._answer(job, arguments))
            self._awaited[key].add_done_callback(lambda _: self._finished(key))
        body = await asyncio.shield(self._awaited[key])
        if cache and len(body) <= _CACHE_BYTES:
            self._cache[key] = body
        return body

    async def aclose(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)

    async def _answer(self, job: str, arguments: dict[str, Any]) -> bytes:
        if self._idling:
            self._idling.cancel()
        if self._pool and not self._pool.active:  # its process was killed between jobs
            await self.aclose()
        self._pool = self._pool or _start_pool()
        scheduled = self._pool.schedule(_call, (job, arguments), timeout=self._time_limit_s)
        try:
            return await asyncio.wrap_future(scheduled)
        except LongballError:
            raise
        except TimeoutError:
            log.error("a worker's job ran out of time", job=job)
            problem = f"Stopped after {self._time_limit_s:g} s. The command line has no limit."
            raise HTTPException(504, problem) from None
        except Exception:
            log.exception("a worker's job failed", job=job, arguments=str(arguments))
            problem = "This could not be worked out. The api's log says why."
            raise HTTPException(500, problem) from None

    def _finished(self, key: bytes) -> None:
        del self._awaited[key]
        if not self._awaited:
            loop = asyncio.get_running_loop()
            self._idling = loop.call_later(_IDLE_S, lambda: loop.create_task(self.aclose()))


def _start_pool() -> ProcessPool:
    # Or a `random.py` in the user's working folder would break the process as it starts.
    os.environ["PYTHONSAFEPATH"] = "1"
    return ProcessPool(1, initializer=_prepare, context=multiprocessing.get_context("spawn"))


def _end_with_the_api() -> None:
    if api := multiprocessing.parent_process():
        api.join()
        os._exit(1)


def _prepare() -> None:
    threading.Thread(target=_end_with_the_api, daemon=True).start()
    os.nice(_NICENESS)  # the live board comes first
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("POLARS_MAX_THREADS", str(max(1, (os.cpu_count() or 1) // 2)))


def _call(job: str, arguments: dict[str, Any]) -> bytes:
    body: bytes = resolve_name(f"{__package__}.{job}")(**arguments)
    return body
