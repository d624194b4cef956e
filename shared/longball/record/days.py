"""One day of the track record, hitter by hitter."""

from datetime import date
from pathlib import Path
from typing import cast

import polars as pl

from longball.documents.record import GradedDay, GradedHitter
from longball.record.tables import Grades


def graded_day(ledger_dir: Path, day: date) -> GradedDay:
    starters = (
        Grades.read(ledger_dir, day, day)
        .forecasts.drop_nulls("homered")
        .with_columns(pl.col("homered").cast(pl.Boolean))
        .sort("probability_if_starts", descending=True, maintain_order=True)
        .select(*GradedHitter.__annotations__)
    )
    return {"date": day.isoformat(), "hitters": cast(list[GradedHitter], starters.to_dicts())}
