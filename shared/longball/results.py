"""What a study is asked, and what it answers."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

import polars as pl

from longball.figures import Figure
from longball.studies.players import Player


@dataclass(frozen=True)
class Request:
    """Empty lists ask for the study's defaults. Seasons are in ascending order."""

    seasons: list[int]
    players: list[Player]
    seed: int
    through: date | None = None


@dataclass(frozen=True)
class StudyResult:
    """`summary` is flat and ready for JSON. The first table is the main one."""

    summary: dict[str, Any]
    tables: dict[str, pl.DataFrame]
    figures: list[Figure]
    notes: list[str] = field(default_factory=list)
