"""Keep Statcast's at-bats so that no export, however it was filtered or cut, does harm."""

from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history import players, schema
from longball.history.calendar import FULL_SLATE
from longball.history.sheets import Sheet
from longball.history.statcast import AT_BATS, read_at_bats
from longball.history.tables import Draft

SAVANT_ROW_CAP: Final = 25_000
_NOT_KEPT: Final = ("player_name", "row")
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


def read_games(sheet: Sheet) -> pl.DataFrame:
    """The sheet's at-bats from games that count: spring training and exhibitions do not."""
    sheet.require(["events", *NEEDED])
    at_bats = read_at_bats(sheet, NEEDED).with_columns(pl.col("game_type").fill_null("regular"))
    at_bats = at_bats.filter(pl.col("game_type") != "exhibition")
    teams = pl.col("away_team_id", "home_team_id")
    doubtful = pl.any_horizontal(teams.n_unique().over("game_pk") > 1)
    for game_pk in at_bats.filter(doubtful)["game_pk"].head(1):
        raise LongballError(f"{sheet.label}: home_team or away_team changes during game {game_pk}.")
    return at_bats.with_columns(pl.col("season").min().over("game_pk"))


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


def save(draft: Draft, at_bats: pl.DataFrame, games: pl.DataFrame) -> None:
    """Add one file's at-bats, given `whole` and `slate` for each of its `games`.

    A whole copy of a game beats any partial one, then the longer, the more detailed, and the
    later. Partial copies are pooled.
    """
    detail = pl.sum_horizontal(pl.exclude("game_pk", *_NOT_KEPT).is_not_null().any())
    games = games.join(at_bats.group_by("game_pk").agg(detail=detail), "game_pk")
    new = schema.conform(at_bats.join(games.drop("date"), "game_pk"), STORED)
    for (season,), added in new.partition_by("season", as_dict=True).items():
        name = f"{season}.statcast.at_bats"
        old, again = draft.read(name, STORED), pl.col("game_pk").is_in(games["game_pk"].implode())
        merged = pl.concat([old.filter(~again), _best_copies(old.filter(again), added)])
        draft.write(name, merged.sort("game_pk", "at_bat_number"))
    players.save_mentions(draft, players.named_in(at_bats))


def _best_copies(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    both = pl.concat([old.with_columns(copy=0), new.with_columns(copy=1)])
    best = (
        both.filter("whole")
        .group_by("game_pk", "copy")
        .agg(pl.col("outcome").count(), pl.col("detail").first())
        .sort("outcome", "detail", "copy")
        .unique("game_pk", keep="last")
    )
    both = both.with_columns(pl.col("slate").any().over("game_pk"))
    pooled = (
        both.join(best, "game_pk", "anti")
        .sort(pl.col("outcome").is_not_null(), "detail", "copy")
        .unique(["game_pk", "at_bat_number"], keep="last")
    )
    chosen = both.join(best, ["game_pk", "copy"], "semi")
    return pl.concat([chosen, pooled]).drop("copy")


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
