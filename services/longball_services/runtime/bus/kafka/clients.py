"""How every client reaches the brokers, and why one could not."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, Final, TypeVar

from aiokafka import errors as aiokafka_errors
from aiokafka.conn import collect_hosts, create_conn
from kafka import errors as kafka_errors

from longball_services.runtime.bus.base import TOPICS, Record
from longball_services.runtime.outages import BusUnavailableError
from longball_services.runtime.settings import Settings

TIMEOUT_MS: Final = 10_000
_DIAGNOSIS_MS: Final = 2000
_T = TypeVar("_T")


class Clients:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.names = {topic: topic.replace("longball", settings.kafka_prefix) for topic in TOPICS}
        """Each topic's name on the broker."""
        self._topics = {name: topic for topic, name in self.names.items()}
        self._security = _security(settings)

    def group_id(self, group: str) -> str:
        return f"{self.settings.kafka_prefix}-{group}"

    def blocking_options(self) -> dict[str, Any]:
        """For kafka-python's producer and its admin client."""
        options = {
            **self._security,
            "bootstrap_servers": self.settings.kafka_servers,
            "bootstrap_timeout_ms": 5000,
            "reconnect_backoff_max_ms": 2000,
            "request_timeout_ms": TIMEOUT_MS,
        }
        if version := self.settings.kafka_api_version:
            options["api_version"] = tuple(map(int, version.split(".")))
        return options

    def consumer_options(self) -> dict[str, Any]:
        """For aiokafka, which does all the reading, inside Faust and out."""
        return {
            **self._security,
            "bootstrap_servers": self.settings.kafka_servers,
            "isolation_level": "read_committed",
            "auto_offset_reset": "earliest",
            "enable_auto_commit": False,
            "metadata_max_age_ms": 10_000,  # a partition that is added waits this long for a reader
        }

    def record(self, fetched: Any) -> Record:
        return Record(
            self._topics[fetched.topic],
            f"{fetched.partition}-{fetched.offset}",
            fetched.value or b"",
            fetched.timestamp or 0,
        )

    async def in_thread(self, blocking: Callable[[], _T]) -> _T:
        async with self.explained():
            return await asyncio.to_thread(blocking)

    @asynccontextmanager
    async def explained(self) -> AsyncIterator[None]:
        """Turn the clients' errors into an outage that names its cause."""
        try:
            yield
        except (kafka_errors.KafkaError, aiokafka_errors.KafkaError) as error:
            cause = await self._why_unreachable() or error
            raise BusUnavailableError(f"Kafka at {self.settings.kafka}: {cause}") from error

    async def _why_unreachable(self) -> Exception | None:
        """Both clients report a wrong password or certificate as a bare failure to start.

        A connection of our own raises the real cause.
        """
        cause = None
        for host, port, _ in collect_hosts(self.settings.kafka_servers, randomize=False):
            try:
                connection = await create_conn(
                    host, port, request_timeout_ms=_DIAGNOSIS_MS, **self._security
                )
            except TimeoutError:
                continue
            except (OSError, aiokafka_errors.KafkaError) as error:
                cause = cause or error
            else:
                connection.close()
                return None
        return cause


def _security(settings: Settings) -> dict[str, Any]:
    options: dict[str, Any] = {"security_protocol": "PLAINTEXT"}
    if settings.kafka_tls or settings.kafka_ca_file:
        options["security_protocol"] = "SSL"
        options["ssl_context"] = ssl.create_default_context(cafile=settings.kafka_ca_file)
    if settings.kafka_username:
        options["security_protocol"] = f"SASL_{options['security_protocol']}"
        options["sasl_mechanism"] = settings.kafka_sasl_mechanism
        options["sasl_plain_username"] = settings.kafka_username
        options["sasl_plain_password"] = settings.kafka_password.get_secret_value()
    return options
