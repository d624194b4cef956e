"""Read Baseball Savant's search exports, and tables with the same or equivalent column names."""

from dataclasses import replace
from typing import Final

import polars as pl

from longball.arguments import PathLike, as_path
from longball.errors import LongballError
from longball.history import game_types, look_alikes, schema
from longball.history.aliases import ALIASES
from longball.history.cells import TOLERATED_SHARE, Cells, as_text
from longball.history.sheets import (
    HOW_TO_SAVE,
    Headings,
    Sheet,
    found_aliases,
    frame_sheet,
    open_sheet,
)
from longball.history.spelled_dates import DateOrder, checked_order
from longball.history.spray import with_spray
from longball.history.statcast_columns import AT_BATS as AT_BATS
from longball.history.statcast_columns import HEADINGS, INTEGERS, MEASURES, TEXTS, WORDS
from longball.vocabulary import IN_PLAY, OUTCOME_OF_MLB_EVENT

_TELLING: Final = {"events", "game_pk", "launch_speed", "launch_angle", "batter", "hc_x"}
# A wrong cell in any other column costs only that cell, unless the caller needs the column.
_ALWAYS_NEEDED: Final = ("events", "launch_speed", "launch_angle", "hc_x", "hc_y")
_NOT_PLATE_APPEARANCES: Final = (
    "(?i)steal|stolen|pickoff|cs.double|wild|passed|balk|other|runner|error|indiff|truncated"
    "|advisory|eject|injury|substitution|switch|visit|timeout|^run$"
)
_AT_BAT: Final = ["game_pk", "at_bat_number"]


def is_statcast(headings: Headings) -> bool:
    """Ids alone could head any table about games, so a result or a measurement must be there."""
    telling = _TELLING & {*headings, *found_aliases(headings, ALIASES)}
    totals = look_alikes.is_player_totals(headings)
    return len(telling) >= 2 and bool(telling - {"game_pk", "batter"}) and not totals


def open_statcast(source: PathLike | pl.DataFrame, date_order: DateOrder | None = None) -> Sheet:
    """The table under Savant's names, or an error that says what it is instead."""
    if isinstance(source, pl.DataFrame):
        sheet = frame_sheet("The table", source.lazy())
    elif found := open_sheet(as_path(source), lambda h: is_statcast(h) or look_alikes.is_known(h)):
        sheet = found
    else:
        raise LongballError(
            f"{source} is not a Statcast table: no row has headings such as events and "
            f"launch_speed. {HOW_TO_SAVE}"
        )
    if not is_statcast(sheet.headings):
        look_alikes.refuse(sheet)
    return replace(sheet, date_order=checked_order(date_order)).aliased(ALIASES)


def read_statcast(
    path: PathLike, required: Headings = (), *, date_order: DateOrder | None = None
) -> pl.DataFrame:
    """One row per plate appearance, with the columns of `AT_BATS`; absent ones are null.

    `required` names the Savant columns that the caller cannot do without. In a file with no
    `events` column, every ball in play counts, with a null outcome.
    """
    sheet = open_statcast(path, date_order)
    at_bats = plate_appearances(sheet, required)
    sheet.warn()
    return at_bats


def plate_appearances(sheet: Sheet, required: Headings = ()) -> pl.DataFrame:
    sheet.require(required)
    at_bats = read_at_bats(sheet, needed=required)
    return at_bats.drop_nulls("outcome") if "events" in sheet.headings else at_bats


def read_at_bats(sheet: Sheet, filled: Headings = (), needed: Headings = ()) -> pl.DataFrame:
    """Each at-bat's last pitch. One that ended on the bases has a null outcome.

    No cell may be wrong in the `needed` columns, nor wrong or empty in the `filled` ones.
    """
    sheet.require(filled)
    optional = set(HEADINGS) - {*_ALWAYS_NEEDED, *filled, *needed}
    cells = Cells(sheet, HEADINGS, _pitches_to_keep(sheet.headings), optional)
    for heading in filled:
        cells.need(heading)
    pitches = pl.DataFrame(
        {name: cells.integer(heading, *span) for heading, (name, *span) in INTEGERS.items()}
        | {name: cells.number(heading, *span) for heading, (name, *span) in MEASURES.items()}
        | {name: cells.word(heading, words) for heading, (name, words) in WORDS.items()}
        | {name: cells.text(heading) for heading, name in TEXTS.items()}
        | {"outcome": _outcomes(cells), "date": cells.day("game_date"), "row": cells.row_numbers()}
        | game_types.read_teams(sheet, cells).to_dict()
    ).with_columns(pl.coalesce("at_bat_number", pl.col("at_bat_index") + 1))
    _check_years(sheet, cells, pitches)
    at_bats = with_spray(sheet, _in_play_only(_last_pitches(sheet, pitches), sheet.headings))
    at_bats = game_types.with_game_types(sheet, at_bats).with_columns(
        game_id=pl.col("game_pk").cast(pl.String),
        season=pl.coalesce(pl.col("date").dt.year(), "season"),
    )
    return schema.conform(at_bats, AT_BATS)


def _outcomes(cells: Cells) -> pl.Series:
    """MLB coins a rare new event now and then, but many unknown ones mean another vocabulary."""
    outcomes = cells.word("events", OUTCOME_OF_MLB_EVENT, excused=True)
    events = cells.text("events")
    on_the_bases = events.str.contains(_NOT_PLATE_APPEARANCES)
    if (outcomes.is_null() & ~on_the_bases).sum() > events.count() * TOLERATED_SHARE:
        return cells.word("events", OUTCOME_OF_MLB_EVENT, excused=on_the_bases)
    return outcomes


def _check_years(sheet: Sheet, cells: Cells, pitches: pl.DataFrame) -> None:
    years = pitches["date"].dt.year()
    for year in years.filter(wrong := years != pitches["season"]).head(1):
        # A date that spells out its year is surer than game_year. A count of days is not.
        unsure = wrong & ~cells.text("game_date").str.contains(r"(^|\D)\d{4}(\D|$)")
        cells.refuse("game_date", unsure, f"reads as a day of {year}, which game_year contradicts")
        sheet.note(f"game_year contradicts a game_date in {year}. The dates are taken as written.")
    sheet.check_named_year(years)


def _pitches_to_keep(headings: Headings) -> pl.Expr | bool:
    if "events" not in headings:
        if "type" in headings:
            return as_text("type").str.to_uppercase() == "X"
        return "description" not in headings or as_text("description").str.contains("(?i)in.*play")
    if "pitch_number" not in headings:
        return True
    # The first pitch shows that an at-bat took place, even if no later one has a result.
    first = pl.col("pitch_number").cast(pl.String).str.contains(r"^\s*1\b")
    return as_text("events").is_not_null() | first


def _last_pitches(sheet: Sheet, pitches: pl.DataFrame) -> pl.DataFrame:
    unnumbered = pl.any_horizontal(pl.col(_AT_BAT).is_null())
    loose, pitches = pitches.filter(unnumbered), pitches.filter(~unnumbered)
    ended = pl.col("outcome").is_not_null()
    last = pitches.sort(ended, "pitch_number", maintain_order=True).unique(_AT_BAT, keep="last")
    if pitches["outcome"].count() > last["outcome"].count():
        endings = pitches.filter(ended).select(*_AT_BAT, "batter_id", "outcome").unique()
        clashes = endings.filter(pl.len().over(_AT_BAT) > 1).sort(_AT_BAT)
        # A scorer changes the odd result between two downloads.
        if len(clashes) > max(2, 0.01 * len(last)) or len(clashes) == len(endings):
            game_pk, number, *_ = clashes.row(0)
            raise LongballError(
                f"{sheet.label}: different plate appearances share at_bat_number {number} of "
                f"game_pk {game_pk}."
            )
    return pl.concat([last.sort("date", *_AT_BAT), loose])


def _in_play_only(at_bats: pl.DataFrame, headings: Headings) -> pl.DataFrame:
    """A foul tip that ends a strikeout is measured too, but it is not a ball in play."""
    contact = pl.col(*schema.CONTACT, "hc_x", "hc_y")
    in_play = pl.col("outcome").is_in(IN_PLAY) | ("events" not in headings)
    return at_bats.with_columns(pl.when(in_play).then(contact))
