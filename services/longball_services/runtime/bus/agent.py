"""A Faust agent that hands over records one at a time and acknowledges each only afterwards."""

import asyncio
import math
import ssl
import tempfile
from collections.abc import Callable, Mapping
from typing import Any

import faust
from faust.contrib.asgi import faust_app_running

from longball_services.runtime.bus.base import Deliver, Record
from longball_services.runtime.outages import BusUnavailableError
from longball_services.runtime.settings import Settings


class Agent:
    """`topics` maps each name on the broker to the one that Longball knows it by."""

    def __init__(
        self, settings: Settings, tls: ssl.SSLContext | None, group: str, topics: Mapping[str, str]
    ) -> None:
        self._topics = topics
        self._scratch = tempfile.TemporaryDirectory(prefix="longball-faust-")
        self._app = faust.App(
            f"{settings.kafka_prefix}-{group}",
            broker=[f"kafka://{server}" for server in settings.kafka_servers],
            broker_credentials=_credentials(settings, tls),
            broker_session_timeout=settings.kafka_session_timeout_s,
            broker_heartbeat_interval=min(3.0, settings.kafka_session_timeout_s / 6),
            broker_commit_interval=1.0,
            consumer_auto_offset_reset="earliest",
            datadir=self._scratch.name,
            key_serializer="raw",
            value_serializer="raw",
            # Faust logs a quiet partition as stuck. The lag metric tells the two apart.
            stream_processing_timeout=math.inf,
            broker_commit_livelock_soft_timeout=math.inf,
            stream_recovery_delay=0,
            topic_allow_declare=False,
            topic_disable_leader=True,
            web_enabled=False,
        )

    async def run(self, deliver: Deliver, on_ready: Callable[[], None]) -> None:
        app = self._app
        failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        async def hand_over(stream: Any) -> None:
            # The channel, because the stream acknowledges what fails, is cancelled or is skipped.
            async for event in stream.channel:
                message = event.message
                if not (
                    app.flow_control.is_active()
                    and message.generation_id == app.consumer_generation_id
                ):
                    continue  # fetched before a rebalance; it comes again after those it overtook
                record = Record(
                    self._topics[message.topic],
                    f"{message.partition}-{message.offset}",
                    message.value or b"",
                    round(message.timestamp * 1000),
                )
                try:
                    await deliver([record])
                except Exception as error:
                    failure.set_exception(error)
                    await asyncio.Future()  # Faust would restart the agent and commit past it
                event.ack()

        async def announce(*_: Any, **__: Any) -> None:
            on_ready()

        app.on_partitions_assigned.connect(announce)
        app.agent(app.topic(*self._topics), name="hand_over")(hand_over)
        with self._scratch:
            async with faust_app_running(app, discover=False, stop_timeout=2):
                while not failure.done():
                    if app.should_stop or app.crashed:
                        raise BusUnavailableError("the Kafka consumer stopped")
                    await asyncio.wait([failure], timeout=0.25)
                failure.result()


def _credentials(settings: Settings, tls: ssl.SSLContext | None) -> Any:
    if not settings.kafka_username:
        return tls
    return faust.SASLCredentials(
        username=settings.kafka_username,
        password=settings.kafka_password.get_secret_value(),
        mechanism=settings.kafka_sasl_mechanism,
        ssl_context=tls,
    )
