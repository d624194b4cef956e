"""What a study or an audit answers."""

from dataclasses import dataclass, field
from typing import Any

import polars as pl

from longball.documents.studies import Headline
from longball.figures import Figure


@dataclass(frozen=True)
class StudyResult:
    """`summary` is flat and ready for JSON. The first table is the main one.

    `finding` and `headlines` say the summary again in words.
    """

    summary: dict[str, Any]
    tables: dict[str, pl.DataFrame]
    figures: list[Figure]
    notes: list[str] = field(default_factory=list)
    finding: str = ""
    headlines: list[Headline] = field(default_factory=list)
