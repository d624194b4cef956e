"""Savant's columns: our name for each, and the values that it can hold."""

from typing import Final, get_args

import polars as pl

from longball.history import schema
from longball.vocabulary import Trajectory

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
        "spray_is_marked": pl.Boolean(),  # worked out from `hc_x` and `hc_y`
        "major_league": pl.Boolean(),  # if not, the teams' ids are null
    }
)

_ID: Final = (1, 2**31 - 1)
INTEGERS: Final = {
    "game_pk": ("game_pk", *_ID),
    "batter": ("batter_id", *_ID),
    "pitcher": ("pitcher_id", *_ID),
    "at_bat_number": ("at_bat_number", 1, 500),
    "at_bat_index": ("at_bat_index", 0, 499),
    "pitch_number": ("pitch_number", 0, 100),
    "inning": ("inning", 1, 50),
    "balls": ("balls", 0, 5),
    "strikes": ("strikes", 0, 4),
    "post_away_score": ("away_score", 0, 100),
    "post_home_score": ("home_score", 0, 100),
    "game_year": ("season", 1871, 2200),
}
MEASURES: Final = {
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
_HANDS: Final = {"L": "L", "R": "R", "Left": "L", "Right": "R"}
WORDS: Final = {
    "stand": ("bats", _HANDS),
    "p_throws": ("throws", _HANDS),
    "inning_topbot": ("side", {"Top": "away", "Bot": "home", "Bottom": "home"}),
    "bb_type": (
        "trajectory",
        {name: name for name in get_args(Trajectory)}
        | {"bunt_grounder": "ground_ball", "bunt_line_drive": "line_drive", "bunt_popup": "popup"},
    ),
    "game_type": (
        "game_type",
        {"R": "regular"}
        | dict.fromkeys((*"FDLWP", "PO", "postseason"), "postseason")
        | dict.fromkeys((*"SEAI", "exhibition"), "exhibition")
        | {"regular": "regular"},
    ),
}
TEXTS: Final = {
    "if_fielding_alignment": "infield_alignment",
    "of_fielding_alignment": "outfield_alignment",
    "player_name": "player_name",
}
HEADINGS: Final = (
    *("events", "game_date", "away_team", "home_team"),
    *(*INTEGERS, *MEASURES, *WORDS, *TEXTS),
)
