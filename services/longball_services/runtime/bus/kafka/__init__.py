"""The deployment bus: kafka-python keeps the topics and produces, and a Faust agent consumes."""

from longball_services.runtime.bus.kafka.bus import KafkaBus

__all__ = ["KafkaBus"]
