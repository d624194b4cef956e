"""Refuse a request that was meant for some other site."""

from functools import partial

from cachetools import LRUCache, cached
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from longball_services.runtime.process.hosts import REFUSAL, is_own_host
from longball_services.runtime.settings import Settings


class HostCheck:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._is_own = cached(LRUCache(64))(partial(is_own_host, settings=settings))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        hosts = (value for name, value in scope.get("headers", ()) if name == b"host")
        is_ours = all(self._is_own(host.decode("latin-1")) for host in hosts)
        await (self._app if is_ours else PlainTextResponse(REFUSAL, 400))(scope, receive, send)
