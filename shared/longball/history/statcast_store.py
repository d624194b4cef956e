"""Keep Statcast's at-bats so that no export, however it was filtered or cut, does harm."""

from functools import reduce
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history import game_types, players, schema
from longball.history.aliases import ALIASES
from longball.history.calendar import FULL_SLATE
from longball.history.overlay import replaced
from longball.history.sheets import Headings, Sheet
from longball.history.statcast import AT_BATS, read_at_bats
from longball.history.statcast_copies import AT_BAT, joined_copies
from longball.history.tables import Draft, family_of

SAVANT_ROW_CAP: Final = 25_000
_NOT_KEPT: Final = ("player_name", "row", "major_league")
_BOOKKEEPING: Final = ("detail", "whole", "slate", "spray_is_marked")
STORED: Final = pl.Schema(
    {
        **{name: dtype for name, dtype in AT_BATS.items() if name not in _NOT_KEPT},
        "detail": pl.Int8(),  # how many of our columns the file filled for this game
        "whole": pl.Boolean(),  # the file had all of the game
        "slate": pl.Boolean(),  # a file seemed to have all of the date's games
    }
)
NEEDED: Final = (
    *("game_pk", "game_date", "at_bat_number", "inning_topbot", "home_team", "away_team"),
    *("batter", "pitcher"),
)
# Savant has no row for some intentional walks, and tidied tables none for outs on the bases.
_MISSING_AT_BATS: Final = 3
# Counted from Monday. Fewer games than these on a date are more likely a part of its slate.
_LEAST_SLATE: Final = dict(enumerate((3, 10, 10, 3, 10, 10, 10), 1))


def lacking(headings: Headings) -> list[str]:
    """The columns without which a table's at-bats cannot be placed in their games."""
    return [name for name in NEEDED if name not in headings and _numbered(name, headings) == name]


def read_games(sheet: Sheet) -> pl.DataFrame:
    """The sheet's at-bats from games that count: spring training and the minor leagues do not."""
    sheet = sheet.aliased(ALIASES)
    filled = [_numbered(name, sheet.headings) for name in NEEDED]
    sheet.require(["events", *filled])
    at_bats = game_types.that_count(sheet, read_at_bats(sheet, filled, needed=["game_type"]))
    teams = pl.col("away_team_id", "home_team_id")
    doubtful = pl.any_horizontal(teams.n_unique().over("game_pk") > 1)
    for game_pk in at_bats.filter(doubtful)["game_pk"].head(1):
        raise LongballError(f"{sheet.label}: home_team or away_team changes during game {game_pk}.")
    # From one at-bat to the next of a half-inning, the batter changes and the pitcher seldom does.
    turn = (pl.col("at_bat_number").diff() == 1) & (pl.col("game_pk").diff() == 0)
    repeats = at_bats.select((pl.col("batter_id", "pitcher_id").diff() == 0).filter(turn).sum())
    if repeats["batter_id"].item() > max(9, 2 * repeats["pitcher_id"].item()):
        raise LongballError(f"{sheet.label}: the batter and pitcher columns seem to be swapped.")
    return at_bats.with_columns(pl.col("season").min().over("game_pk"))


def _numbered(name: str, headings: Headings) -> str:
    from_zero = name == "at_bat_number" and name not in headings and "at_bat_index" in headings
    return "at_bat_index" if from_zero else name


def judge_games(at_bats: pl.DataFrame) -> pl.DataFrame:
    """For each game, whether it is `unbroken` from its first at-bat and has a plausible end.

    One that is unbroken but not `full_length` was either called early or is cut off.
    """
    number, side = pl.col("at_bat_number"), pl.col("side")
    lead = pl.col("home_score").last() - pl.col("away_score").last()
    games = at_bats.group_by("game_pk").agg(
        pl.col("date").min(),
        halves=side.rle_id().max() + 1,
        missing=number.max() - pl.len(),
        opened=(number.first() == 1) & (side.first() == "away"),
        last_half=side.reverse().rle_id().eq(0).sum(),
        home_batted_last=side.last() == "home",
        lead=lead,
    )
    halves, lead = pl.col("halves"), pl.col("lead")
    ended = (
        pl.when("home_batted_last")
        .then((lead > 0) | (lead < 0) & (pl.col("last_half") >= 3) | lead.is_null())
        .otherwise((lead > 0).fill_null(True) & (pl.col("last_half") >= 3))
    )
    unbroken = pl.col("opened") & (pl.col("missing") <= _MISSING_AT_BATS) & (halves >= 9)
    return games.select(
        "game_pk", "date", unbroken=unbroken, full_length=unbroken & (halves >= 17) & ended
    )


def save(draft: Draft, at_bats: pl.DataFrame, games: pl.DataFrame) -> list[str]:
    """Add one file's at-bats, given `whole` and `slate` for each of its `games`.

    Returns remarks on where the file and the history disagreed.
    """
    columns = pl.exclude("game_pk", *_NOT_KEPT, *_BOOKKEEPING)
    detail = pl.sum_horizontal(columns.is_not_null().any())
    games = games.join(at_bats.group_by("game_pk").agg(detail=detail), "game_pk")
    new = schema.conform(at_bats.join(games.drop("date"), "game_pk"), STORED)
    again = pl.col("game_pk").is_in(games["game_pk"].implode())
    seasons = {*new["season"].unique(), *_seasons_with(draft, again)}
    stored = {season: draft.read(f"{season}.statcast.at_bats", STORED) for season in seasons}
    copies = (stored[season].filter(again) for season in sorted(stored))
    old = reduce(joined_copies, copies, STORED.to_frame())
    joined = joined_copies(old, new)
    for season, table in stored.items():
        merged = pl.concat([table.filter(~again), joined.filter(season=season)])
        draft.write(f"{season}.statcast.at_bats", merged.sort(AT_BAT))
    players.save_mentions(draft, players.named_in(at_bats))
    if old.is_empty():
        return []
    remarks = {"replaced {}.": old, "the history has a fuller copy, and keeps {}.": new}
    return [
        remark.format(changes)
        for remark, copy in remarks.items()
        if (changes := replaced(copy.drop(_BOOKKEEPING), joined, AT_BAT, "at-bat"))
    ]


def _seasons_with(draft: Draft, games: pl.Expr) -> list[int]:
    """A game that was once read with a wrong date must not stay behind in that year."""
    names = [f"{season}.statcast.at_bats" for season in draft.seasons("statcast.at_bats")]
    sound = [name for name in names if family_of(name) not in draft.unsound]
    return (
        draft.scan(sound, STORED)
        .filter(games)
        .select("season")
        .unique()
        .collect()["season"]
        .to_list()
    )


def judge_file(at_bats: pl.DataFrame, sheet: Sheet) -> pl.DataFrame:
    """`whole` and `slate` for each game of a file that nobody vouches for."""
    games = judge_games(at_bats)
    day = pl.col("date")
    # A short game among full-length ones was called early, unless the file's end cut it off.
    called_early = (
        pl.col("unbroken")
        & (pl.col("full_length").mean() >= 0.5)
        & ~pl.col("game_pk").is_in(at_bats.top_k(1, by="row")["game_pk"].implode())
    )
    games = games.with_columns(whole=pl.col("full_length") | called_early)
    dates = games.group_by("date").agg(games=pl.col("whole").sum()).sort("date")
    full = dates.filter(pl.col("games") >= FULL_SLATE).select("date", near_full=True)
    dates = dates.join_asof(full, on="date", strategy="nearest", tolerance="10d")
    enough = pl.col("games") >= day.dt.weekday().replace_strict(_LEAST_SLATE)
    # Savant silently keeps only the newest rows, so a full reply's first date has lost some.
    capped = (day == day.min()) & (sheet.height == SAVANT_ROW_CAP)
    slate = (enough | pl.col("near_full").is_not_null()) & ~capped
    return games.join(dates.select("date", slate=slate), "date")
