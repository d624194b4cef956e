"""The two buses behind one contract. Both carry bytes; `consuming` makes them events."""

from longball_services.runtime.bus.base import Bus
from longball_services.runtime.settings import Settings
from longball_services.runtime.store.connection import Redis


def open_bus(settings: Settings, redis: Redis) -> Bus:
    if settings.kafka:
        # The Kafka clients are slow to import, which the embedded bus should not pay.
        from longball_services.runtime.bus.kafka import KafkaBus

        return KafkaBus(settings, redis)
    from longball_services.runtime.bus.streams import StreamsBus

    return StreamsBus(redis)
