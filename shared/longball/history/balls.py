"""The balls in play of a Savant table, ready to be scored."""

from collections.abc import Callable

import polars as pl

from longball.arguments import PathLike
from longball.errors import LongballError
from longball.history.spelled_dates import DateOrder
from longball.history.statcast import open_statcast, plate_appearances
from longball.vocabulary import IN_PLAY


def read_balls(
    source: PathLike | pl.DataFrame,
    date_order: DateOrder | None = None,
    note: Callable[[str], None] | None = None,
) -> pl.DataFrame:
    """A row per ball, in the table's order, with the columns of `statcast.AT_BATS`.

    Spring and minor-league games are not played in the home team's MLB park, so their balls
    have no `home_team_id` or `game_id`. `note` is told how the table was read, where that is not
    plain; without it, these remarks are Python warnings.
    """
    sheet = open_statcast(source, date_order)
    in_play = pl.col("outcome").is_in(IN_PLAY).fill_null(True)
    balls = plate_appearances(sheet, ["launch_speed", "launch_angle"]).filter(in_play).sort("row")
    # A program may well filter a frame down to nothing, but such a file is the wrong download.
    if balls.is_empty() and not isinstance(source, pl.DataFrame):
        raise LongballError(f"{sheet.label} has no ball in play to score.")
    if balls["launch_speed_mph"].count() and not balls["spray_angle_deg"].count():
        if "spray_angle" not in sheet.headings:
            sheet.require(["hc_x", "hc_y"])
        lack = f"{sheet.label} gives no ball a spray angle. Export it with hc_x and hc_y."
        raise LongballError(" ".join([*sheet.notes, lack]))
    elsewhere = ~pl.col("major_league") | pl.col("game_type").eq_missing("exhibition")
    if count := balls.select(elsewhere.sum()).item():
        sheet.note(
            f"{count:,} of {len(balls):,} balls are scored in a neutral park, as they are from "
            "spring games or another league's."
        )
    sheet.warn(note)
    return balls.with_columns(pl.when(~elsewhere).then(pl.col("home_team_id", "game_id")))
