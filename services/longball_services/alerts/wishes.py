"""Whom the user wants to hear about, and what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from longball.errors import LongballError
from longball.names import plain
from longball.teams import TEAM_ID_OF_ABBREVIATION
from longball_services.alerts.alert import Kind
from longball_services.runtime.settings import Settings


@dataclass(frozen=True)
class Wishes:
    kinds: frozenset[str]
    watchlist: tuple[str, ...]
    """Names, MLB's ids and teams' abbreviations. If it is empty, everyone is watched."""
    move: float
    chance: float

    @classmethod
    def of(cls, settings: Settings) -> "Wishes":
        kinds = {re.sub(r"[- ]", "_", kind.lower()) for kind in _items(settings.alert_on)}
        if not kinds or kinds - {*get_args(Kind)}:
            raise LongballError(f"LONGBALL_ALERT_ON takes any of: {', '.join(get_args(Kind))}.")
        return cls(
            frozenset(kinds),
            _items(settings.alert_watch),
            move=settings.alert_move_points / 100,
            chance=settings.alert_chance_pct / 100,
        )

    def watches(self, batter_id: int, name: str, team_id: int) -> bool:
        return not self.watchlist or any(
            _means(entry, batter_id, name) or TEAM_ID_OF_ABBREVIATION.get(entry.upper()) == team_id
            for entry in self.watchlist
        )

    def strangers(self, names: Mapping[int, str]) -> list[str]:
        """The watchlist's entries that are no team, and none of these players."""
        return [
            entry
            for entry in self.watchlist
            if entry.upper() not in TEAM_ID_OF_ABBREVIATION
            and not any(_means(entry, player_id, name) for player_id, name in names.items())
        ]


def _items(text: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in re.split(r"[,;\n]", text) if item.strip())


def _means(entry: str, batter_id: int, name: str) -> bool:
    return entry == str(batter_id) or set() < _words(entry) <= _words(name)


def _words(name: str) -> set[str]:
    """Without accents, case or punctuation."""
    return set(plain(" ".join(name.replace("-", " ").split())).split())
