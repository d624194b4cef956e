"""Someone else's probabilities: reading them, and finding the start that each is about."""

from dataclasses import replace
from typing import Final, NamedTuple

import polars as pl

from longball.arguments import PathLike, as_path
from longball.errors import LongballError
from longball.history.cells import Cells, as_text
from longball.history.sheets import HOW_TO_SAVE, open_sheet
from longball.history.spelled_dates import DateOrder
from longball.history.store import History
from longball.pregame.inputs.archive import Archive

_ALIASES: Final = {
    "batter_id": ("batter", "player_id", "mlbam_id", "mlbamid"),
    "game_id": ("game_pk", "gamepk"),
    "date": ("game_date",),
}


class Matched(NamedTuple):
    starts: pl.DataFrame
    """The backtest's rows that the file has, with its probability as `theirs`."""
    unmatched: pl.DataFrame
    """The file's other rows, each with its number as a spreadsheet shows it and a `reason`."""


def read_rival(path: PathLike, date_order: DateOrder | None = None) -> pl.DataFrame:
    """`row`, `batter_id`, `game_id`, `date` and `theirs`. A row has a game, a date or both."""
    if not (file := as_path(path)).is_file():
        raise LongballError(f"There is no file {file}.")
    if (sheet := open_sheet(file, lambda headings: "probability" in headings)) is None:
        raise LongballError(f"{file} has no column named probability. {HOW_TO_SAVE}")
    sheet = sheet.aliased(_ALIASES)
    sheet.require(["batter_id"])
    if not {"game_id", "date"} & {*sheet.headings}:
        raise LongballError(f"{file} needs a column named game_pk, game_id or date.")
    rows = sheet.rows.with_columns(probability=_without_percent_sign(as_text("probability")))
    cells = Cells(replace(sheet, rows=rows, date_order=date_order), [*_ALIASES, "probability"])
    cells.need("batter_id")
    game_ids = cells.text("game_id").str.to_uppercase()
    if game_ids.str.contains(r"^\d+[ ,.]\d+$").any():  # gamePks as a spreadsheet writes numbers
        game_ids = cells.integer("game_id").cast(pl.String)
    dates = cells.day("date")
    cells.refuse("batter_id", game_ids.is_null() & dates.is_null(), "has neither game nor date")
    columns = {
        "row": cells.row_numbers().cast(pl.Int64),
        "batter_id": cells.integer("batter_id", low=1 - 2**31).cast(pl.Int64),
        "game_id": game_ids,
        "date": dates,
        "theirs": cells.number("probability", 0, 1),
    }
    return pl.DataFrame(columns)


def default_seasons(history: History, rival: pl.DataFrame | None) -> list[int]:
    """The history's seasons that a rival's rows are about, or else its last three."""
    if rival is not None:
        named = pl.col("game_id").is_in(rival["game_id"].drop_nulls().implode())
        dated = pl.col("date").is_in(rival["date"].drop_nulls().implode())
        if found := set(history.games().filter(named | dated).select("season").collect()["season"]):
            return sorted(found)
    return Archive(history).begun_seasons()[-3:]


def matched(rival: pl.DataFrame, starters: pl.DataFrame) -> Matched:
    """By game where the backtest has that game, and otherwise by date."""
    by_date = starters.group_by("date", "batter_id").agg(
        games_that_day=pl.len(), only_game=pl.col("game_id").first()
    )
    known_game = pl.col("game_id").is_in(starters["game_id"].implode()).fill_null(False)
    by_day = pl.col("game_id").is_null() | (~known_game & pl.col("only_game").is_not_null())
    known_date = pl.col("date").is_in(starters["date"].implode()).fill_null(False)
    start = ("start", "batter_id")
    began = starters.select("batter_id", start="game_id", started=True).unique()
    reason = (
        pl.when(pl.col("theirs").is_null())
        .then(pl.lit("it has no probability from 0 to 1"))
        .when(by_day & (pl.col("games_that_day") > 1))
        .then(pl.lit("he started twice that day, so it needs a game id"))
        .when(~known_game & ~(by_day & known_date))
        .then(pl.lit("the backtest has no such game"))
        .when(pl.col("started").is_null())
        .then(pl.lit("he did not start"))
        .when(pl.col("theirs").drop_nulls().n_unique().over(start) > 1)
        .then(pl.lit("another row gives that start a different probability"))
        .when(~pl.struct(*start, "theirs").is_first_distinct())
        .then(pl.lit("it repeats an earlier row"))
    )
    judged = (
        rival.join(by_date, ["date", "batter_id"], "left", maintain_order="left")
        .with_columns(start=pl.when(by_day).then("only_game").otherwise("game_id"))
        .join(began, start, "left", maintain_order="left")
        .with_columns(reason=reason)
    )
    good = judged.filter(pl.col("reason").is_null()).select("batter_id", "theirs", game_id="start")
    return Matched(
        starters.join(good, ["game_id", "batter_id"], maintain_order="left"),
        judged.drop_nulls("reason").select("row", "batter_id", "game_id", "date", "reason"),
    )


def _without_percent_sign(text: pl.Expr) -> pl.Expr:
    number = text.str.strip_chars_end("% ").str.replace(",", ".").cast(pl.Float64, strict=False)
    share = pl.when(text.str.ends_with("%")).then((number / 100).round(12).cast(pl.String))
    return share.fill_null(text)
