"""Tables of balls in play, each beside its game's park and weather."""

from collections.abc import Sequence
from typing import Final

import numpy as np
import polars as pl

from longball.flight.environment import WEATHER, recorded_game
from longball.history.store import History
from longball.xwoba.features import Balls
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, VALUES

KEY: Final = ("season", "game_id", "at_bat_number")
MEASUREMENTS: Final = ("launch_speed_mph", "launch_angle_deg", "spray_angle_deg")
ALIGNMENT_COLUMNS: Final = ("infield_alignment", "outfield_alignment")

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
        .select(*KEY, "date", *MEASUREMENTS, *ALIGNMENT_COLUMNS, "statcast_xwoba", outcome_class)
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
    record = ("game_id", "date", "venue_id", *WEATHER)
    games = contacts.select(record).unique(maintain_order=True).with_row_index()
    placed = contacts.select(record).join(games, on=record, nulls_equal=True, maintain_order="left")
    speed_mph, angle_deg, spray_deg = (contacts[name].to_numpy() for name in MEASUREMENTS)
    infield, outfield = (contacts[name].to_list() for name in ALIGNMENT_COLUMNS)
    recorded = [recorded_game(*row) for row in games.select(record[1:]).iter_rows()]
    game_index = placed["index"].to_numpy().astype(np.intp)
    return Balls(speed_mph, angle_deg, spray_deg, infield, outfield, game_index, recorded)


def without_alignment(contacts: pl.DataFrame) -> pl.DataFrame:
    return contacts.with_columns(pl.lit(None, pl.String).alias(name) for name in ALIGNMENT_COLUMNS)
