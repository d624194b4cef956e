import asyncio
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final

import structlog
import uvicorn

from longball_services.api.app import build_app
from longball_services.api.bounded_http import BoundedHttp
from longball_services.api.mirror import MAX_STREAMS, Mirror
from longball_services.runtime.context import Context

MAX_CONNECTIONS: Final = 2 * MAX_STREAMS
log = structlog.get_logger()


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the process around this service handles them


async def run(context: Context, listener: socket.socket, ready_with: Sequence[str] = ()) -> None:
    """Serve on `listener`. `/readyz` also waits for the services named in `ready_with`."""
    mirror = Mirror(context)
    server = _Server(
        uvicorn.Config(
            build_app(context, mirror, ready_with),
            access_log=False,
            http=BoundedHttp,
            limit_concurrency=MAX_CONNECTIONS,
            log_config=None,
            server_header=False,
            timeout_graceful_shutdown=2,
            ws="none",
        )
    )
    log.info("serving HTTP", port=listener.getsockname()[1])
    serving = asyncio.create_task(server.serve([listener]))
    try:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(mirror.run())
            await asyncio.shield(serving)
    finally:
        mirror.start_over()
        server.should_exit = True
        await serving
