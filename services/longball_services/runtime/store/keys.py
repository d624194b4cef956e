"""Every name that Longball uses in Redis. docs/subscribers.md says which are public."""

from datetime import date
from typing import Final

UPDATES: Final = "longball:updates"
DATES: Final = "longball:dates"
EPOCH: Final = "longball:epoch"
FORMAT: Final = "longball:format"
SOURCES: Final = "longball:sources"
KEPT_UP: Final = "longball:kept-up"
LOSSES: Final = "longball:losses"
ARCHIVED: Final = "longball:archived"
LAST_NEWS: Final = "longball:last-news"
STEADY_CLOCK: Final = "longball:steady-clock"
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


def of_game(game_id: str) -> list[str]:
    """All that is kept about one game, with its board first."""
    views = ("board", "contacts")
    private = [name(view, game_id) for name in (facts, head, revisions) for view in views]
    return [game(game_id), contacts(game_id), *private]


def ratings(snapshot_id: str) -> str:
    return f"longball:ratings:{snapshot_id}"


def alive(service: str) -> str:
    return f"longball:alive:{service}"


def halted(service: str) -> str:
    return f"longball:halted:{service}"


def topics_joined(group: str) -> str:
    return f"longball:topics-joined:{group}"


def partitions_seen(group: str) -> str:
    return f"longball:partitions-seen:{group}"


def rebuilt(group: str) -> str:
    return f"longball:rebuilt:{group}"


def published(source: str, game_id: str) -> str:
    return f"longball:published:{source}:{game_id}"
