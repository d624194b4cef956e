"""Split event files into records, each of which remembers its game, file and line."""

import string
from functools import lru_cache
from io import BytesIO, TextIOWrapper
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history.retrosheet.files import Files

PLAYER_ID: Final = r"^[a-z-]{5}[0-9]{3}$"
_KINDS: Final = pl.Enum(
    ["id", "info", "start", "sub", "play", "badj", "padj", "radj", "com", "data"]
)
_IGNORED: Final = ("version", "ladj", "presadj", "", "\x1a")  # the last is DOS's end of file


def lines_of(files: Files) -> pl.DataFrame:
    """`text`, `file` and `line` for every line of the files."""
    texts = [TextIOWrapper(BytesIO(raw), "utf-8-sig", "replace").read() for raw in files.values()]
    return (
        pl.DataFrame({"file": pl.Series(list(files), dtype=pl.Enum(list(files)))})
        .with_columns(text=pl.Series(texts, dtype=pl.String).str.split("\n"))
        .with_columns(line=pl.int_ranges(1, pl.col("text").list.len() + 1, dtype=pl.Int32))
        .explode("text", "line")
        .with_columns(pl.col("text").str.strip_chars())
    )


def read_records(files: Files) -> pl.DataFrame:
    """Lines with their `kind`, the `rest` after it, and `game`, which counts games from 1."""
    kind, rest = pl.col("kind"), pl.col("rest")
    records = (
        lines_of(files)
        .with_columns(fields("text", "kind", "rest"))
        .unnest("fields")
        .filter(~kind.is_in(_IGNORED))
        .with_columns(kind.cast(_KINDS, strict=False))
        .with_columns(rest.fill_null(""), game=(kind == "id").cum_sum())
        .with_row_index("order")
    )
    refuse(records, kind.is_null(), "is not a record that event files have")
    opening = records.filter(pl.when(kind != "com").then("file").is_first_distinct(), kind != "com")
    refuse(opening, kind != "id", "comes before any game's id record")
    return records.slice(records["game"].search_sorted(1))


def fields(column: str, *names: str) -> pl.Expr:
    """A struct named `fields` of the comma-separated parts; the last takes all that is left."""
    return pl.col(column).str.splitn(",", len(names)).struct.rename_fields(names).alias("fields")


def of_kind(records: pl.DataFrame, kinds: list[str], *names: str) -> pl.DataFrame:
    chosen = records.filter(pl.col("kind").is_in(kinds))
    return chosen.with_columns(fields("rest", *names)).unnest("fields")


def refuse(records: pl.DataFrame, wrong: pl.Expr, reason: str) -> None:
    """Raise for the first record that is wrong, or that cannot be judged for lack of a field."""
    found = records.select("file", "line", "text", wrong=wrong.fill_null(True)).filter("wrong")
    for file, line, text, _ in found.head(1).rows():
        raise LongballError(f"{file}, line {line}: {text[:80]!r} {reason}.")


@lru_cache(maxsize=2**15)
def stand_in_id(retrosheet_id: str) -> int:
    """A fixed negative id, distinct for each player, for use until MLB's is known."""
    number = 0
    for letter in retrosheet_id[:5]:
        number = number * 27 + string.ascii_lowercase.find(letter) + 1
    return -1 - (number * 149 + int(retrosheet_id[5:]) % 149)


def player_ids(records: pl.DataFrame, column: str = "player") -> pl.DataFrame:
    """Add `player_id`, the stand-in for the Retrosheet id in this column."""
    codes = records[column].unique()
    ids = {
        code: stand_in_id(code) for code in codes.filter(codes.str.contains(PLAYER_ID)).to_list()
    }
    records = records.with_columns(
        player_id=pl.col(column).replace_strict(ids, default=None, return_dtype=pl.Int32)
    )
    refuse(records, pl.col("player_id").is_null(), "has no valid player id")
    return records
