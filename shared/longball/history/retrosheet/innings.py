"""Follow the plays through each half-inning: who pitched, who was on base, and what scored."""

from typing import Final

import polars as pl

from longball.history import schema
from longball.history.retrosheet.plays import Play, read_play
from longball.history.retrosheet.records import fields, of_kind, player_ids, refuse

_PLAY_COLUMNS: Final = pl.Schema(
    zip(
        Play._fields,
        [schema.OUTCOME, schema.PLATE_APPEARANCES["trajectory"], *[pl.Int8()] * 4],
        strict=True,
    )
)


def read_plays(records: pl.DataFrame) -> pl.DataFrame:
    """Every play with the base-out state around it. `team` is 0 for the visitors, 1 at home."""
    played = records.filter(pl.col("kind") == "play", ~pl.col("rest").str.ends_with(",NP"))
    parts = fields("rest", "inning", "team", "player", "count", "pitches", "event")
    plays = player_ids(played.with_columns(parts).unnest("fields")).with_columns(
        pl.col("inning", "team").cast(pl.Int8, strict=False),
        balls=pl.col("count").str.slice(0, 1).cast(pl.Int8, strict=False),
        strikes=pl.col("count").str.slice(1, 1).cast(pl.Int8, strict=False),
    )
    placed = pl.col("inning").is_between(1, 50) & pl.col("team").is_between(0, 1)
    refuse(plays, ~placed, "has no valid inning and team")
    plays = _with_effects(plays.drop("kind", "rest", "player", "count", "pitches")).drop("event")
    opens = pl.any_horizontal(pl.col("game", "inning", "team").diff().ne_missing(0))
    plays = plays.with_columns(opens=opens, half=opens.cum_sum())
    return _with_bases(_with_outs_and_runs(plays), records)


def _with_effects(plays: pl.DataFrame) -> pl.DataFrame:
    # A season's 190,000 plays are written in some thousands of ways; each is read once.
    notations = plays["event"].drop_nulls().unique()
    unreadable = (None,) * len(Play._fields)
    effects = zip(*(read_play(text) or unreadable for text in notations.to_list()), strict=True)
    table = pl.DataFrame(dict(zip(Play._fields, effects, strict=False)) or None, _PLAY_COLUMNS)
    plays = plays.join(table.with_columns(notations), "event", "left", maintain_order="left")
    refuse(plays, pl.col("outs").is_null(), "is not a play that Retrosheet's notation allows")
    return plays


def _running_total(name: str) -> pl.Expr:
    """The half-inning's sum so far. Rows are in order, so this needs no grouping."""
    total = pl.col(name).cast(pl.Int32).cum_sum()
    return total - pl.when("opens").then(total - pl.col(name)).forward_fill()


def _with_outs_and_runs(plays: pl.DataFrame) -> pl.DataFrame:
    closes, outs = pl.col("closes"), pl.col("outs_after")
    plays = plays.with_columns(
        outs_after=_running_total("outs"),
        runs_so_far=_running_total("runs"),
        closes=pl.col("opens").shift(-1, fill_value=True),
        ends_game=pl.col("game").diff(-1).ne_missing(0),
    )
    refuse(plays, outs > 3, "makes a fourth out")
    refuse(plays, closes & (outs < 3) & ~pl.col("ends_game"), "ends an inning before the third out")
    refuse(plays, pl.col("runs_so_far") > 100, "scores an impossible number of runs")
    runs_in_all = pl.when(closes).then("runs_so_far").backward_fill()
    return plays.with_columns(
        outs_before=outs - pl.col("outs"),
        runs_rest_of_inning=runs_in_all - pl.col("runs_so_far") + pl.col("runs"),
        inning_finished=pl.when(closes).then(outs == 3).backward_fill(),
        # As MLB does, count an at-bat that a play on the bases cuts short.
        at_bat_number=(pl.col("outcome").is_not_null() | closes).cum_sum().over("game"),
    )


def _with_bases(plays: pl.DataFrame, records: pl.DataFrame) -> pl.DataFrame:
    runners = of_kind(records, ["radj"], "player", "base").select(
        "order", placed=pl.col("base").replace_strict({"1": 1, "2": 2, "3": 4}, default=0)
    )
    placed = for_next_row(runners, plays).group_by("order").agg(pl.col("placed").bitwise_or())
    plays = plays.join(placed, "order", "left", maintain_order="left")
    at_start = pl.when("opens").then(pl.col("placed").fill_null(0))

    def occupied_after(bit: int) -> pl.Expr:
        """A base keeps its state until a play reaches or leaves it."""
        reached, left = ((pl.col(name) & bit) > 0 for name in ("bases_reached", "bases_left"))
        return (
            pl.when(reached).then(bit).when(left).then(0).otherwise(at_start & bit).forward_fill()
        )

    after = pl.col("bases_after")
    plays = plays.with_columns(bases_after=pl.sum_horizontal(map(occupied_after, (1, 2, 4))))
    plays = plays.with_columns(
        bases_before=pl.coalesce(at_start, after.shift()),
        bases_after=pl.when(pl.col("outs_after") < 3).then(after).otherwise(0),
    )
    left = pl.col("bases_left")
    refuse(plays, (left & pl.col("bases_before")) != left, "moves a runner from an empty base")
    return plays


def for_next_row(notes: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """Give each note the `order` of the first of these rows that follows it."""
    following = rows.select("order", following="order")
    return (
        notes.join_asof(following, on="order", strategy="forward")
        .with_columns(order="following")
        .drop("following")
    )
