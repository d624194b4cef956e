"""Scoring a Savant export, from a file or a data frame."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, overload

import numpy as np
import polars as pl

from longball.arguments import PathLike, expect
from longball.errors import LongballError
from longball.flight.environment import WEATHER
from longball.flight.leaving import Flight
from longball.flight.readings import current_carry
from longball.flight.wall_files import bundled_walls
from longball.flight.walls import Walls
from longball.history import schema
from longball.history.balls import read_balls
from longball.history.players import named_in
from longball.history.spelled_dates import DateOrder
from longball.history.store import History
from longball.parks import NO_VENUE, home_venue_id
from longball.xwoba.barrels import is_barrel
from longball.xwoba.features.contacts import IS_TRACKED, as_balls
from longball.xwoba.features.flight import shown_carry_ft
from longball.xwoba.features.scenes import Scenes
from longball.xwoba.file_parks import parks_of
from longball.xwoba.following import season_schedule
from longball.xwoba.outcomes import PROBABILITIES, SCORE_COLUMNS
from longball.xwoba.release import Release, load_release
from longball.xwoba.scorer import score
from longball.xwoba.scoring import warm_up

if TYPE_CHECKING:
    import pandas as pd

_RECORD: Final = ("game_id", "date", "venue_id", *WEATHER)


def score_file(
    path: PathLike,
    *,
    history: History | None = None,
    release: Release | None = None,
    walls: Walls | None = None,
    cache_dir: Path | None = None,
    date_order: DateOrder | None = None,
    note: Callable[[str], None] | None = None,
) -> pl.DataFrame:
    """A row for each ball in play, in the file's order, with the columns in `SCORE_COLUMNS`.

    The scores are null for a ball without speed, angle or spray. A game that `history` has gets
    its recorded park, weather and roof; any other gets the home team's park and its usual
    conditions. The bundled release and walls serve unless others are given. `cache_dir` keeps the
    maps of seasons after the release's between calls. `date_order` settles dates such as
    6/5/2024. `note` takes remarks on how the file was read, or they are warnings.
    """
    release = load_release() if release is None else expect(release, Release, "release")
    with ThreadPoolExecutor(1) as beside:  # loading the compiled loops takes as long as reading
        beside.submit(warm_up, release)
        return _scored(read_balls(path, date_order, note), history, release, walls, cache_dir)


@overload
def score_frame(
    frame: pl.DataFrame,
    *,
    history: History | None = None,
    release: Release | None = None,
    walls: Walls | None = None,
    date_order: DateOrder | None = None,
) -> pl.DataFrame: ...
@overload
def score_frame(
    frame: "pd.DataFrame",
    *,
    history: History | None = None,
    release: Release | None = None,
    walls: Walls | None = None,
    date_order: DateOrder | None = None,
) -> "pd.DataFrame": ...
def score_frame(
    frame: Any,
    *,
    history: History | None = None,
    release: Release | None = None,
    walls: Walls | None = None,
    date_order: DateOrder | None = None,
) -> Any:
    """As `score_file`, for a frame with Savant's column names.

    pandas in gives pandas out, and each ball keeps its index label.
    """
    if isinstance(frame, pl.DataFrame):
        return _scored(read_balls(frame, date_order), history, release, walls)
    if not hasattr(frame, "select_dtypes"):
        raise LongballError(f"Expected a polars or pandas DataFrame, not {type(frame).__name__}.")
    # A column of mixed objects has no Arrow type, and the reader takes any cell as text.
    as_text = frame.astype(dict.fromkeys(frame.columns[frame.dtypes == "object"], "string"))
    balls = read_balls(pl.from_pandas(as_text), date_order)
    labels = frame.index[balls["row"].to_numpy() - 1]
    return _scored(balls, history, release, walls).to_pandas().set_axis(labels)


def _scored(
    balls: pl.DataFrame,
    history: History | None,
    release: Release | None,
    walls: Walls | None,
    cache_dir: Path | None = None,
) -> pl.DataFrame:
    history = None if history is None else expect(history, History, "history").snapshot()
    release = load_release() if release is None else expect(release, Release, "release")
    walls = bundled_walls() if walls is None else expect(walls, Walls, "walls")
    placed = _placed(balls, history, release).with_row_index()
    tracked = placed.filter(IS_TRACKED).with_columns(date="assumed_date")
    scores = score_tracked(tracked, history, release, walls, cache_dir).with_columns(
        tracked["index"]
    )
    every = placed.join(scores, on="index", how="left", maintain_order="left")
    shown = pl.col("outcome").cast(pl.String), pl.col("spray_angle_deg").round(2)
    return _with_names(every, history).with_columns(shown).select(SCORE_COLUMNS)


def score_tracked(
    tracked: pl.DataFrame,
    history: History | None,
    release: Release,
    walls: Walls,
    cache_dir: Path | None,
) -> pl.DataFrame:
    """Each ball has the carry and the season map that it would have had live."""
    seasons = sorted(tracked["date"].dt.year().unique())
    balls, carry = as_balls(tracked), current_carry(history, max(seasons, default=0))
    scenes = Scenes.of(balls.games, release.encoder, carry, walls)
    scored = score(release, balls, scenes)
    scores, carry_ft = scored.scores, shown_carry_ft(scored.carry_ft, balls.angle_deg)
    if history:
        for season in seasons:
            schedule = season_schedule(release, history, season, carry, walls, cache_dir)
            scores = schedule.apply(tracked["date"], scores)
    measured_ft = tracked["distance_ft"].to_numpy()
    flown_ft = np.where(measured_ft > 0, measured_ft, np.nan_to_num(carry_ft))
    own_air_ft = scenes.air_ft[balls.game_index]
    flight = Flight(balls.angle_deg, balls.spray_deg, flown_ft, scored.exposure, own_air_ft)
    return parks_of(tracked, flight, carry, walls).with_columns(
        **dict(zip(PROBABILITIES, scores.probabilities.T, strict=True)),
        xwoba=scores.xwoba,
        carry_ft=pl.Series(carry_ft, nan_to_null=True),
        barrel=is_barrel(balls.speed_mph, balls.angle_deg),
    )


def _placed(balls: pl.DataFrame, history: History | None, release: Release) -> pl.DataFrame:
    """Add each ball's date, park and weather. With no date, it is a recent midsummer."""
    balls = balls.with_columns(pl.col("season").fill_null(release.tuning_season))
    homes = balls.select("home_team_id", "season").drop_nulls().unique()
    usual = pl.Series([home_venue_id(*home) for home in homes.iter_rows()], dtype=pl.Int32)
    seasons = None if balls["date"].has_nulls() else balls["season"].unique().to_list()
    games = history.games(seasons) if history else pl.LazyFrame(schema=schema.GAMES)
    return (
        balls.lazy()
        .join(games.select(_RECORD), on="game_id", how="left", maintain_order="left")
        .join(
            homes.lazy().with_columns(usual_venue_id=usual.replace(NO_VENUE, None)),
            on=["home_team_id", "season"],
            how="left",
            maintain_order="left",
        )
        .with_columns(
            date=pl.coalesce("date_right", "date"),
            assumed_date=pl.coalesce("date_right", "date", pl.date("season", 7, 1)),
            venue_id=pl.coalesce("venue_id", "usual_venue_id"),
        )
        .collect()
    )


def _with_names(balls: pl.DataFrame, history: History | None) -> pl.DataFrame:
    """From the history, or else from the file, which names either its hitters or its pitchers."""
    sources = [history.players()] if history else []
    people = pl.concat(each.select("player_id", "name") for each in (*sources, named_in(balls)))
    people = people.drop_nulls().unique("player_id", keep="first")
    return balls.with_columns(
        pl.col(f"{role}_id")
        .replace_strict(people["player_id"], people["name"], default=None, return_dtype=pl.String)
        .alias(f"{role}_name")
        for role in ("batter", "pitcher")
    )
