"""What a history holds, season by season."""

from datetime import date
from itertools import takewhile

import polars as pl

from longball.history.calendar import span
from longball.history.store import History


def overview(history: History, seasons: list[int] | None = None) -> pl.DataFrame:
    """`complete_through` ends the unbroken run of complete dates from the season's start."""
    history = history.snapshot()
    games = (
        history.games(seasons)
        .group_by("season")
        .agg(
            games=pl.len(),
            partial_games=(~pl.col("whole")).sum(),
            retrosheet_games=pl.col("retrosheet_id").count(),
            assumed_parks=pl.col("venue_assumed").sum(),
            first_date=pl.col("date").min(),
            last_date=pl.col("date").max(),
        )
    )
    plays = (
        history.plate_appearances(seasons)
        .group_by("season")
        .agg(
            plate_appearances=pl.len(),
            home_runs=(pl.col("outcome") == "home_run").sum(),
            measured_balls=pl.col("launch_speed_mph").count(),
        )
    )
    table = games.join(plays, "season", "left").fill_null(0).sort("season").collect()
    complete = history.complete_dates()
    through = [
        max(takewhile(complete.__contains__, span(date(last.year, 1, 1), last)), default=None)
        for last in table["last_date"]
    ]
    return table.with_columns(complete_through=pl.Series(through, dtype=pl.Date)).with_columns(
        pl.when(pl.col("complete_through") >= pl.col("first_date")).then("complete_through")
    )
