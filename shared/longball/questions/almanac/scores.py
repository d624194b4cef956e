"""What the xwOBA scorer and the `expected` study each make of a season's balls."""

from pathlib import Path

import polars as pl

from longball.flight.wall_files import load_walls
from longball.history.store import History
from longball.home import cache_dir, models_dir
from longball.questions.almanac.lines import HOMERED
from longball.studies import contact
from longball.studies.split_halves import fit_season
from longball.xwoba.features.contacts import IS_IN_PLAY, IS_TRACKED
from longball.xwoba.frames import score_tracked
from longball.xwoba.release import load_release


def with_scores(plays: pl.DataFrame, history: History, home: Path) -> pl.DataFrame:
    """The scorer's columns, and the study's chance if there are enough home runs to fit it to."""
    plays = plays.with_row_index()
    tracked, release = plays.filter(IS_IN_PLAY, IS_TRACKED), load_release(models_dir(home))
    scores = score_tracked(tracked, history, release, load_walls(home), cache_dir(home) / "xwoba")
    additions = [scores.with_columns(tracked["index"])]
    balls = plays.filter(contact.TRACKING.rows).with_columns(homered=HOMERED)
    if balls["homered"].sum() >= contact.FEWEST_HOME_RUNS:
        fitted = fit_season(balls).balls
        additions.append(fitted.select("index", p_by_speed_and_angle="probability"))
    for each in additions:
        plays = plays.join(each, on="index", how="left", maintain_order="left")
    return plays
