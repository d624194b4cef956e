"""A season's plate appearances, each with what it was worth and what it deserved."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

import polars as pl

from longball.flight.environment import WEATHER
from longball.history.schema import conform
from longball.history.store import History
from longball.questions.almanac.contact import WHOLE_SHARE
from longball.questions.almanac.lines import regular_plays
from longball.run_values import NOT_IN_WOBA
from longball.xwoba.features.contacts import IS_IN_PLAY, IS_TRACKED
from longball.xwoba.outcomes import CLASS_OF_OUTCOME, VALUES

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
        "p_by_speed_and_angle": pl.Float64(),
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
    if count := plays.select(scorable.sum()).item():
        from longball.questions.almanac.scores import with_scores  # it loads both models

        note(f"Scoring the {count:,} batted balls of {season}, to keep for next time.")
        plays = with_scores(plays, history, home)
    woba = pl.col("outcome").cast(pl.String).replace_strict(_WOBA, default=None)
    return conform(plays, _SCORES).hstack(plays.select(*_KEPT, woba=woba))
