"""A sentence about lost events, read as an operator would read it."""

import re
from datetime import datetime
from math import inf
from typing import NamedTuple


class SaidLost(NamedTuple):
    events: int | None
    """None where the sentence gives no exact count."""
    at_least: int
    since_ms: float
    until_ms: float

    def covers(self, sent_ms):
        return self.since_ms <= sent_ms <= self.until_ms


def said_lost(sentence):
    if "No event was lost" in sentence:
        return SaidLost(0, 0, inf, -inf)

    def time_ms(word, otherwise):
        found = re.search(rf"{word} (\S+Z)", sentence)
        return round(datetime.fromisoformat(found[1]).timestamp() * 1000) if found else otherwise

    counted = re.search(r"(At least )?([\d,]+) events? lost", sentence)
    count = int(counted[2].replace(",", "")) if counted else 0
    events = count if counted and not counted[1] else None
    return SaidLost(events, count, time_ms("after", 0), time_ms("before", inf))
