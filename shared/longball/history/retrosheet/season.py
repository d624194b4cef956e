"""Turn a season's files into the history's tables, with stand-ins for the players' ids."""

import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Final

import polars as pl

from longball.history.game_tables import GameTables
from longball.history.players import first_known
from longball.history.retrosheet.files import Files, is_events, is_roster
from longball.history.retrosheet.games import read_games
from longball.history.retrosheet.innings import for_next_row, read_plays
from longball.history.retrosheet.records import (
    fields,
    lines_of,
    of_kind,
    player_ids,
    read_records,
    refuse,
)
from longball.vocabulary import SIDES

_POSITIONS: Final = dict(enumerate(("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH"), 1))
_SIDE: Final = (
    pl.when(pl.col("team") == pl.col("last_to_bat")).then(pl.lit("home")).otherwise(pl.lit("away"))
)


def read_season(
    files: Files, note: Callable[[str], None] = warnings.warn
) -> tuple[GameTables, pl.DataFrame]:
    """The games in these files, and their players. Of a game given twice, the last counts."""
    records = read_records({name: text for name, text in files.items() if is_events(name)})
    with ThreadPoolExecutor() as pool:  # each has steps in Python that the others need not await
        readers = (partial(read_games, note=note), _entries, read_plays)
        games, entries, plays = pool.map(lambda read: read(records), readers)
    players = _players({name: text for name, text in files.items() if is_roster(name)}, entries)
    totals = _totals(records, games, entries, plays)
    games = games.drop_nulls("game_type").unique("game_id", keep="last", maintain_order=True)
    context = games.select("game", "game_id", "season", "date", "last_to_bat", "^.*_team_id$")
    lineups = (
        entries.filter(pl.col("kind") == "start", pl.col("slot") > 0)
        .join(context, "game", maintain_order="left")
        .with_columns(
            side=_SIDE,
            team_id=pl.when(_SIDE == "home").then("home_team_id").otherwise("away_team_id"),
            batter_id="player_id",
            position=pl.col("position").replace_strict(_POSITIONS, default=None),
        )
    )
    plays = plays.drop("kind", "rest", "player", "count", "pitches", "event")
    appearances = _with_hands(_with_pitchers(plays, entries), records, players)
    appearances = appearances.join(context, "game", maintain_order="left").with_columns(side=_SIDE)
    return GameTables.of(games.update(totals, on="game"), lineups, appearances), players


def _entries(records: pl.DataFrame) -> pl.DataFrame:
    """`start` and `sub` records. A pitcher who does not bat has slot 0."""
    pattern = r'^"?(?<name>.*?)"?, *(?<team>[01]), *(?<slot>[0-9]), *(?<position>[0-9]{1,2})$'
    entries = of_kind(records, ["start", "sub"], "player", "role")
    roles = (  # a regular's is the same in most of his games
        entries.select(pl.col("role").unique())
        .with_columns(parts=pl.col("role").str.extract_groups(pattern))
        .unnest("parts")
        .with_columns(pl.col("team", "slot", "position").cast(pl.Int8))
    )
    entries = entries.join(roles, "role", "left", maintain_order="left")
    refuse(entries, pl.col("team").is_null(), "has no valid team, batting slot and position")
    return player_ids(entries)


def _players(rosters: Files, entries: pl.DataFrame) -> pl.DataFrame:
    lines = lines_of(rosters).filter(pl.col("text").str.contains(","))
    listed = lines.with_columns(fields("text", "player", "last", "first", "bats", "throws", "team"))
    listed = player_ids(listed.unnest("fields")).with_columns(
        pl.col("bats").replace_strict({"L": "L", "R": "R", "B": "S"}, default=None),
        pl.col("throws").replace_strict({"L": "L", "R": "R"}, default=None),
        name=pl.concat_str("first", "last", separator=" "),
    )
    return first_known([table.rename({"player": "retrosheet_id"}) for table in (listed, entries)])


def _totals(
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
    sides = starters.join(scores, team).join(games, "game").with_columns(side=_SIDE)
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


def _with_pitchers(plays: pl.DataFrame, entries: pl.DataFrame) -> pl.DataFrame:
    """Plate appearances, with the pitcher on the mound when each ended."""
    changes = entries.filter(position=1).select("order", "game", "team", "player_id", "slot")
    opposing = changes.select("order", "game", team=1 - pl.col("team"), pitcher_id="player_id")
    # A two-way player who is also the designated hitter pitches from slot 0.
    own = changes.select("order", "game", "team", own=pl.when(pl.col("slot") > 0).then("player_id"))
    appearances = plays.drop_nulls("outcome").rename({"player_id": "batter_id"})
    for pitchers in (opposing, own):
        appearances = appearances.join_asof(
            pitchers, on="order", by=["game", "team"], check_sortedness=False
        )
    refuse(appearances, pl.col("pitcher_id").is_null(), "comes before any pitcher is named")
    return appearances.with_columns(pitcher_batting=pl.col("own").eq_missing(pl.col("batter_id")))


def _with_hands(
    appearances: pl.DataFrame, records: pl.DataFrame, players: pl.DataFrame
) -> pl.DataFrame:
    """The roster's hands, unless a `badj` or `padj` record says otherwise for one at-bat."""

    def hand(kind: str, role: str, usual: str) -> pl.Expr:
        notes = of_kind(records, [kind], "player", "hand").filter(pl.col("hand").is_in(["L", "R"]))
        noted = for_next_row(notes, appearances).drop_nulls("order").unique("order", keep="last")
        return pl.coalesce(
            pl.col("order").replace_strict(noted["order"], noted["hand"], default=None),
            pl.col(role).replace_strict(
                players["player_id"], players[usual].cast(pl.String), default=None
            ),
        )

    opposite = pl.col("throws").replace_strict({"L": "R", "R": "L"}, default=None)
    return appearances.with_columns(
        bats=hand("badj", "batter_id", "bats"), throws=hand("padj", "pitcher_id", "throws")
    ).with_columns(bats=pl.when(pl.col("bats") == "S").then(opposite).otherwise("bats"))
