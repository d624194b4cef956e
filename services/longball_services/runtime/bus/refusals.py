"""Why a Kafka broker could not be reached.

For a wrong password or a bad certificate, kafka-python logs the cause and raises a bare timeout.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from kafka.errors import KafkaError

from longball_services.runtime.outages import BusUnavailableError


class _FirstFailure(logging.Handler):
    """The first, because the last try is often just cut short by the deadline."""

    cause: Exception | None = None

    def emit(self, record: logging.LogRecord) -> None:
        for argument in record.args or ():
            if isinstance(argument, Exception):
                self.cause = self.cause or argument


_CONNECTIONS: Final = logging.getLogger("kafka.net.manager")
_CONNECTIONS.setLevel(logging.WARNING)


@contextmanager
def explained(servers: str | None) -> Iterator[None]:
    """Turn kafka-python's errors into an outage that names its cause."""
    failure = _FirstFailure()
    _CONNECTIONS.addHandler(failure)
    try:
        yield
    except KafkaError as error:
        raise BusUnavailableError(f"Kafka at {servers}: {failure.cause or error}") from error
    finally:
        _CONNECTIONS.removeHandler(failure)
