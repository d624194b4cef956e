"""What follows from a whole game's records: its score, its starters, and that it is all there."""

from typing import Final

import polars as pl

from longball.history.retrosheet.records import of_kind, refuse
from longball.vocabulary import SIDES

SIDE: Final = (
    pl.when(pl.col("team") == pl.col("last_to_bat")).then(pl.lit("home")).otherwise(pl.lit("away"))
)


def game_totals(
    records: pl.DataFrame, games: pl.DataFrame, entries: pl.DataFrame, plays: pl.DataFrame
) -> pl.DataFrame:
    """Each game's score and starting pitchers, once it is clear that the game is all there."""
    batting, team = pl.col("slot") > 0, ["game", "team"]
    order = pl.col("slot", "player_id").filter(batting)
    starters = (
        entries.filter(pl.col("kind") == "start")
        .group_by(team)
        .agg(nine=pl.all_horizontal(batting.sum() == 9, order.n_unique() == 9))
        .join(_starting_pitchers(records, entries), team)
    )
    scores = plays.group_by(team).agg(score=pl.col("runs").cast(pl.Int32).sum())
    sides = starters.join(scores, team).join(games, "game").with_columns(side=SIDE)
    totals = of_kind(records, ["id"], "id")
    for side in SIDES:
        one = sides.filter("nine", side=side).select("game", "starter_id", "score")
        named = one.rename({"starter_id": f"{side}_starter_id", "score": f"{side}_score"})
        totals = totals.join(named, "game", "left", maintain_order="left")
    ending = plays.filter("ends_game").select("game", "inning", "at_bat_number", "inning_finished")
    totals = totals.join(ending, "game", "left", maintain_order="left")
    # Earned runs are listed after the last play, so a game that has them was not cut off.
    signed_off = pl.col("game").is_in(records.filter(kind="data")["game"].implode())
    decided = pl.col("home_score") > pl.col("away_score"), pl.col("inning_finished")
    over = signed_off | (pl.col("inning") >= 9) & pl.any_horizontal(decided)
    refuse(totals, ~over, "opens a game that stops before its end; is the file cut off?")
    refuse(totals, pl.col("at_bat_number") > 500, "opens a game with too many at-bats")
    started = pl.all_horizontal(pl.col("away_starter_id", "home_starter_id").is_not_null())
    refuse(totals, ~started, "opens a game without nine batters and a pitcher on each side")
    return totals.select("game", "^.*_(starter_id|score)$")


def _starting_pitchers(records: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """Who threw each team's first pitch. A man who was hurt warming up is listed, then replaced."""
    rest = pl.col("rest")
    first_pitches = (
        records.filter(pl.col("kind") == "play", rest.str.starts_with("1,"))
        .filter(~rest.str.contains(r",(00|\?\?),\.*,NP$"))
        .group_by("game", team=1 - rest.str.slice(2, 1).cast(pl.Int8, strict=False))
        .agg(first_pitch=pl.col("order").min())
    )
    return (
        entries.filter(position=1)
        .join(first_pitches, ["game", "team"], "left", maintain_order="left")
        .filter((pl.col("kind") == "start") | (pl.col("order") < pl.col("first_pitch")))
        .group_by("game", "team")
        .agg(starter_id=pl.col("player_id").last())
    )
