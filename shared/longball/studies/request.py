"""What a study is asked."""

from dataclasses import dataclass
from datetime import date

from longball.studies.players import Player


@dataclass(frozen=True)
class Request:
    """Empty lists ask for the study's defaults. Seasons are in ascending order."""

    seasons: list[int]
    players: list[Player]
    seed: int
    through: date | None = None
