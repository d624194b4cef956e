"""Read Savant's season leaderboards of exit velocity and barrels, and of sprint speed."""

import re
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history import look_alikes, players, schema
from longball.history.cells import Cells
from longball.history.overlay import counted, overlay, replaced
from longball.history.sheets import Headings, NoUseError, Sheet
from longball.history.tables import Draft

_KEY: Final = ["season", "player_id"]
_NAMES: Final = ("last_name_first_name", "last_name", "first_name")
_RANGES: Final = {"sprint_speed": (10, 35), "hp_to_1b": (3, 10), "avg_hit_speed": (10, 125)}
# The figures that make a board what it is. Of two lines, the first says which covers more.
_NEEDED: Final = {
    "barrels": ("attempts", "barrels", "avg_hit_speed"),
    "sprint_speed": ("competitive_runs", "sprint_speed"),
}


def is_barrels(headings: Headings) -> bool:
    return {"player_id", *_NEEDED["barrels"]} <= {*headings}


def is_sprint_speed(headings: Headings) -> bool:
    return {"player_id", "sprint_speed"} <= {*headings} and not look_alikes.is_percentiles(headings)


def save_barrels(draft: Draft, sheet: Sheet) -> None:
    """The pitchers' board has the hitters' headings, and is kept apart from theirs."""
    board = _read(draft, sheet, "barrels")
    if (board["barrels"] > board["attempts"]).any():
        raise LongballError(f"{sheet.label} gives a player more barrels than attempts.")
    if not _is_pitchers(draft, sheet, board):
        _save(draft, sheet, board, "barrels")
        return
    sheet.note("this is the pitchers' leaderboard. It is kept apart, and the models do not use it.")
    _save(draft, sheet, board, "barrels_allowed")
    hitters, line = draft.read("barrels", board.schema), [*_KEY, *_NEEDED["barrels"]]
    if len(kept := hitters.join(board, line, "anti", maintain_order="left")) < len(hitters):
        draft.write("barrels", kept)
        sheet.note(
            f"took {counted(len(hitters) - len(kept), 'line')} of it off the hitters' board."
        )


def save_sprint_speed(draft: Draft, sheet: Sheet) -> None:
    _save(draft, sheet, _read(draft, sheet, "sprint_speed"), "sprint_speed")


def _read(draft: Draft, sheet: Sheet, name: str) -> pl.DataFrame:
    columns = schema.LEADERBOARDS[name]
    figures = columns.names()[2:]
    sheet = sheet.aliased({"year": ("season", "game_year")})
    optional = set(figures) - set(_NEEDED[name])
    cells = Cells(sheet, ["player_id", "year", *_NAMES, *figures], optional=optional)
    cells.need("player_id")
    joined, last, first = map(cells.text, _NAMES)
    table = pl.DataFrame(
        {"player_id": cells.integer("player_id"), "name": joined.fill_null(last + ", " + first)}
        | {
            figure: cells.integer(figure, 0, 10_000)
            if columns[figure].is_integer()
            else cells.number(figure, *_RANGES.get(figure, (-90, 700)))
            for figure in figures
        }
    ).with_columns(players.given_name_first(pl.col("name")), season=_seasons(sheet, cells))
    board = schema.conform(table, columns).unique(maintain_order=True)
    if not board[_NEEDED[name][-1]].count():
        raise NoUseError(f"{sheet.label} is a leaderboard with no {_NEEDED[name][-1]} in it.")
    for season, player_id in board.select(_KEY).filter(pl.struct(_KEY).is_duplicated()).rows():
        raise LongballError(
            f"{sheet.label} has several lines for player {player_id} in {season}. "
            "Download the leaderboard of whole seasons, without splits."
        )
    players.save_mentions(draft, table)
    return board


def _save(draft: Draft, sheet: Sheet, board: pl.DataFrame, name: str) -> None:
    """A line that covers less of a season than the stored one is an earlier download of it."""
    old, size = draft.read(name, board.schema), _NEEDED[name.removesuffix("_allowed")][0]
    earlier = board.join(old, _KEY).filter(pl.col(size) < pl.col(f"{size}_right"))
    both = overlay(board.join(earlier, _KEY, "anti"), old, _KEY).sort(_KEY)
    draft.write(name, both)
    if len(earlier):
        sheet.note(f"kept {counted(len(earlier), 'stored line')} with more {size} than it has.")
    if changes := replaced(old, both, _KEY, "leaderboard line"):
        sheet.note(f"replaced {changes}.")


def _is_pitchers(draft: Draft, sheet: Sheet, board: pl.DataFrame) -> bool:
    words = {True: "pitcher|pitching", False: "batter|batting|hitter|hitting"}
    named = [whose for whose, word in words.items() if re.search(word, sheet.file_name)]
    shown = _by_figures(board)
    shown = _by_players(draft, board) if shown is None else shown
    if shown is None and len(named) != 1:
        raise LongballError(
            f"{sheet.label} could be the hitters' leaderboard or the pitchers'. Import the "
            'season\'s games first, or put "hitters" or "pitchers" in the file\'s name.'
        )
    if shown is not None and named == [not shown]:
        sheet.note(f"despite its name, it has {'pitchers' if shown else 'hitters'} in it.")
    return named[0] if shown is None else shown


def _by_figures(board: pl.DataFrame) -> bool | None:
    """EV50 is the mean of a hitter's harder half, but of a pitcher's softer half."""
    gaps = (board["ev50"] - board["avg_hit_speed"]).drop_nulls()
    softer, harder = (gaps < -1).sum(), (gaps > 1).sum()
    if max(softer, harder) > 9 * min(softer, harder):
        return softer > harder
    # Hitters differ more than pitchers do: by 2.2 mph against 1.4, as a standard deviation.
    speeds = board.filter(pl.col("attempts") >= 200).select("avg_hit_speed")
    spread_mph = speeds.std().item() if len(speeds) >= 60 else None
    return None if spread_mph is None or 1.6 < spread_mph < 1.95 else bool(spread_mph < 1.7)


def _by_players(draft: Draft, board: pl.DataFrame) -> bool | None:
    roles = pl.Schema({name: pl.Int32() for name in ("batter_id", "pitcher_id")})
    kinds = ("plate_appearances", "statcast.at_bats")
    names = [f"{season}.{kind}" for season in board["season"].unique() for kind in kinds]
    theirs = pl.all().is_in(board["player_id"].implode()).sum()
    batted, pitched = draft.scan(names, roles).select(theirs).collect().row(0)
    return bool(pitched > batted) if max(batted, pitched) > 4 * min(batted, pitched) else None


def _seasons(sheet: Sheet, cells: Cells) -> pl.Series | int:
    if "year" in sheet.headings:
        cells.need("year")
        sheet.check_named_year(years := cells.integer("year", 2015, 2200))
        return years
    # A date in the winter is the day of the download, and does not say which season came.
    in_winter = re.search(r"20\d\d[-_.](0[1-3])[-_.]\d\d", sheet.file_name)
    if in_winter or len(sheet.named_years) != 1:
        raise LongballError(
            f"{sheet.label} does not say which season it covers. "
            "Add a year column, or put that year alone in the file's name."
        )
    return sheet.named_years[0]
