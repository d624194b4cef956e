"""What the consumers count as they work. The api adds what can be read off Redis."""

import os
from typing import Final

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, multiprocess

_FAST_S: Final = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_SLOW_S: Final = (0.01, 0.1, 1, 5, 15, 30, 60, 120, 300, 900, 3600)

EVENTS: Final = Counter("longball_events", "Events handled.", ["service", "type"])
DEAD_LETTERS: Final = Counter("longball_dead_letters", "Events refused.", ["service"])
CONFLICTS: Final = Counter(
    "longball_conflicts", "Commits retried because the facts had moved.", ["service"]
)
UPDATES: Final = Counter("longball_updates", "Updates published.", ["service"])
HANDLING_TIME: Final = Histogram(
    "longball_handling_seconds", "Time to handle one batch of events.", ["service"], buckets=_FAST_S
)
EVENT_AGE: Final = Histogram(
    "longball_event_age_seconds",
    "From an update's newest cause being observed to the update's publication.",
    ["service"],
    buckets=_SLOW_S,
)
CONSUMER_LAG: Final = Gauge(
    "longball_consumer_lag_events",
    "Events that the service's copies, taken together, have yet to finish.",
    ["service"],
    multiprocess_mode="mostrecent",
)
READY: Final = Gauge(
    "longball_ready", "Whether the service is ready.", ["service"], multiprocess_mode="mostrecent"
)
OUTAGE_RETRIES: Final = Counter(
    "longball_outage_retries", "Tries that Redis, the bus or the disk did not let finish."
)


def registry() -> CollectorRegistry:
    """This process's metrics or, under `longball up`, those of all its services."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return REGISTRY
    combined = CollectorRegistry()
    multiprocess.MultiProcessCollector(combined)
    return combined
