"""Read the Chadwick Baseball Bureau's register, which ties the sources' player ids together."""

from typing import Final

import polars as pl

from longball.history import schema
from longball.history.cells import Cells
from longball.history.players import REGISTER
from longball.history.sheets import Headings, Sheet
from longball.history.tables import Draft

_TEXTS: Final = ("key_retro", "key_bbref", "name_first", "name_last", "name_suffix")
_BIRTH: Final = {"birth_year": (1700, 2200), "birth_month": (1, 12), "birth_day": (1, 31)}


def is_register(headings: Headings) -> bool:
    return "key_mlbam" in headings and "key_retro" in headings


def read_register(sheet: Sheet) -> pl.DataFrame:
    """The people who have an MLB or a Retrosheet id."""
    cells = Cells(sheet, ["key_mlbam", *_TEXTS, *_BIRTH])
    people = pl.DataFrame(
        {heading: cells.text(heading) for heading in _TEXTS}
        | {heading: cells.integer(heading, *span) for heading, span in _BIRTH.items()}
        | {"player_id": cells.integer("key_mlbam", low=-1)}
    )
    name = pl.concat_str(pl.col("^name_.*$"), separator=" ", ignore_nulls=True)
    people = people.select(
        player_id=pl.when(pl.col("player_id") > 0).then("player_id"),  # some copies write -1
        retrosheet_id="key_retro",
        bbref_id="key_bbref",
        name=pl.when(name != "", ~name.str.contains("\ufffd")).then(name),
        birth_date=pl.concat_str(*_BIRTH, separator="-").str.to_date("%Y-%m-%d", strict=False),
    )
    known = pl.any_horizontal(pl.col("player_id", "retrosheet_id").is_not_null())
    return schema.conform(people.filter(known), schema.PLAYERS)


def save(draft: Draft, people: pl.DataFrame) -> None:
    """Add people, in place of any who share an id with them."""
    both = pl.concat([draft.read(REGISTER, schema.PLAYERS), people])
    for key in ("player_id", "retrosheet_id"):
        both = both.filter(pl.col(key).is_null() | pl.col(key).is_last_distinct())
    draft.write(REGISTER, both.sort("player_id", "retrosheet_id"))
