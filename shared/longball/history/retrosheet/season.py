"""Turn a season's files into the history's tables, with stand-ins for the players' ids."""

import math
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
from longball.history.retrosheet.totals import SIDE, game_totals

_MOST_SHARES: Final = 4
_POSITIONS: Final = dict(enumerate(("P", "C", "1B", "2B", "3B", "SS", "LF", "CF", "RF", "DH"), 1))


def read_season(
    files: Files, note: Callable[[str], None] = warnings.warn
) -> tuple[GameTables, pl.DataFrame]:
    """The games in these files, and their players. Of a game given twice, the last counts."""
    events = [(name, text) for name, text in files.items() if is_events(name)]
    listed = _listed_players({name: text for name, text in files.items() if is_roster(name)})
    # Many steps use one core, or wait on Python, so each core takes a share of the files.
    size = math.ceil(len(events) / min(pl.thread_pool_size(), _MOST_SHARES))
    shares = [dict(events[start : start + size]) for start in range(0, len(events), size)]
    with ThreadPoolExecutor() as pool:
        parts, named = zip(*pool.map(partial(_read_share, listed, note), shares), strict=True)
    games = pl.concat(part.games.select("game_id", share=n) for n, part in enumerate(parts))
    if not (outdated := games.filter(~pl.col("game_id").is_last_distinct())).is_empty():
        parts = tuple(
            part.without(outdated.filter(share=n)["game_id"]) for n, part in enumerate(parts)
        )
    tables = GameTables(*(pl.concat(kind) for kind in zip(*parts, strict=True)))
    return tables, first_known([listed, *named])


def _read_share(
    players: pl.DataFrame, note: Callable[[str], None], files: Files
) -> tuple[GameTables, pl.DataFrame]:
    """Some event files' games, and the players whom they name."""
    records = read_records(files)
    games, entries, plays = read_games(records, note), _entries(records), read_plays(records)
    totals = game_totals(records, games, entries, plays)
    games = games.drop_nulls("game_type").unique("game_id", keep="last", maintain_order=True)
    context = games.select("game", "game_id", "season", "date", "last_to_bat", "^.*_team_id$")
    lineups = (
        entries.filter(pl.col("kind") == "start", pl.col("slot") > 0)
        .join(context, "game", maintain_order="left")
        .with_columns(
            side=SIDE,
            team_id=pl.when(SIDE == "home").then("home_team_id").otherwise("away_team_id"),
            batter_id="player_id",
            position=pl.col("position").replace_strict(_POSITIONS, default=None),
        )
    )
    appearances = _with_hands(_with_pitchers(plays, entries), records, players)
    appearances = (
        appearances.drop("file", "line", "text")
        .join(context, "game", maintain_order="left")
        .with_columns(side=SIDE)
    )
    named = entries.select("player_id", "name", retrosheet_id="player").unique(
        "player_id", keep="first"
    )
    return GameTables.of(games.update(totals, on="game"), lineups, appearances), named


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


def _listed_players(rosters: Files) -> pl.DataFrame:
    lines = lines_of(rosters).filter(pl.col("text").str.contains(","))
    listed = lines.with_columns(fields("text", "player", "last", "first", "bats", "throws", "team"))
    listed = player_ids(listed.unnest("fields")).with_columns(
        pl.col("bats").replace_strict({"L": "L", "R": "R", "B": "S"}, default=None),
        pl.col("throws").replace_strict({"L": "L", "R": "R"}, default=None),
        name=pl.concat_str("first", "last", separator=" "),
    )
    return first_known([listed.rename({"player": "retrosheet_id"})])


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
