"""Reads the history into the arrays that ratings learn from."""

from collections.abc import Sequence
from datetime import date
from typing import Final

import numpy as np
import polars as pl

from longball.conditions import OUTWARD_SHARE
from longball.history.schema import SIDE
from longball.history.store import History
from longball.parks import park
from longball.pregame.inputs.games import FinishedGames
from longball.pregame.inputs.matchups import CLOSED
from longball.pregame.inputs.players import BATS_CODE, NOBODY, Players
from longball.stats.arrays import Columns, Ints
from longball.vocabulary import IN_PLAY

_EPOCH: Final = date(1970, 1, 1).toordinal()
_BASES: Final = {"single": 1, "double": 2, "triple": 3, "home_run": 4}
_FREE_PASSES: Final = ["walk", "intentional_walk", "hit_by_pitch", "interference"]
_SIDE: Final = ["game_id", "side"]


def read_games(history: History, season: int) -> FinishedGames:
    """The season's whole games."""
    sides = _sides(history, season)
    plays = (
        _by_team_game(history.plate_appearances([season]), sides)
        .select("team_game", "batter_id", "pitcher_id", "pitcher_batting", *_play_columns())
        .sort("team_game", maintain_order=True)
        .collect()
    )
    off_starter = pl.col("pitcher_id") == pl.col("pitcher_id").first()
    batting = plays.group_by("team_game").agg(
        team_pa=pl.len(),
        home_runs=pl.col("home_run").sum(),
        starter_home_runs=(pl.col("home_run") & off_starter).sum(),
        starter_left=pl.col("throws_left").first(),
    )
    sides = sides.join(batting, on="team_game", how="left", maintain_order="left").with_columns(
        pl.col("team_pa", "home_runs", "starter_home_runs").fill_null(0),
        pl.col("starter_left").fill_null(False),
    )
    team_games = _arrays(sides.drop("side"))
    by_hitters = plays.lazy().filter(~pl.col("pitcher_batting").fill_null(False))
    hitters = _appearances(by_hitters, _by_team_game(history.lineups([season]), sides))
    appearances = _with_game(hitters, team_games, "official_day", "regular", "team_pa")
    # How often his place in the order came up, whoever was batting there.
    appearances["slot_pa"] = (appearances["team_pa"] - appearances["slot"]) // 9 + 1
    is_regular = pl.lit(sides["regular"]).gather("team_game")
    regular, postseason = (by_hitters.filter(each).collect() for each in (is_regular, ~is_regular))
    of_the_game = ("opponent_id", "venue_id", "starter_id", "at_home", "day_game")
    both = (_with_game(each, team_games, *of_the_game) for each in (regular, postseason))
    return FinishedGames(team_games, appearances, *both)


def read_careers(history: History, seasons: Sequence[int], batter_ids: Ints) -> Columns:
    """Just enough of these hitters' older plate appearances to count their careers."""
    games = history.games(seasons).filter(pl.col("game_type") == "regular")
    return _arrays(
        history.plate_appearances(seasons)
        .filter(pl.col("batter_id").is_in(batter_ids.tolist()), ~pl.col("pitcher_batting"))
        .join(games.select("game_id", "day_night"), on="game_id")
        .select("batter_id", "pitcher_id", _day_game(), _is_left("throws"), _home_run())
        .collect()
    )


def read_players(history: History) -> Players:
    players = history.players()
    facts = _arrays(
        players.select(
            "player_id",
            pl.col("bats", "throws").cast(pl.String).replace_strict(BATS_CODE, default=0),
            born=_ordinal("birth_date").fill_null(0),
        )
    )
    names = dict(players.select("player_id", "name").drop_nulls().iter_rows())
    return Players(NOBODY.facts.updated(facts.pop("player_id"), facts), names)


def read_projections(history: History) -> Columns:
    figures = pl.col("player_id", "plate_appearances", "home_runs")
    role = pl.col("role").cast(pl.String)
    return _arrays(history.projections().select(figures, role, day=_ordinal("counts_from")))


def read_leaderboard(history: History, season: int) -> Columns | None:
    board = history.leaderboard("barrels")
    if board.is_empty():
        return None
    wanted = board.filter(season=season).select("player_id", "attempts", "barrels", "ev50", "fbld")
    return _arrays(wanted.drop_nulls())


def _sides(history: History, season: int) -> pl.DataFrame:
    games = history.games([season]).filter("whole").collect()
    roofs = {venue: CLOSED[park(venue).roof_type] for venue in games["venue_id"].unique()}
    fixed_roof = pl.col("venue_id").replace_strict(roofs, default=None, return_dtype=pl.Float64)
    shared = [
        pl.col("game_id", "venue_id", "temperature_f"),
        pl.col("game_number").fill_null(1),
        _ordinal("finished_on").fill_null(_ordinal("date")).alias("day"),
        _ordinal("date").alias("official_day"),
        pl.col("date").dt.month().alias("month"),
        (pl.col("game_type") == "regular").alias("regular"),
        _day_game(),
        *_winds(games["venue_id"].unique().to_list()),
        fixed_roof.alias("fixed_roof"),
        (pl.col("roof") == "closed").cast(pl.Float64).fill_null(fixed_roof).alias("closed"),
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


def _winds(venue_ids: list[int]) -> list[pl.Expr]:
    """As the live board merges them: the forecast gives whatever the report leaves out."""
    bearings = {venue: park(venue).bearing_deg for venue in venue_ids}
    bearing_deg = pl.col("venue_id").replace_strict(bearings, default=None, return_dtype=pl.Float64)
    forecast_share = -(pl.col("forecast_wind_from_deg") - bearing_deg).radians().cos()
    direction = pl.col("wind_direction").cast(pl.String)
    share = direction.replace_strict(OUTWARD_SHARE, default=None, return_dtype=pl.Float64)

    def outward(mph: pl.Expr, share: pl.Expr) -> pl.Expr:
        return pl.when(mph == 0).then(0.0).otherwise(mph * share)

    mph = pl.coalesce("wind_mph", "forecast_wind_mph")
    return [
        outward(mph, pl.coalesce(share, forecast_share)).alias("wind_out_mph"),
        outward(pl.col("forecast_wind_mph"), forecast_share).alias("forecast_out_mph"),
        (pl.col("wind_mph").is_not_null() | share.is_not_null()).cast(float).alias("wind_reported"),
    ]


def _play_columns() -> list[pl.Expr]:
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


def _by_team_game(rows: pl.LazyFrame, sides: pl.DataFrame) -> pl.LazyFrame:
    return rows.join(sides.lazy().select(*_SIDE, "team_game"), on=_SIDE, maintain_order="left")


def _with_game(rows: pl.DataFrame, team_games: Columns, *names: str) -> dict[str, np.ndarray]:
    """Each row with its day, its team and these other columns of its side of the game."""
    columns = _arrays(rows)
    return columns | {
        name: team_games[name][columns["team_game"]] for name in ("day", "team_id", *names)
    }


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
