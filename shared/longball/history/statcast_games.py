"""What Statcast's at-bats alone say about their games: starters, batting orders, innings."""

import polars as pl

from longball.history.game_tables import GameTables
from longball.history.statcast_store import judge_games
from longball.parks import home_venue_id


def infer_games(at_bats: pl.DataFrame, season: int) -> GameTables:
    """`at_bats` are one season's, in game and at-bat order. What they cannot show is null."""
    pooled = judge_games(at_bats.filter(~pl.col("whole"))).filter("full_length")["game_pk"]
    at_bats = at_bats.with_columns(
        pl.col("date").min().over("game_pk"),
        finished_on=pl.col("date"),
        whole=pl.col("whole") | pl.col("game_pk").is_in(pooled.implode()),
    )
    side, whole = pl.col("side"), pl.col("whole")
    innings_begun = (side.rle_id() // 2 + 1).over("game_pk")
    appearances = at_bats.with_columns(
        inning=pl.coalesce("inning", pl.when(whole).then(innings_begun)),
        pitcher_batting=pitcher_batting(season),
    ).drop_nulls("outcome")
    return GameTables.of(_games(at_bats, season), _lineups(at_bats.filter(whole)), appearances)


def pitcher_batting(season: int) -> pl.Expr:
    """Whether the batter is his side's pitcher, for at-bats in game order."""
    if season == 2020 or season >= 2022:  # both leagues used a designated hitter
        return pl.lit(False)
    own = [
        pl.when(pl.col("side") != side).then("pitcher_id").forward_fill().backward_fill()
        for side in ("away", "home")
    ]
    on_mound = pl.when(pl.col("side") == "away").then(own[0]).otherwise(own[1]).over("game_id")
    return pl.col("batter_id").eq_missing(on_mound)


def _games(at_bats: pl.DataFrame, season: int) -> pl.DataFrame:
    side, home = pl.col("side"), pl.col("home_team_id")
    games = at_bats.group_by("game_id").agg(
        pl.col("season", "date", "game_type", "away_team_id", "home_team_id", "whole").first(),
        pl.col("finished_on").max(),
        pl.col("away_score", "home_score").last(),
        away_starter_id=pl.col("pitcher_id").filter(side == "home").first(),
        home_starter_id=pl.col("pitcher_id").filter(side == "away").first(),
    )
    parks = {team_id: home_venue_id(team_id, season) for team_id in games["home_team_id"].unique()}
    return games.with_columns(
        pl.when("whole").then(pl.col("^.*_(starter_id|score)$")),
        # A doubleheader's first game can have the higher gamePk, so its order is unknown.
        game_number=pl.when(pl.len().over("date", matchup()) == 1).then(1),
        venue_id=home.replace_strict(parks, default=None),
        venue_assumed=True,
    )


def matchup() -> pl.Expr:
    """The two teams, whichever is at home."""
    teams = pl.col("away_team_id", "home_team_id")
    return pl.struct(low=pl.min_horizontal(teams), high=pl.max_horizontal(teams)).alias("matchup")


def _lineups(at_bats: pl.DataFrame) -> pl.DataFrame:
    """The first nine hitters on each side."""
    team = ["game_id", "side"]
    return (
        at_bats.select(*team, "season", "date", "batter_id", "^.*_team_id$")
        .unique([*team, "batter_id"], keep="first", maintain_order=True)
        .with_columns(slot=pl.int_range(1, pl.len() + 1).over(team), team_id=team_at_bat())
        .filter(pl.col("slot") <= 9, pl.len().over(team) >= 9)
    )


def team_at_bat() -> pl.Expr:
    return pl.when(pl.col("side") == "home").then("home_team_id").otherwise("away_team_id")
