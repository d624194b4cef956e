"""Read the Chadwick Baseball Bureau's register, which ties the sources' player ids together."""

from typing import Final

import polars as pl

from longball.history import schema
from longball.history.cells import Cells
from longball.history.overlay import filled, replaced
from longball.history.players import REGISTER
from longball.history.sheets import Headings, Sheet
from longball.history.tables import Draft

_TEXTS: Final = (
    "key_retro",
    "key_bbref",
    "key_fangraphs",
    "name_first",
    "name_last",
    "name_suffix",
)
_BIRTH: Final = ("birth_year", "birth_month", "birth_day")


def is_register(headings: Headings) -> bool:
    return "key_mlbam" in headings and "key_retro" in headings


def read_register(sheet: Sheet) -> pl.DataFrame:
    """The people who have an MLB or a Retrosheet id.

    Among half a million people, some have a birth day of 0 or the like. That costs only the cell.
    """
    cells = Cells(sheet, ["key_mlbam", *_TEXTS, *_BIRTH])
    people = pl.DataFrame(
        {heading: cells.text(heading) for heading in ("key_mlbam", *_TEXTS, *_BIRTH)}
    ).with_columns(*map(_whole_number, _BIRTH), player_id=_whole_number("key_mlbam"))
    misfits = ~people["key_retro"].str.contains("^[A-Za-z]")
    if 2 * misfits.sum() > misfits.count():
        cells.refuse("key_retro", misfits, "is not a Retrosheet id like ruthb101")
    born = pl.concat_str(*_BIRTH, separator="-").str.to_date("%Y-%m-%d", strict=False)
    name = pl.concat_str(pl.col("^name_.*$"), separator=" ", ignore_nulls=True)
    people = people.select(
        player_id=pl.when(pl.col("player_id") > 0).then("player_id"),  # some copies write -1
        retrosheet_id="key_retro",
        bbref_id="key_bbref",
        fangraphs_id=_whole_number("key_fangraphs").replace(-1, None),
        name=pl.when(name != "", "name_last" in sheet.headings, ~name.str.contains("\ufffd")).then(
            name
        ),
        birth_date=pl.when(pl.col("birth_year").is_between(1700, 2200)).then(born),
    )
    known = pl.any_horizontal(pl.col("player_id", "retrosheet_id").is_not_null())
    return schema.conform(people.filter(known), schema.PLAYERS)


def _whole_number(heading: str) -> pl.Expr:
    """Null if the cell is none. A spreadsheet may group its digits, and pandas adds `.0`."""
    digits = pl.col(heading).str.replace(r"[.,]0{1,2}$", "").str.replace_all(r"[,.'\u2019\s]", "")
    return digits.cast(pl.Int32, strict=False)


def save(draft: Draft, people: pl.DataFrame) -> str | None:
    """Add people, in place of any who share an id with them, and say what that replaced.

    A thinner copy, such as pybaseball's without birth dates, blanks nothing.
    """
    old, keys = draft.read(REGISTER, schema.PLAYERS), ("player_id", "retrosheet_id")
    for key in keys:
        people = filled(people, old, [key])
    # Other copies leave off "Jr.", or the first name, or the capitals.
    known = pl.lit(people.join(old, "player_id", "left", maintain_order="left")["name_right"])
    fuller = known.str.to_lowercase().str.contains(pl.col("name").str.to_lowercase(), literal=True)
    people = people.with_columns(name=pl.when(fuller).then(known).otherwise("name"))
    both = pl.concat([old, people])
    for key in keys:
        both = both.filter(pl.col(key).is_null() | pl.col(key).is_last_distinct())
    draft.write(REGISTER, both.sort(keys))
    return replaced(old, people, ["player_id"], "player")
