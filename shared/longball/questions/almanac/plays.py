"""A season's plate appearances, each with what it was worth and what it deserved."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

import polars as pl

from longball.flight.environment import WEATHER
from longball.flight.wall_files import load_walls
from longball.history.store import History
from longball.home import cache_dir, models_dir
from longball.questions.almanac.contact import WHOLE_SHARE
from longball.questions.almanac.lines import HOMERED, regular_plays
from longball.run_values import NOT_IN_WOBA
from longball.studies import contact
from longball.studies.split_halves import fit_season
from longball.xwoba.features.contacts import IS_IN_PLAY, IS_TRACKED
from longball.xwoba.frames import score_tracked
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, VALUES
from longball.xwoba.release import load_release

# Savant's weight for a walk or a hit batter, on the scale of `VALUES`.
_FREE_PASS: Final = 0.70
_WOBA: Final = {
    **{outcome: VALUES[kind] for outcome, kind in CLASS_OF_OUTCOME.items()},
    "strikeout": 0.0,
    "walk": _FREE_PASS,
    "hit_by_pitch": _FREE_PASS,
    **dict.fromkeys(NOT_IN_WOBA),
}
_SCORES: Final = pl.Schema(
    {
        "xwoba": pl.Float64(),
        "p_home_run": pl.Float64(),
        "carry_ft": pl.Float64(),
        "barrel": pl.Boolean(),
        "home_run_parks": pl.Int8(),
        "park_names": pl.String(),
    }
)
_KEPT: Final = (
    *("date", "game_id", "batter_id", "pitcher_id", "bats", "throws", "outcome", "venue_id"),
    *("launch_speed_mph", "launch_angle_deg", "spray_angle_deg", "distance_ft"),
)


def scored_plays(
    history: History, season: int, home: Path, note: Callable[[str], None]
) -> pl.DataFrame:
    """Only tracked games count, unless nearly all were. An untracked ball has null scores."""
    scorable = IS_IN_PLAY & IS_TRACKED
    plays = regular_plays(history, season, "venue_id", *WEATHER).collect()
    in_tracked_games = plays.filter(scorable.any().over("game_id"))
    if in_tracked_games.height < WHOLE_SHARE * plays.height:
        plays = in_tracked_games
    plays = plays.with_row_index()
    tracked, scores = plays.filter(scorable), _SCORES.to_frame()
    if tracked.height:
        note(f"Scoring the {tracked.height:,} batted balls of {season}, to keep for next time.")
        release, kept_in = load_release(models_dir(home)), cache_dir(home) / "xwoba"
        scores = score_tracked(tracked, history, release, load_walls(home), kept_in)
    scores = scores.select(_SCORES.names()).cast(_SCORES).with_columns(tracked["index"])
    return (
        plays.join(scores, on="index", how="left", maintain_order="left")
        .join(_by_speed_and_angle(plays), on="index", how="left", maintain_order="left")
        .with_columns(woba=pl.col("outcome").cast(pl.String).replace_strict(_WOBA, default=None))
        .select(*_KEPT, *_SCORES, "p_by_speed_and_angle", "woba")
    )


def _by_speed_and_angle(plays: pl.DataFrame) -> pl.DataFrame:
    """The `expected` study's chance of a home run, if there are enough to fit its model to."""
    balls = plays.filter(contact.TRACKING.rows).with_columns(homered=HOMERED)
    if balls["homered"].sum() < contact.FEWEST_HOME_RUNS:
        return pl.DataFrame(schema={"index": pl.UInt32, "p_by_speed_and_angle": pl.Float64})
    return fit_season(balls).balls.select("index", p_by_speed_and_angle="probability")
