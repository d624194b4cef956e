"""The tables that the history hands out. Null means that no source knows."""

from typing import Final, get_args

import polars as pl

from longball import vocabulary

SIDE: Final = pl.Enum(get_args(vocabulary.Side))
HAND: Final = pl.Enum(get_args(vocabulary.Hand))
POSITION: Final = pl.Enum(get_args(vocabulary.Position))
OUTCOME: Final = pl.Enum(get_args(vocabulary.Outcome))

GAMES: Final = pl.Schema(
    {
        "game_id": pl.String(),  # MLB's gamePk, or Retrosheet's id where there is none
        "retrosheet_id": pl.String(),
        "season": pl.Int16(),
        "date": pl.Date(),
        "finished_on": pl.Date(),  # later than `date` only for a suspended game
        "game_number": pl.Int8(),
        "game_type": pl.Enum(get_args(vocabulary.GameType)),
        "starts_at": pl.Datetime("us", "UTC"),
        "day_night": pl.Enum(get_args(vocabulary.DayNight)),
        "venue_id": pl.Int32(),
        "venue_assumed": pl.Boolean(),  # the home team's usual park, as no source named one
        "away_team_id": pl.Int32(),
        "home_team_id": pl.Int32(),
        "away_starter_id": pl.Int32(),
        "home_starter_id": pl.Int32(),
        "away_score": pl.Int16(),
        "home_score": pl.Int16(),
        "temperature_f": pl.Float64(),
        "wind_mph": pl.Float64(),
        "wind_direction": pl.Enum(get_args(vocabulary.WindDirection)),
        # A weather service's wind, by the compass bearing that it comes from.
        "forecast_wind_mph": pl.Float64(),
        "forecast_wind_from_deg": pl.Float64(),
        "roof": pl.Enum(get_args(vocabulary.Roof)),
        "whole": pl.Boolean(),  # false where only part of the game has been imported
    }
)

LINEUPS: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "season": pl.Int16(),
        "date": pl.Date(),
        "side": SIDE,
        "team_id": pl.Int32(),
        "slot": pl.Int8(),
        "batter_id": pl.Int32(),
        "position": POSITION,
    }
)

PLATE_APPEARANCES: Final = pl.Schema(
    {
        "game_id": pl.String(),
        "season": pl.Int16(),
        "date": pl.Date(),
        "at_bat_number": pl.Int16(),  # Statcast's where it has the game
        "inning": pl.Int8(),
        "side": SIDE,  # the batting side
        "batter_id": pl.Int32(),
        "pitcher_id": pl.Int32(),
        "bats": HAND,  # the side he batted from on this occasion
        "throws": HAND,
        "pitcher_batting": pl.Boolean(),  # in the order as the pitcher, not as a designated hitter
        "outcome": OUTCOME,
        "trajectory": pl.Enum(get_args(vocabulary.Trajectory)),
        "balls": pl.Int8(),  # the count before the last pitch
        "strikes": pl.Int8(),
        # Base-out states come from Retrosheet. Bases are bits: 1 first, 2 second, 4 third.
        "outs_before": pl.Int8(),
        "bases_before": pl.Int8(),
        "outs_after": pl.Int8(),
        "bases_after": pl.Int8(),
        "runs": pl.Int8(),  # scored on this play
        "runs_rest_of_inning": pl.Int8(),  # from this play on, steals and wild pitches included
        "inning_finished": pl.Boolean(),  # the half-inning reached three outs
        # Statcast's measurements.
        "launch_speed_mph": pl.Float64(),
        "launch_angle_deg": pl.Float64(),
        "spray_angle_deg": pl.Float64(),  # 0 is center field; negative is toward left
        "distance_ft": pl.Float64(),
        "plate_x_ft": pl.Float64(),
        "plate_z_ft": pl.Float64(),
        "infield_alignment": pl.String(),
        "outfield_alignment": pl.String(),
        "statcast_xwoba": pl.Float64(),
    }
)

# What only a ball in play has.
CONTACT: Final = (
    *("launch_speed_mph", "launch_angle_deg", "spray_angle_deg", "distance_ft", "trajectory"),
)

PLAYERS: Final = pl.Schema(
    {
        "player_id": pl.Int32(),  # negative until the register gives MLB's id
        "name": pl.String(),
        "retrosheet_id": pl.String(),
        "bbref_id": pl.String(),
        "birth_date": pl.Date(),
        "bats": pl.Enum(get_args(vocabulary.Bats)),
        "throws": HAND,
        "fangraphs_id": pl.String(),
    }
)

DATES: Final = pl.Schema({"date": pl.Date(), "complete": pl.Boolean()})

# The games that a schedule says end on each date. A day off has one row, with a null game.
LISTED: Final = pl.Schema({"date": pl.Date(), "game_id": pl.String()})

# Balls in play from a table that names neither the game nor the players.
LAUNCH_ONLY: Final = pl.Schema(
    {
        "season": pl.Int16(),
        "date": pl.Date(),
        "launch_speed_mph": pl.Float64(),
        "launch_angle_deg": pl.Float64(),
        "outcome": OUTCOME,
    }
)

# A projection counts for games on and after `counts_from`, until the player has a later one.
PROJECTIONS: Final = pl.Schema(
    {
        "player_id": pl.Int32(),
        "role": pl.Enum(["batter", "pitcher"]),
        "counts_from": pl.Date(),
        "plate_appearances": pl.Float64(),  # for a pitcher, batters faced
        "home_runs": pl.Float64(),
        "strikeouts": pl.Float64(),
        "walks": pl.Float64(),
    }
)

# Savant's leaderboards, under Savant's own column names.
_PLAYER_SEASON: Final[dict[str, pl.DataType]] = {"season": pl.Int16(), "player_id": pl.Int32()}
LEADERBOARDS: Final = {
    "barrels": pl.Schema(
        _PLAYER_SEASON
        | dict.fromkeys(("attempts", "barrels", "ev95plus"), pl.Int32())
        | dict.fromkeys(
            ("avg_hit_angle", "avg_hit_speed", "max_hit_speed", "ev50", "fbld", "gb"), pl.Float64()
        )
        | dict.fromkeys(("max_distance", "avg_distance", "avg_hr_distance"), pl.Float64())
        | dict.fromkeys(
            ("anglesweetspotpercent", "ev95percent", "brl_percent", "brl_pa"), pl.Float64()
        )
    ),
    "sprint_speed": pl.Schema(
        _PLAYER_SEASON
        | {"competitive_runs": pl.Int32(), "hp_to_1b": pl.Float64(), "sprint_speed": pl.Float64()}
    ),
}
LEADERBOARDS["barrels_allowed"] = LEADERBOARDS["barrels"]  # the pitchers' board


def conform(table: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Exactly the schema's columns and types, with nulls for those that the table lacks."""
    present = table.schema
    return table.with_columns(
        (pl.col(name) if name in present else pl.lit(None)).cast(dtype).alias(name)
        for name, dtype in schema.items()
        if present.get(name) != dtype
    ).select(schema.names())
