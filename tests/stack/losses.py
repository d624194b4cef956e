"""A sentence about lost events, read as an operator would read it."""

import re
from datetime import datetime
from math import inf
from typing import NamedTuple


class SaidLost(NamedTuple):
    events: int | None
    """None where the sentence gives no exact count."""
    since_ms: float
    until_ms: float

    def covers(self, sent_ms):
        return self.since_ms <= sent_ms <= self.until_ms


def said_lost(sentence):
    if "No event was lost" in sentence:
        return SaidLost(0, inf, -inf)

    def time_ms(word, otherwise):
        found = re.search(rf"{word} (\S+Z)", sentence)
        return round(datetime.fromisoformat(found[1]).timestamp() * 1000) if found else otherwise

    count = re.search(r"\. ([\d,]+) events? lost", sentence)
    events = count and int(count[1].replace(",", ""))
    return SaidLost(events, time_ms("after", 0), time_ms("before", inf))
