"""Read a projections table as FanGraphs exports it, for hitters or for pitchers."""

import re
from contextlib import suppress
from datetime import date
from typing import Final

import polars as pl

from longball.errors import LongballError
from longball.history import players, schema
from longball.history.cells import Cells
from longball.history.overlay import counted, overlay, replaced
from longball.history.sheets import Headings, NoUseError, Sheet, found_aliases
from longball.history.tables import Draft

_ALIASES: Final = {
    "mlbamid": ("xmlbamid", "mlbam_id", "key_mlbam"),
    "playerid": ("playerids", "idfg", "key_fangraphs"),
    "name": ("playername",),
    "so": ("k",),
}
_COUNTS: Final = ("pa", "tbf", "ip", "h", "hr", "so", "bb")
# FanGraphs' tables of what players really did share all other headings with its projections.
_FORECAST_HEADINGS: Final = {"adp", "intersd", "intrasd", "fpts", "spts", "p50", "tt50"}
_SYSTEMS: Final = r"proj|steamer|zips|(?<![a-z])atc|the.?bat|oopsy|depth.?chart|marcel"
_OUTS_MADE_PER_INNING: Final = 2.9  # by batters who neither hit nor walk, net of outs on the bases
_KEY: Final = ["player_id", "role", "counts_from"]


def is_projections(headings: Headings) -> bool:
    """Or FanGraphs' table of a season's statistics, which only its name or figures tell apart."""
    present = {*headings, *found_aliases(headings, _ALIASES)}
    identified = bool(present & {"mlbamid", "playerid"}) and "yearid" not in present  # Lahman's
    return identified and "hr" in present and bool(present & {"pa", "tbf", "ip"})


def save(draft: Draft, sheet: Sheet, as_of: date | None, today: date) -> None:
    """They count from `as_of`, or else from a date in the file's name, or else from today."""
    stated = as_of or _named_date(sheet)
    new = _read(draft, sheet.aliased(_ALIASES), vouched_for=as_of is not None)
    new = schema.conform(new.with_columns(counts_from=stated or today), schema.PROJECTIONS)
    old = draft.read("projections", schema.PROJECTIONS)
    figures = ["player_id", "role", "plate_appearances", "home_runs"]
    if stated:  # the same figures under another date were misdated
        elsewhere = old.filter(pl.col("counts_from") != stated).join(new, figures, "semi")
        kept = old.join(elsewhere, _KEY, "anti") if len(elsewhere) == len(new) else old
    else:  # the same figures again are no news
        known = old.filter(pl.col("counts_from") <= today).join(new, figures, "semi")
        if known.select(figures).n_unique() == len(new):
            return
        kept = old
    both = overlay(new, kept, _KEY).sort("counts_from", "role", "player_id")
    draft.write("projections", both)
    sheet.note(f"projections for {counted(len(new), new['role'][0])} count from {stated or today}.")
    if changes := replaced(old, both, _KEY, "projection"):
        sheet.note(f"replaced {changes}.")


def _read(draft: Draft, sheet: Sheet, vouched_for: bool) -> pl.DataFrame:
    cells = Cells(sheet, ["mlbamid", "playerid", "name", *_COUNTS], optional=("h", "so", "bb"))
    table = pl.DataFrame(
        {name: cells.number(name, 0, 1500) for name in _COUNTS}
        | {"player_id": cells.integer("mlbamid", low=0), "name": cells.text("name")}
        | {"fangraphs_id": cells.text("playerid")}
    )
    fractional = (table["hr"] != table["hr"].floor()).any()
    named = re.search(_SYSTEMS, sheet.file_name) or _FORECAST_HEADINGS & {*sheet.headings}
    if not (vouched_for or fractional or named):
        raise NoUseError(
            f"{sheet.label} seems to be FanGraphs' statistics of past games. Export from its "
            "Projections page, or give `--as-of DATE` if these are projections."
        )
    pitchers = "pa" not in sheet.headings
    if not pitchers and (table["tbf"].count() or table["ip"].count()):
        raise LongballError(f"{sheet.label} mixes hitters and pitchers. Export them separately.")
    faced = pl.coalesce("tbf", _OUTS_MADE_PER_INNING * pl.col("ip") + pl.col("h") + pl.col("bb"))
    table = table.with_columns(
        plate_appearances=faced if pitchers else "pa",
        role=pl.lit("pitcher" if pitchers else "batter"),
    ).rename({"hr": "home_runs", "so": "strikeouts", "bb": "walks"})
    size = table["plate_appearances"]
    impossible = (size >= 50) & (5 * table["home_runs"] > size) | (table["home_runs"] > size)
    cells.refuse("hr", impossible, "is too many for his plate appearances")
    if blank := int((size.is_null() | table["home_runs"].is_null()).sum()):
        sheet.note(f"left out {counted(blank, 'row')} without home runs or playing time.")
    summing = pl.col("name").str.contains(r"(?i)^(grand )?(total|sum|average)s?\b").fill_null(False)
    table = table.filter(size > 0, ~summing).drop_nulls("home_runs")
    if table.is_empty():
        raise NoUseError(f"{sheet.label} gives nobody HR with PA, TBF, or all of IP, H and BB.")
    return _identified(draft, sheet, table)


def _identified(draft: Draft, sheet: Sheet, table: pl.DataFrame) -> pl.DataFrame:
    """Older exports have only FanGraphs' own ids, which the register ties to MLB's."""
    register = draft.read(players.REGISTER, schema.PLAYERS).select("fangraphs_id", "player_id")
    known = register.drop_nulls().unique("fangraphs_id")
    table = table.join(known, "fangraphs_id", "left", maintain_order="left").with_columns(
        player_id=pl.coalesce(pl.col("player_id").replace(0, None), "player_id_right")
    )
    remedy = "Export it with MLBAMID, or import a register that has key_fangraphs."
    if not table["player_id"].count():
        raise NoUseError(f"{sheet.label} has no player whose MLB id is known. {remedy}")
    if unknown := table["player_id"].null_count():
        sheet.note(f"left out {counted(unknown, 'player')} without an MLB id. {remedy}")
    # A player who is expected to change teams or roles can have a line for each.
    table = table.drop_nulls("player_id").sort("plate_appearances", "home_runs")
    players.save_mentions(draft, table.select("player_id", "name"))
    return table.unique("player_id", keep="last")


def _named_date(sheet: Sheet) -> date | None:
    if found := re.search(r"(?<!\d)(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?!\d)", sheet.file_name):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None
