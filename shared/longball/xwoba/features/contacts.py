"""Tables of balls in play, each beside its game's park and weather."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
import polars as pl
from numpy.typing import NDArray

from longball.flight.environment import WEATHER, recorded_game
from longball.history.store import History
from longball.xwoba.features.encoder import Balls, rounded_spray
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, VALUES

KEY: Final = ("season", "game_id", "at_bat_number")
MEASUREMENTS: Final = ("launch_speed_mph", "launch_angle_deg", "spray_angle_deg")
ALIGNMENT_COLUMNS: Final = ("infield_alignment", "outfield_alignment")
# Only the study reads these, to judge by.
_MEASURED_LATER: Final = ("statcast_xwoba", "distance_ft")

IS_IN_PLAY: Final = pl.col("outcome").is_in(list(CLASS_OF_OUTCOME))
IS_TRACKED: Final = pl.all_horizontal(pl.col(MEASUREMENTS).is_finite().fill_null(False))


def tracked_contacts(history: History, seasons: Sequence[int] | None = None) -> pl.DataFrame:
    """Regular-season balls with speed, angle and spray, in date order, with no player in sight."""
    games = history.games(seasons).filter(game_type="regular")
    outcome_class = (
        pl.col("outcome").cast(pl.String).replace_strict(CLASS_OF_OUTCOME, return_dtype=pl.UInt8)
    )
    return (
        history.plate_appearances(seasons)
        .filter(IS_IN_PLAY, IS_TRACKED)
        .select(*KEY, "date", *MEASUREMENTS, *ALIGNMENT_COLUMNS, *_MEASURED_LATER, outcome_class)
        .rename({"outcome": "outcome_class"})
        .with_columns(woba=pl.col("outcome_class").replace_strict(dict(enumerate(VALUES))))
        .join(games.select("game_id", "finished_on", "venue_id", *WEATHER), on="game_id")
        .with_columns(pl.col("finished_on").fill_null(pl.col("date")))
        .sort("date", *KEY)
        .collect()
    )


def batters_of(history: History, contacts: pl.DataFrame) -> pl.Series:
    """Who hit each ball. Only the training weights and the audits may ask."""
    batters = history.plate_appearances(contacts["season"].unique().to_list())
    named = (
        contacts.lazy()
        .select(KEY)
        .join(batters.select(*KEY, "batter_id"), on=KEY, how="left", maintain_order="left")
    )
    return named.collect()["batter_id"]


def as_balls(contacts: pl.DataFrame) -> Balls:
    """Tracked rows that have their game's date, venue and weather columns."""
    speed_mph, angle_deg, spray_deg = (contacts[name].to_numpy() for name in MEASUREMENTS)
    game_index, records = _distinct(contacts.select("game_id", "date", "venue_id", *WEATHER))
    alignment_index, alignments = _distinct(contacts.select(ALIGNMENT_COLUMNS))
    games = [recorded_game(*record[1:]) for record in records]
    spray_deg = rounded_spray(spray_deg)
    return Balls(speed_mph, angle_deg, spray_deg, game_index, alignment_index, games, alignments)


def _distinct(rows: pl.DataFrame) -> tuple[NDArray[np.intp], list[Any]]:
    """Which of the distinct rows each row is, and those rows."""
    distinct = rows.unique(maintain_order=True)
    numbered = distinct.with_row_index()
    placed = rows.join(numbered, on=rows.columns, nulls_equal=True, maintain_order="left")
    return placed["index"].to_numpy().astype(np.intp), distinct.rows()
