"""What a check has to say."""

from enum import StrEnum
from typing import NamedTuple


class State(StrEnum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but nothing is broken now."""
    REPAIRED = "repaired"
    LOST = "lost"
    """It works again, without some data that only the operator can bring back."""
    WRONG = "wrong"

    @property
    def needs_the_operator(self) -> bool:
        return self in (State.LOST, State.WRONG)


class Finding(NamedTuple):
    state: State
    sentence: str
