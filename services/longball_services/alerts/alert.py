"""One piece of news, and how it is worded."""

import datetime
import unicodedata
from collections.abc import Sequence
from typing import Final, Literal

from pydantic import BaseModel

Kind = Literal["scratch", "move", "chance", "home_run"]

_PUNCTUATION_OF_NAMES: Final = " .,'\u2019-"


class Alert(BaseModel, frozen=True):
    """A plain webhook is sent these fields, so docs/alerts.md lists them."""

    id: str
    kind: Kind
    game_id: str
    date: datetime.date
    matchup: str
    simulated: bool
    replay: bool = False
    batter_id: int
    name: str
    news: str
    """What happened to him, such as "scratched"."""
    previous_probability: float | None = None
    probability: float | None = None

    def line(self, today: datetime.date) -> str:
        label = "[SIMULATED] " if self.simulated else "[REPLAY] " if self.replay else ""
        when = "" if self.date == today else f", {self.date}"
        return f"{label}{self.name} {self.news}{self._figures()} ({self.matchup}{when})"

    def _figures(self) -> str:
        before, after = self.previous_probability, self.probability
        if after is None:
            return ""
        if self.kind == "home_run":
            return f"; his chance was {percent(after)}"
        return (
            f", at {percent(after)}"
            if before is None
            else f", {percent(before)} to {percent(after)}"
        )


def percent(probability: float) -> str:
    return f"{probability:.1%}" if probability else "0"


def harmless(name: str) -> str:
    """Only what names are made of. Every chat service's mentions and markup need more."""
    kept = (
        each if each in _PUNCTUATION_OF_NAMES or unicodedata.category(each)[0] in "LMN" else " "
        for each in name
    )
    return " ".join("".join(kept).split())


def netted(alerts: Sequence[Alert]) -> list[Alert]:
    """A hitter's moves in a row become one, or none if he ends where he began."""
    merged: list[Alert] = []
    latest: dict[tuple[str, int], int] = {}
    for alert in alerts:
        place = latest.get(hitter := (alert.game_id, alert.batter_id))
        if place is not None and alert.kind == merged[place].kind == "move":
            before = merged[place].previous_probability
            merged[place] = alert.model_copy(update={"previous_probability": before})
        else:
            latest[hitter] = len(merged)
            merged.append(alert)
    return [
        alert
        for alert in merged
        if alert.kind != "move"
        or percent(alert.previous_probability or 0) != percent(alert.probability or 0)
    ]
