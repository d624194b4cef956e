"""Reads the history into the arrays that ratings learn from."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Final

import numpy as np
import polars as pl

from longball.conditions import OUTWARD_SHARE
from longball.history.schema import SIDE
from longball.history.store import History
from longball.parks import park
from longball.pregame.people import BATS_CODE, NOBODY, People
from longball.pregame.records import Records
from longball.pregame.table import Columns
from longball.vocabulary import IN_PLAY

_EPOCH: Final = date(1970, 1, 1).toordinal()
_BASES: Final = {"single": 1, "double": 2, "triple": 3, "home_run": 4}
_FREE_PASSES: Final = ["walk", "intentional_walk", "hit_by_pitch", "interference"]
_SIDE: Final = ["game_id", "side"]


def read_records(history: History, season: int) -> Records:
    sides = _sides(history, [season]).collect()
    plays = (
        history.plate_appearances([season])
        .select(*_SIDE, "batter_id", "pitcher_id", "pitcher_batting", *_marks())
        .join(sides.lazy().select(*_SIDE, "team_game"), on=_SIDE, maintain_order="left")
        .drop(_SIDE)
        .sort("team_game", maintain_order=True)
        .collect()
    )
    batting = plays.group_by("team_game").agg(
        team_pa=pl.len(), starter_left=pl.col("throws_left").first()
    )
    sides = sides.join(batting, on="team_game", how="left", maintain_order="left").with_columns(
        pl.col("team_pa").fill_null(0), pl.col("starter_left").fill_null(False)
    )
    team_games = _arrays(sides.drop("side"))
    plays = plays.filter(~pl.col("pitcher_batting").fill_null(False)).drop("pitcher_batting")
    lineups = history.lineups([season]).join(sides.lazy().select(*_SIDE, "team_game"), on=_SIDE)
    appearances = _arrays(_appearances(plays.lazy(), lineups))
    regular = _arrays(plays.filter(sides["regular"].gather(plays["team_game"])))
    return Records(team_games, _with_game(appearances, team_games), _with_game(regular, team_games))


def read_careers(history: History, seasons: Sequence[int], batter_ids: Iterable[int]) -> Columns:
    """Just enough of these hitters' older plate appearances to count their careers."""
    games = history.games(seasons).filter(pl.col("game_type") == "regular")
    return _arrays(
        history.plate_appearances(seasons)
        .filter(pl.col("batter_id").is_in(list(batter_ids)), ~pl.col("pitcher_batting"))
        .join(games.select("game_id", "day_night"), on="game_id")
        .select("batter_id", "pitcher_id", _day_game(), _is_left("throws"), _home_run())
        .collect()
    )


def read_people(history: History, player_ids: Iterable[int]) -> People:
    players = history.players().filter(pl.col("player_id").is_in(list(player_ids)))
    facts = _arrays(
        players.select(
            "player_id",
            pl.col("bats", "throws").cast(pl.String).replace_strict(BATS_CODE, default=0),
            born=_ordinal("birth_date").fill_null(0),
        )
    )
    names = dict(players.select("player_id", "name").drop_nulls().iter_rows())
    return People(NOBODY.facts.updated(facts.pop("player_id"), facts), names)


def read_leaderboard(history: History, season: int) -> Columns | None:
    board = history.leaderboard("barrels")
    if board.is_empty():
        return None
    wanted = board.filter(season=season).select(
        "player_id", "attempts", "barrels", "ev95plus", "ev50", "fbld"
    )
    return _arrays(wanted.drop_nulls())


def _sides(history: History, seasons: list[int]) -> pl.LazyFrame:
    direction = pl.col("wind_direction").cast(pl.String)
    wind_out_mph = pl.col("wind_mph") * direction.replace_strict(OUTWARD_SHARE, default=None)
    games = history.games(seasons).filter("whole")
    shared = [
        pl.col("game_id", "game_number", "venue_id", "temperature_f"),
        _ordinal("finished_on").fill_null(_ordinal("date")).alias("day"),
        _ordinal("date").alias("official_day"),
        pl.col("date").dt.month().alias("month"),
        (pl.col("game_type") == "regular").alias("regular"),
        _day_game(),
        pl.when(wind_mph=0).then(0.0).otherwise(wind_out_mph).alias("wind_out_mph"),
        _closed().alias("closed"),
    ]
    both = [
        games.select(
            *shared,
            side=pl.lit(side, SIDE),
            at_home=pl.lit(side == "home"),
            team_id=f"{side}_team_id",
            opponent_id=f"{other}_team_id",
            own_starter_id=pl.col(f"{side}_starter_id").fill_null(0),
            starter_id=pl.col(f"{other}_starter_id").fill_null(0),
        )
        for side, other in (("away", "home"), ("home", "away"))
    ]
    order = ["day", "official_day", "game_number", "game_id", "at_home"]
    return pl.concat(both).sort(order).with_row_index("team_game")


def _closed() -> pl.Expr:
    """A roof that cannot move is known from the park."""

    def fixed_roofs(venue_ids: pl.Series) -> pl.Series:
        by_type = {"open": 0.0, "dome": 1.0, "retractable": None}
        by_venue = {venue: by_type[park(venue).roof_type] for venue in venue_ids.unique()}
        return venue_ids.replace_strict(by_venue, default=None, return_dtype=pl.Float64)

    recorded = (pl.col("roof") == "closed").cast(pl.Float64)
    return recorded.fill_null(pl.col("venue_id").map_batches(fixed_roofs, pl.Float64))


def _marks() -> list[pl.Expr]:
    outcome, trajectory = pl.col("outcome"), pl.col("trajectory")
    return [
        _is_left("bats"),
        _is_left("throws"),
        _home_run(),
        pl.sum_horizontal((outcome == hit) * bases for hit, bases in _BASES.items()).alias("bases"),
        (outcome == "strikeout").alias("strikeout"),
        outcome.is_in(_FREE_PASSES).alias("free_pass"),
        outcome.is_in(["sac_fly", "sac_bunt"]).alias("sacrifice"),
        (outcome.is_in(IN_PLAY) & trajectory.is_not_null()).alias("typed"),
        (trajectory == "ground_ball").fill_null(False).alias("ground_ball"),
        (trajectory == "fly_ball").fill_null(False).alias("fly_ball"),
        (trajectory == "popup").fill_null(False).alias("popup"),
        pl.when(outcome.is_in(IN_PLAY)).then("launch_speed_mph").alias("launch_speed_mph"),
        pl.col("launch_angle_deg"),
        pl.col("spray_angle_deg"),
    ]


def _appearances(plays: pl.LazyFrame, lineups: pl.LazyFrame) -> pl.DataFrame:
    hitter_game = ["team_game", "batter_id"]
    batted = plays.group_by(hitter_game).agg(pa=pl.len(), home_runs=pl.col("home_run").sum())
    position = pl.col("position")
    started = lineups.filter(position.ne_missing("P")).select(
        *hitter_game,
        "slot",
        catcher=(position == "C").cast(pl.Float64),
        up_the_middle=position.is_in(["2B", "SS", "CF"]).cast(pl.Float64),
    )
    return (
        batted.join(started, on=hitter_game, how="full", coalesce=True)
        .with_columns(pl.col("pa", "home_runs", "slot").fill_null(0))
        .sort(hitter_game)
        .collect()
    )


def _with_game(rows: Columns, team_games: Columns) -> Columns:
    """Each row with the columns of its side of the game."""
    repeats = np.bincount(rows["team_game"], minlength=len(team_games["day"]))
    wanted = {name: column for name, column in team_games.items() if name != "game_id"}
    return {name: column.repeat(repeats) for name, column in wanted.items()} | dict(rows)


def _arrays(frame: pl.DataFrame) -> dict[str, np.ndarray]:
    wide = frame.with_columns(pl.selectors.integer().cast(pl.Int64))
    return {column.name: column.to_numpy() for column in wide}


def _ordinal(name: str) -> pl.Expr:
    return pl.col(name).cast(pl.Int64) + _EPOCH


def _is_left(name: str) -> pl.Expr:
    return pl.col(name).eq_missing("L").alias(f"{name}_left")


def _home_run() -> pl.Expr:
    return (pl.col("outcome") == "home_run").alias("home_run")


def _day_game() -> pl.Expr:
    return (pl.col("day_night") == "day").cast(pl.Float64).alias("day_game")
