"""A consumer's `/healthz`, `/readyz` and `/metrics`, and the sign of life it leaves in Redis."""

import asyncio
import threading
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Final
from wsgiref.simple_server import WSGIRequestHandler, make_server

import structlog
from prometheus_client import make_wsgi_app
from prometheus_client.exposition import ThreadingWSGIServer

from longball_services.runtime.context import Context
from longball_services.runtime.outages import OUTAGES
from longball_services.runtime.process import metrics
from longball_services.runtime.process.hosts import REFUSAL, is_own_host
from longball_services.runtime.process.ports import port_errors
from longball_services.runtime.store import keys
from longball_services.runtime.store.sources import expect_consumers

_BEAT_S: Final = 1
_PATIENCE_S: Final = 5
_ALIVE_FOR_S: Final = 15
log = structlog.get_logger()


class _Quiet(WSGIRequestHandler):
    timeout = 10

    def log_message(self, *_: Any) -> None:
        pass


class Health:
    """Ready means that the service has started up, Redis answers, and no fault has halted it."""

    def __init__(self, context: Context, recorded: bool) -> None:
        self._context = context
        self._recorded = recorded
        self._ready = False
        self._gauge = metrics.READY.labels(context.service)
        self._metrics = make_wsgi_app(metrics.registry())

    def listen(self, port: int) -> None:
        host = self._context.settings.host
        with port_errors(host, port):
            server = make_server(host, port, self._answer, ThreadingWSGIServer, _Quiet)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        log.info("serving health and metrics", url=f"http://{host}:{server.server_port}")

    async def beat(self) -> None:
        context = self._context
        await context.ready.wait()
        log.info("ready")
        while True:
            ready = False
            with suppress(*OUTAGES):
                async with asyncio.timeout(_PATIENCE_S):
                    ready = await self._show_life()
            self._ready = ready
            self._gauge.set(ready)
            await asyncio.sleep(_BEAT_S)

    async def _show_life(self) -> bool:
        """The sign is there but empty while the service is halted."""
        redis, service = self._context.redis, self._context.service
        await expect_consumers(self._context, self._recorded)
        halted = await redis.exists(keys.halted(service))
        await redis.set(keys.alive(service), "" if halted else "1", ex=_ALIVE_FOR_S)
        return not halted

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if not is_own_host(environ.get("HTTP_HOST"), self._context.settings):
            start_response("400 Bad Request", [("Content-Type", "text/plain")])
            return [REFUSAL.encode()]
        path = environ["PATH_INFO"]
        if path == "/metrics":
            return list(self._metrics(environ, start_response))
        status = {
            "/healthz": "200 OK",
            "/readyz": "200 OK" if self._ready else "503 Service Unavailable",
        }.get(path, "404 Not Found")
        start_response(status, [("Content-Type", "text/plain")])
        return [f"{status}\n".encode()]
