"""Limits on clients that send too slowly or too much, or stop reading. Uvicorn sets none."""

import asyncio
import socket
from typing import Any, Final

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_REQUEST_BYTES: Final = 64 * 1024
REQUEST_DEADLINE_S: Final = 10
_UNREAD_DEADLINE_MS: Final = 30_000


class BoundedHttp(HttpToolsProtocol):
    _deadline: asyncio.TimerHandle | None = None
    _request_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if option := getattr(socket, "TCP_USER_TIMEOUT", None):  # only Linux has it
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, option, _UNREAD_DEADLINE_MS)
        self._expect_request()

    def data_received(self, data: bytes) -> None:
        self._expect_request()
        self._request_bytes += len(data)
        if self._request_bytes > MAX_REQUEST_BYTES:
            self.send_400_response(f"A request may be {MAX_REQUEST_BYTES:,} bytes at most.")
        else:
            super().data_received(data)

    def on_message_complete(self) -> None:
        self._stop_expecting()
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_expecting()
        super().connection_lost(exc)

    def _expect_request(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(REQUEST_DEADLINE_S, self.transport.abort)

    def _stop_expecting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._request_bytes = None, 0
