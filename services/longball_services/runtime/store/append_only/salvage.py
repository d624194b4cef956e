"""What is still good in damaged files, and what is gone.

Up to the first fault every command stands. Past it only the events do, since whatever Redis
derived from them may rest on something lost. The consumers then work the boards out again.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import inf

from longball_services.runtime.store.append_only import files
from longball_services.runtime.store.append_only.seals import Span, now_ms


@dataclass
class Loss:
    """Every lost event was sent within these times, which are by Redis's clock."""

    events: int = 0
    since_ms: float = inf
    until_ms: float = -inf
    is_counted: bool = True
    """False where the damage reaches what had no seal yet, so that there may be more."""

    def include(self, since_ms: float, until_ms: float, events: int | None) -> None:
        self.since_ms, self.until_ms = min(self.since_ms, since_ms), max(self.until_ms, until_ms)
        self.events += events or 0
        self.is_counted &= events is not None

    def sentence(self) -> str:
        count = f"{self.events:,} event{'s' * (self.events != 1)}"
        when = " and".join(
            f" at or {word} {_time(time_ms)}"
            for word, time_ms in (("after", self.since_ms), ("before", self.until_ms))
            if 0 < time_ms < inf
        )
        if self.is_counted and not self.events:
            return "No event was lost."
        if self.is_counted:
            return f"{count} lost, sent{when}. Send that time's events again."
        if self.events:
            return f"At least {count} lost, sent{when}. Send that time's events again."
        return f"Events sent{when or ' until now'} may be lost. Send that time's events again."


@dataclass
class Salvage:
    """Give it each file in order, from the first that is damaged."""

    last_event_ms: int
    kept: list[bytes] = field(default_factory=list)
    loss: Loss = field(default_factory=Loss)
    _is_past_a_fault: bool = False

    def add(self, name: str, data: bytes, spans: Sequence[Span], is_last: bool) -> None:
        if name.endswith(".rdb"):  # a snapshot, in which one event cannot be told from the rest
            self._is_past_a_fault = True
            self.loss.include(0, inf, None)
            return
        if files.is_base(name):  # part of a base is no state at all
            self._is_past_a_fault = True
            self.kept += files.fresh_groups(data)
        size = len(data.rstrip(b"\0"))
        spoiled = [span for span in spans if span.end <= size and not span.matches(data)]
        sealed_bytes = spans[-1].end if spans else 0
        position, standing, in_transaction = 0, 0, False
        event_ends = []
        held: list[bytes] = []
        for command in files.commands(data):
            if _overlaps(command, spoiled):
                continue
            if command.start != position:
                self._is_past_a_fault = True
                if command.start > sealed_bytes:
                    self.loss.include(self.last_event_ms, inf, None)
            position = command.end
            if event := files.event_in(data, command):
                event_ends.append(event.end())
                if int(event[1]) <= now_ms():
                    self.last_event_ms = max(self.last_event_ms, int(event[1]))
                held.append(data[command.start : command.end])
            in_transaction = command.name == b"MULTI" or (
                in_transaction and command.name != b"EXEC"
            )
            if not (self._is_past_a_fault or in_transaction):
                standing, held = position, []
        self.kept += [data[:standing], *held]
        self._is_past_a_fault = True

        for span in spans:
            found = bisect_right(event_ends, span.end) - bisect_right(event_ends, span.start)
            if found < span.events:
                self.loss.include(span.first_event_ms, span.last_event_ms, span.events - found)
        is_cut = size < sealed_bytes and is_last
        if is_cut or (len(data) > sealed_bytes and (position < len(data) or in_transaction)):
            self.loss.include(self.last_event_ms, inf, None)


def _overlaps(command: files.Command, spans: Sequence[Span]) -> bool:
    after = bisect_left(spans, command.end, key=lambda span: span.start)
    return after > 0 and spans[after - 1].end > command.start


def _time(time_ms: float) -> str:
    moment = datetime.fromtimestamp(time_ms / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
