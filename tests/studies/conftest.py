import functools

import numpy as np
import polars as pl
import pytest

from longball.history.importing import import_paths
from longball.history.store import History
from longball.studies.catalog import run_study


@pytest.fixture(scope="session")
def history(real_home):
    return History(real_home / "history")


@pytest.fixture(scope="session")
def study(history):
    """Run a study on the real seasons, once for each set of arguments."""
    return functools.cache(functools.partial(run_study, history=history))


@pytest.fixture
def no_history(tmp_path):
    return History(tmp_path / "nothing")


@pytest.fixture(scope="session")
def made_home(tmp_path_factory):
    """300 games of 2026, one of its postseason, and a register that knows only Aaron Judge.

    Batter 592450 hits the first ball of each game out, and nobody else ever homers.
    """
    folder = tmp_path_factory.mktemp("made")
    game, turn = np.divmod(np.arange(301 * 72), 72)
    pl.DataFrame({"game": game, "turn": turn}).select(
        game_date=pl.date(2026, 4, 1) + pl.duration(days=pl.col("game") // 2),
        game_pk=900_000 + pl.col("game"),
        game_type=pl.when(game=300).then(pl.lit("D")).otherwise(pl.lit("R")),
        at_bat_number=pl.col("turn") + 1,
        home_team=pl.lit("BOS"),
        away_team=pl.lit("NYY"),
        inning_topbot=pl.when(pl.col("turn") % 8 < 4).then(pl.lit("Top")).otherwise(pl.lit("Bot")),
        batter=pl.when(turn=0).then(592450).otherwise(800_000 + pl.col("turn")),
        pitcher=700_000 + pl.col("game") % 10,
        stand=pl.lit("R"),
        p_throws=pl.lit("R"),
        events=pl.when(turn=0).then(pl.lit("home_run")).otherwise(pl.lit("field_out")),
        launch_speed=95.0,
        launch_angle=20.0,
    ).write_parquet(folder / "savant.parquet")
    (folder / "people-0.csv").write_text(
        "key_person,key_mlbam,key_retro,key_bbref,name_last,name_first,birth_year,birth_month,birth_day\n"
        "00000001,592450,judga001,judgeaa01,Judge,Aaron,1992,4,26\n"
    )
    import_paths(
        History(folder / "home" / "history"), [folder / "savant.parquet", folder / "people-0.csv"]
    )
    return folder / "home"
