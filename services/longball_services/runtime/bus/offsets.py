"""How far a Kafka consumer group is behind, by the broker's own account."""

import threading
from collections.abc import Iterable, Mapping
from typing import Any, Final

from kafka import KafkaConsumer, TopicPartition

_TIMEOUT_MS: Final = 3000


class GroupOffsets:
    """Reads the group's offsets without joining it. Every method blocks."""

    def __init__(self, group_id: str, client_options: Mapping[str, Any]) -> None:
        self._reader = KafkaConsumer(**client_options, group_id=group_id, enable_auto_commit=False)
        self._in_use = threading.Lock()

    def lag(self, topics: Iterable[str]) -> int:
        reader = self._reader
        with self._in_use:
            partitions = [
                TopicPartition(topic, number)
                for topic in topics
                for number in reader.partitions_for_topic(topic) or ()
            ]
            starts = reader.beginning_offsets(partitions, _TIMEOUT_MS)
            ends = reader.end_offsets(partitions, _TIMEOUT_MS)
            lag = 0
            for partition in partitions:
                committed = reader.committed(partition, timeout_ms=_TIMEOUT_MS) or 0
                lag += max(0, ends[partition] - max(committed, starts[partition]))
            return lag

    def close(self) -> None:
        with self._in_use:
            self._reader.close(autocommit=False, timeout_ms=_TIMEOUT_MS)
