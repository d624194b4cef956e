"""Put Retrosheet's games and players under MLB's ids."""

import polars as pl

from longball.history.game_tables import GameTables
from longball.history.statcast_games import matchup


def with_player_ids(tables: GameTables, ids: pl.DataFrame) -> GameTables:
    """Replace each `stand_in` with its `player_id`."""
    players = pl.col("^(batter|pitcher|.*_starter)_id$")
    return tables.each(lambda t: t.with_columns(players.replace(ids["stand_in"], ids["player_id"])))


def with_game_ids(retrosheet: GameTables, mlb: GameTables) -> GameTables:
    """Give each game the gamePk of the one that the same teams played on the same date."""
    ours, theirs = (
        source.games.select("game_id", "date", matchup()) for source in (retrosheet, mlb)
    )
    pairs = ours.join(theirs, ["date", "matchup"]).select("game_id", game_pk="game_id_right")
    alone = pl.col("game_id").is_unique() & pl.col("game_pk").is_unique()
    links = dict(pairs.filter(alone).iter_rows())
    for game_id, game_pk in _likeliest_first(pairs.filter(~alone), retrosheet, mlb).iter_rows():
        if game_id not in links and game_pk not in links.values():
            links[game_id] = game_pk
    return retrosheet.each(lambda table: table.with_columns(pl.col("game_id").replace(links)))


def _likeliest_first(pairs: pl.DataFrame, retrosheet: GameTables, mlb: GameTables) -> pl.DataFrame:
    """Tell a doubleheader's games apart by who met whom, and by what happened when."""
    columns = ["game_id", "at_bat_number", "side", "outcome", "batter_id", "pitcher_id"]
    ours = pairs.join(retrosheet.plate_appearances.select(columns), "game_id")
    theirs = mlb.plate_appearances.select(columns).rename({"game_id": "game_pk"})
    clues = (["at_bat_number", "side", "outcome"], ["batter_id", "pitcher_id", "outcome"])
    agreed = pl.concat(ours.join(theirs, ["game_pk", *clue], "semi") for clue in clues)
    votes = pl.concat([pairs, agreed.select(pairs.columns)]).group_by(pairs.columns).len()
    return votes.sort("len", *pairs.columns, descending=True).drop("len")


def learn_player_ids(retrosheet: GameTables, mlb: GameTables) -> pl.DataFrame:
    """Ids that the register lacks, from who MLB has in the same at-bats of the same games."""
    same = ["game_id", "at_bat_number", "side", "outcome"]
    votes = []
    for role in ("batter_id", "pitcher_id"):
        ours = retrosheet.plate_appearances.select(*same, stand_in=role)
        theirs = mlb.plate_appearances.select(*same, player_id=role)
        votes.append(ours.filter(pl.col("stand_in") < 0).join(theirs, same).drop(same))
    tally = pl.concat(votes).group_by("stand_in", "player_id").len()
    majority = (
        2 * pl.col("len") > pl.col("len").sum().over(key) for key in ("stand_in", "player_id")
    )
    return tally.filter(*majority).drop("len")
