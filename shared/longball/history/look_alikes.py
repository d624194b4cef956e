"""Tables that people download in place of the ones we read, and what to tell them."""

from collections.abc import Callable
from typing import Final

from longball.history.sheets import Headings, NoUseError, Sheet

_PITCHES: Final = (
    "In Savant's search, take the download called \"Download Data as Comma Separated Values "
    'File", which has a row for each pitch, and not "Download Results"'
)
_BOARDS: Final = "Of Savant's leaderboards, take Exit Velocity & Barrels or Sprint Speed"
_EVENTS: Final = "Take the season's event files, such as 2025eve.zip"


def is_player_totals(headings: Headings) -> bool:
    """Totals have `launch_speed` and `launch_angle` too, as averages."""
    totals = {"total_pitches", "pitch_percent", "pitches", "abs", "hits", "pa", "bip", "attempts"}
    averages = {"launch_speed", "launch_angle", "total_pitches"}
    plays = {"events", "hc_x", "at_bat_number"}
    return not (totals.isdisjoint(headings) or averages.isdisjoint(headings) or plays & {*headings})


def is_percentiles(headings: Headings) -> bool:
    """Savant ranks players from 1 to 100 under the names of the measures themselves."""
    return {"player_id", "xwoba", "brl", "exit_velocity"} <= {*headings}


def _has(*needed: str) -> Callable[[Headings], bool]:
    return lambda headings: {*needed} <= {*headings}


_KNOWN: Final = (
    (is_player_totals, "player totals from Savant's search, not single plays", _PITCHES),
    (is_percentiles, "Savant's percentile rankings, not the measures themselves", _BOARDS),
    (_has("player_id", "avg_hit_speed"), "a leaderboard, not single plays", _PITCHES),
    (_has("player_id", "sprint_speed"), "a leaderboard, not single plays", _PITCHES),
    (_has("player_id", "last_name_first_name"), "another of Savant's leaderboards", _BOARDS),
    (_has("player_id", "last_name", "first_name"), "another of Savant's leaderboards", _BOARDS),
    (_has("team_id", "avg_hit_speed"), "a leaderboard of teams", "Take the one of players"),
    (_has("gid", "visteam", "hometeam"), "one of Retrosheet's CSV tables", _EVENTS),
    (_has("gid", "batter", "event"), "one of Retrosheet's CSV tables", _EVENTS),
    (_has("game_id", "bat_id", "event_tx"), "Chadwick's table of Retrosheet's plays", _EVENTS),
)


def is_known(headings: Headings) -> bool:
    return any(fits(headings) for fits, _, _ in _KNOWN)


def refuse(sheet: Sheet) -> None:
    """Say what the sheet is, if it is any of these."""
    for fits, what, advice in _KNOWN:
        if fits(sheet.headings):
            raise NoUseError(f"{sheet.label} seems to be {what}. {advice}.")
