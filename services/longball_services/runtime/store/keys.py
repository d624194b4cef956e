"""Every name that Longball uses in Redis. docs/subscribers.md says which are public."""

from datetime import date
from typing import Final

UPDATES: Final = "longball:updates"
DATES: Final = "longball:dates"
EPOCH: Final = "longball:epoch"
FORMAT: Final = "longball:format"
SOURCES: Final = "longball:sources"
KEPT_UP: Final = "longball:kept-up"
RATINGS_INDEX: Final = "longball:ratings"
RATINGS_STAMP: Final = "longball:ratings-stamp"


def game(game_id: str) -> str:
    return f"longball:game:{game_id}"


def contacts(game_id: str) -> str:
    return f"longball:contacts:{game_id}"


def games_on(day: date | str) -> str:
    return f"longball:date:{day}"


def facts(view: str, game_id: str) -> str:
    return f"longball:facts:{view}:{game_id}"


def head(view: str, game_id: str) -> str:
    return f"longball:head:{view}:{game_id}"


def revisions(view: str, game_id: str) -> str:
    return f"longball:revisions:{view}:{game_id}"


def ratings(snapshot_id: str) -> str:
    return f"longball:ratings:{snapshot_id}"


def alive(service: str) -> str:
    return f"longball:alive:{service}"


def rebuilt(group: str) -> str:
    return f"longball:rebuilt:{group}"


def published(source: str, game_id: str) -> str:
    return f"longball:published:{source}:{game_id}"
