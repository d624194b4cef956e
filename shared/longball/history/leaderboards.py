"""Read Savant's season leaderboards of exit velocity and barrels, and of sprint speed."""

import re
from pathlib import Path
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history import players, schema
from longball.history.cells import Cells
from longball.history.sheets import Headings, Sheet
from longball.history.tables import Draft

_TELLING_HEADINGS: Final = {"barrels": "avg_hit_speed", "sprint_speed": "sprint_speed"}
_NAME: Final = "last_name_first_name"


def leaderboard_name(headings: Headings) -> str | None:
    found = (name for name, heading in _TELLING_HEADINGS.items() if heading in headings)
    return next(found, None) if "player_id" in headings else None


def save(draft: Draft, sheet: Sheet, name: str) -> None:
    """Add the sheet's rows, in place of any for the same player and season."""
    columns = schema.LEADERBOARDS[name]
    figures = columns.names()[2:]
    cells = Cells(sheet, ["player_id", "year", _NAME, *figures])
    cells.need("player_id")
    table = pl.DataFrame(
        {"player_id": cells.integer("player_id"), "name": cells.text(_NAME)}
        | {
            figure: cells.integer(figure, 0, 10_000)
            if columns[figure].is_integer()
            else cells.number(figure, -90, 700)
            for figure in figures
        }
    ).with_columns(players.given_name_first(pl.col("name")), season=_seasons(sheet, cells))
    key = ["season", "player_id"]
    both = pl.concat([draft.read(name, columns), schema.conform(table, columns)])
    draft.write(name, both.unique(key, keep="last").sort(key))
    players.save_mentions(draft, table)


def _seasons(sheet: Sheet, cells: Cells) -> pl.Series | int:
    if "year" in sheet.headings:
        cells.need("year")
        return cells.integer("year", 2015, 2200)
    years = re.findall(r"(?<!\d)20\d\d(?!\d)", Path(sheet.label).name)
    if len(years) != 1:
        raise LongballError(
            f"{sheet.label} does not say which season it covers. "
            "Add a year column, or put the year in the file's name."
        )
    return int(years[0])
