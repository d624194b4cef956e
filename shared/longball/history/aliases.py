"""What other tools call Savant's columns, with headings tidied as `sheets.tidy` does it.

pybaseball and baseballr's `statcast_search` keep Savant's names. sabRmetrics renames some in
`download_baseballsavant`, and baseballr's `mlb_pbp` flattens the names of MLB's game feed.
"""

from typing import Final

ALIASES: Final = {
    # Savant's name, then sabRmetrics', then baseballr's.
    "game_pk": ("game_id",),
    "game_year": ("year",),
    "at_bat_index": ("event_index", "about_atbatindex", "atbatindex"),  # `at_bat_number` less 1
    "pitch_number": ("pitchnumber",),
    "inning": ("about_inning",),
    "inning_topbot": ("half_inning", "about_halfinning"),
    "batter": ("batter_id", "matchup_batter_id"),
    # Older exports repeat this heading, which readr makes `pitcher...8` and pandas `pitcher.1`.
    "pitcher": ("pitcher_id", "matchup_pitcher_id", "pitcher_8", "pitcher_1"),
    "stand": ("bat_side", "matchup_batside_code"),
    "p_throws": ("pitch_hand", "matchup_pitchhand_code"),
    "player_name": ("batter_name", "matchup_batter_fullname"),
    "events": ("result_eventtype",),
    "launch_speed": ("hitdata_launchspeed",),
    "launch_angle": ("hitdata_launchangle",),
    "hit_distance_sc": ("hitdata_totaldistance",),
    "bb_type": ("hitdata_trajectory",),
    "hc_x": ("hit_coord_x", "hitdata_coordinates_coordx"),
    "hc_y": ("hit_coord_y", "hitdata_coordinates_coordy"),
    "plate_x": ("pitchdata_coordinates_px",),
    "plate_z": ("pitchdata_coordinates_pz",),
    "estimated_woba_using_speedangle": ("expected_woba",),
    "post_away_score": ("result_awayscore",),
    "post_home_score": ("result_homescore",),
}
