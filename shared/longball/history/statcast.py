"""Read Baseball Savant's search exports, and tables with the same column names."""

from pathlib import Path
from typing import Final, get_args

import polars as pl

from longball.errors import LongballError
from longball.history import schema
from longball.history.cells import TOLERATED_SHARE, Cells, as_text
from longball.history.sheets import Headings, Sheet, frame_sheet, open_sheet
from longball.teams import TEAM_ID_OF_ABBREVIATION
from longball.vocabulary import IN_PLAY, OUTCOME_OF_MLB_EVENT, Trajectory

AT_BATS: Final = pl.Schema(
    {
        "row": pl.Int32(),  # in the file
        "game_pk": pl.Int32(),
        "game_type": pl.Enum(["regular", "postseason", "exhibition"]),
        "away_team_id": pl.Int32(),
        "home_team_id": pl.Int32(),
        "away_score": pl.Int16(),  # after the at-bat
        "home_score": pl.Int16(),
        "player_name": pl.String(),  # the batter's or the pitcher's, as the search was set
        **schema.PLATE_APPEARANCES,
    }
)

_IDS: Final = {
    "game_pk": "game_pk",
    "batter": "batter_id",
    "pitcher": "pitcher_id",
}
_COUNTS: Final = {
    "at_bat_number": ("at_bat_number", 1, 500),
    "pitch_number": ("pitch_number", 0, 100),
    "inning": ("inning", 1, 50),
    "balls": ("balls", 0, 5),
    "strikes": ("strikes", 0, 4),
    "post_away_score": ("away_score", 0, 100),
    "post_home_score": ("home_score", 0, 100),
    "game_year": ("season", 1871, 2200),
}
_MEASURES: Final = {
    "launch_speed": ("launch_speed_mph", 0, 130),
    "launch_angle": ("launch_angle_deg", -90, 90),
    "spray_angle": ("spray_angle_deg", -180, 180),
    "hit_distance_sc": ("distance_ft", 0, 700),
    "hc_x": ("hc_x", -100, 400),
    "hc_y": ("hc_y", -100, 400),
    "plate_x": ("plate_x_ft", -50, 50),
    "plate_z": ("plate_z_ft", -50, 50),
    "estimated_woba_using_speedangle": ("statcast_xwoba", 0, 3),
}
_HANDS: Final = {"L": "L", "R": "R"}
_WORDS: Final = {
    "stand": ("bats", _HANDS),
    "p_throws": ("throws", _HANDS),
    "inning_topbot": ("side", {"Top": "away", "Bot": "home", "Bottom": "home"}),
    "bb_type": ("trajectory", {name: name for name in get_args(Trajectory)}),
    "game_type": (
        "game_type",
        {"R": "regular"}
        | dict.fromkeys("FDLWP", "postseason")
        | dict.fromkeys("SEAI", "exhibition"),
    ),
}
_TEXTS: Final = {
    "if_fielding_alignment": "infield_alignment",
    "of_fielding_alignment": "outfield_alignment",
    "player_name": "player_name",
}
_TEAMS: Final = {"away_team": "away_team_id", "home_team": "home_team_id"}
_NOT_PLATE_APPEARANCES: Final = (
    "(?i)steal|stolen|pickoff|cs.double|wild|passed|balk|other|runner|error|indiff|truncated"
    "|advisory|eject|injury|substitution|switch|visit|timeout|^run$"
)
HEADINGS: Final = ("events", "game_date", *_IDS, *_COUNTS, *_MEASURES, *_WORDS, *_TEXTS, *_TEAMS)


def is_statcast(headings: Headings) -> bool:
    return len({"events", "game_pk", "launch_speed", "launch_angle", "batter"} & {*headings}) >= 2


def read_statcast(path: Path | str, required: Headings = ()) -> pl.DataFrame:
    """One row per plate appearance, with the columns of `AT_BATS`; absent ones are null.

    `required` names the Savant columns that the caller cannot do without. In a file with no
    `events` column, every ball in play counts, with a null outcome.
    """
    sheet = open_sheet(Path(path), is_statcast)
    if sheet is None:
        raise LongballError(
            f"{path} is not a Statcast table: no row has headings such as events and "
            "launch_speed. Save it as UTF-8 CSV or as Parquet."
        )
    return _plate_appearances(sheet, required)


def from_savant_frame(frame: pl.DataFrame, required: Headings = ()) -> pl.DataFrame:
    """As `read_statcast`, for a frame with Savant's column names."""
    return _plate_appearances(frame_sheet("The table", frame.lazy()), required)


def _plate_appearances(sheet: Sheet, required: Headings) -> pl.DataFrame:
    sheet.require(required)
    at_bats = read_at_bats(sheet)
    return at_bats.drop_nulls("outcome") if "events" in sheet.headings else at_bats


def read_at_bats(sheet: Sheet, filled: Headings = ()) -> pl.DataFrame:
    """Each at-bat's last pitch. One that ended on the bases has a null outcome.

    The `filled` columns must exist and have no empty cell.
    """
    sheet.require(filled)
    cells = Cells(sheet, HEADINGS, _pitches_to_keep(sheet.headings))
    for heading in filled:
        cells.need(heading)
    pitches = pl.DataFrame(
        {name: cells.integer(heading) for heading, name in _IDS.items()}
        | {name: cells.integer(heading, *span) for heading, (name, *span) in _COUNTS.items()}
        | {name: cells.number(heading, *span) for heading, (name, *span) in _MEASURES.items()}
        | {name: cells.word(heading, words) for heading, (name, words) in _WORDS.items()}
        | {name: cells.text(heading) for heading, name in _TEXTS.items()}
        | {"outcome": _outcomes(cells), "date": cells.day("game_date"), "row": cells.row_numbers()}
    )
    exhibition = pitches["game_type"].eq_missing("exhibition")
    pitches = pitches.with_columns(
        cells.word(heading, TEAM_ID_OF_ABBREVIATION, exhibition | (heading not in filled)).alias(
            name
        )
        for heading, name in _TEAMS.items()
    )
    return schema.conform(_derived(_last_pitches(pitches), "events" in sheet.headings), AT_BATS)


def _outcomes(cells: Cells) -> pl.Series:
    """MLB coins a rare new event now and then, but many unknown ones mean another vocabulary."""
    outcomes = cells.word("events", OUTCOME_OF_MLB_EVENT, excused=True)
    events = cells.text("events")
    on_the_bases = events.str.contains(_NOT_PLATE_APPEARANCES)
    if (outcomes.is_null() & ~on_the_bases).sum() > events.count() * TOLERATED_SHARE:
        return cells.word("events", OUTCOME_OF_MLB_EVENT, excused=on_the_bases)
    return outcomes


def _pitches_to_keep(headings: Headings) -> pl.Expr | bool:
    if "events" not in headings:
        return "type" not in headings or as_text("type").str.to_uppercase() == "X"
    if "pitch_number" not in headings:
        return True
    # The first pitch shows that an at-bat took place, even if no later one has a result.
    first = pl.col("pitch_number").cast(pl.String).str.contains(r"^\s*1\b")
    return as_text("events").is_not_null() | first


def _last_pitches(pitches: pl.DataFrame) -> pl.DataFrame:
    at_bat = ["game_pk", "at_bat_number"]
    if any(pitches[name].has_nulls() for name in at_bat):
        return pitches
    return (
        pitches.sort(pl.col("outcome").is_not_null(), "pitch_number", maintain_order=True)
        .unique(at_bat, keep="last")
        .sort("date", *at_bat)
    )


def _derived(at_bats: pl.DataFrame, has_outcomes: bool) -> pl.DataFrame:
    # Savant marks where the ball was fielded on a picture with home plate at (125, 200).
    marked_deg = pl.arctan2(pl.col("hc_x") - 125, 200 - pl.col("hc_y")).degrees()
    contact = pl.col(
        "launch_speed_mph", "launch_angle_deg", "spray_angle_deg", "distance_ft", "trajectory"
    )
    return at_bats.with_columns(
        game_id=pl.col("game_pk").cast(pl.String),
        season=pl.coalesce(pl.col("date").dt.year(), "season"),
        spray_angle_deg=pl.coalesce("spray_angle_deg", marked_deg),
    ).with_columns(
        # A foul tip that ends a strikeout is measured too, but it is not a ball in play.
        pl.when(pl.col("outcome").is_in(IN_PLAY) | (not has_outcomes)).then(contact)
    )
