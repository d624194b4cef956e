"""The studies, as the API lists and answers them."""

from typing import Any

from longball.documents.base import Document


class ListedStudy(Document):
    """A study, and what it covers unless it is told otherwise."""

    name: str
    title: str
    description: str
    default_seasons: str
    default_players: str | None
    """Null for a study that takes no players."""


class StudyList(Document):
    """Every study."""

    studies: list[ListedStudy]
    max_players: int
    """The most players that one study takes."""


class StudyFigure(Document):
    """A figure that can be fetched by its name."""

    name: str
    title: str
    size_in: tuple[float, float]
    """Its width and height, in inches."""


class Headline(Document):
    """The figure under `key` in a study's summary, as a reader is shown it."""

    key: str
    name: str
    text: str
    """Its value, rounded and written out."""
    unit: str
    meaning: str


class StudyAnswer(Document):
    """What a study found. Each study has its own summary and columns."""

    study: str
    finding: str
    """The answer, in a sentence or two."""
    summary: dict[str, Any]
    """The headline figures, by key."""
    headlines: list[Headline]
    tables: dict[str, list[dict[str, Any]]]
    """Each table's rows. The first table is the main one."""
    figures: list[StudyFigure]
    notes: list[str]


class FoundPlayer(Document):
    """A player whose name or id fits a search."""

    id: str
    """MLB's id where the history knows it, or else Lahman's. A study takes it as a name."""
    name: str
    player_id: int | None
    """His id in the history, if he is there."""
    birth_date: str | None
    first_season: int | None
    last_season: int | None
    home_runs: int
    label: str
    """His name, years, home runs and id, which tell him from a namesake."""


class FoundPlayers(Document):
    """The answer to a search."""

    players: list[FoundPlayer]
    """Most home runs first."""
