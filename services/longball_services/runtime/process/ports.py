"""Taking a TCP port, with a plain message when it cannot be had."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from longball.errors import LongballError


@contextmanager
def port_errors(host: str, port: int, set_by: str = "--port") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise LongballError(
                f"Port {port} is already in use. Choose another with {set_by}."
            ) from None
        raise LongballError(f"Cannot listen on {host}:{port}: {error.strerror}") from None


def listening_socket(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with port_errors(host, port):
        return socket.create_server((host, port), family=family, backlog=2048)


def free_port(port: int = 0, set_by: str = "--port") -> int:
    """A loopback port that nothing listens on: the one given, or any for 0."""
    with port_errors("127.0.0.1", port, set_by), socket.create_server(("127.0.0.1", port)) as probe:
        return int(probe.getsockname()[1])
