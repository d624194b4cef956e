"""Scoring a Savant export, from a file or a data frame."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, overload

import numpy as np
import polars as pl

from longball.errors import LongballError
from longball.flight.environment import WEATHER
from longball.history import schema
from longball.history.balls import read_balls
from longball.history.spelled_dates import DateOrder
from longball.history.store import History
from longball.parks import home_venue_id
from longball.xwoba.contacts import IS_TRACKED, as_balls
from longball.xwoba.inputs import Floats
from longball.xwoba.outcomes import PROBABILITIES
from longball.xwoba.release import Release, load_release
from longball.xwoba.schedule import season_schedule

if TYPE_CHECKING:
    import pandas as pd

_RECORD: Final = ("game_id", "date", "venue_id", *WEATHER)


def score_file(
    path: Path | str,
    *,
    history: History | None = None,
    release: Release | None = None,
    cache_dir: Path | None = None,
    date_order: DateOrder | None = None,
    note: Callable[[str], None] | None = None,
) -> pl.DataFrame:
    """`game_pk`, `at_bat_number`, five probabilities and `xwoba` for each ball in play.

    Rows keep the file's order. The scores are null for a ball without speed, angle or spray. A
    game that `history` has gets its recorded park, weather and roof; any other gets the home
    team's park and its usual conditions. The bundled release serves unless another is given.
    `cache_dir` keeps the maps of seasons after the release's between calls. `date_order` settles
    dates such as 6/5/2024. `note` takes remarks on how the file was read, or they are warnings.
    """
    return _scored(read_balls(path, date_order, note), history, release, cache_dir)


@overload
def score_frame(
    frame: pl.DataFrame,
    *,
    history: History | None = None,
    release: Release | None = None,
    date_order: DateOrder | None = None,
) -> pl.DataFrame: ...
@overload
def score_frame(
    frame: "pd.DataFrame",
    *,
    history: History | None = None,
    release: Release | None = None,
    date_order: DateOrder | None = None,
) -> "pd.DataFrame": ...
def score_frame(
    frame: Any,
    *,
    history: History | None = None,
    release: Release | None = None,
    date_order: DateOrder | None = None,
) -> Any:
    """As `score_file`, for a frame with Savant's column names.

    pandas in gives pandas out, and each ball keeps its index label.
    """
    if isinstance(frame, pl.DataFrame):
        return _scored(read_balls(frame, date_order), history, release)
    if not hasattr(frame, "select_dtypes"):
        raise LongballError(f"Expected a polars or pandas DataFrame, not {type(frame).__name__}.")
    # A column of mixed objects has no Arrow type, and the reader takes any cell as text.
    as_text = frame.astype(dict.fromkeys(frame.columns[frame.dtypes == "object"], "string"))
    balls = read_balls(pl.from_pandas(as_text), date_order)
    labels = frame.index[balls["row"].to_numpy() - 1]
    return _scored(balls, history, release).to_pandas().set_axis(labels)


def _scored(
    balls: pl.DataFrame,
    history: History | None,
    release: Release | None,
    cache_dir: Path | None = None,
) -> pl.DataFrame:
    history, release = history and history.snapshot(), release or load_release()
    tracked = _placed(balls.with_row_index().filter(IS_TRACKED), history, release)
    probabilities, xwoba = release.scores(release.encoder.encode(as_balls(tracked)))
    if history:
        _follow_seasons(xwoba, tracked["date"], history, release, cache_dir)
    scores = np.full((balls.height, len(PROBABILITIES) + 1), np.nan)
    scores[tracked["index"].to_numpy()] = np.column_stack([probabilities, xwoba])
    named = pl.DataFrame(scores, [*PROBABILITIES, "xwoba"], orient="row").fill_nan(None)
    return balls.select("game_pk", "at_bat_number").hstack(named)


def _placed(balls: pl.DataFrame, history: History | None, release: Release) -> pl.DataFrame:
    """Add each ball's date, park and weather. With no date at all, it is a recent midsummer."""
    balls = balls.with_columns(pl.col("season").fill_null(release.tuning_season))
    homes = balls.select("home_team_id", "season").drop_nulls().unique()
    usual = pl.Series([home_venue_id(*home) for home in homes.iter_rows()], dtype=pl.Int32)
    seasons = None if balls["date"].has_nulls() else balls["season"].unique().to_list()
    games = history.games(seasons) if history else pl.LazyFrame(schema=schema.GAMES)
    return (
        balls.lazy()
        .join(games.select(_RECORD), on="game_id", how="left", maintain_order="left")
        .join(
            homes.lazy().with_columns(usual_venue_id=usual),
            on=["home_team_id", "season"],
            how="left",
            maintain_order="left",
        )
        .with_columns(
            date=pl.coalesce("date_right", "date", pl.date("season", 7, 1)),
            venue_id=pl.coalesce("venue_id", "usual_venue_id"),
        )
        .collect()
    )


def _follow_seasons(
    xwoba: Floats, days: pl.Series, history: History, release: Release, cache_dir: Path | None
) -> None:
    """Give each ball the season map that it would have had live, in place."""
    for season in days.dt.year().unique():
        if schedule := season_schedule(release, history, season, cache_dir):
            rows = days.dt.year() == season
            xwoba[rows.to_numpy()] = schedule.apply(days.filter(rows), xwoba[rows.to_numpy()])
