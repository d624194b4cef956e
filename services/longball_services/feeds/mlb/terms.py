"""MLB's words for statuses, game types and weather, in Longball's."""

import re
from typing import Final

from longball.teams import TEAMS
from longball.vocabulary import GameType, Roof, Status, WindDirection
from longball_services.feeds.mlb import wire

PREGAME: Final[tuple[Status, ...]] = ("scheduled", "delayed")
CALLED_OFF: Final[tuple[Status, ...]] = ("postponed", "cancelled")
UNDER_WAY: Final[tuple[Status, ...]] = ("started", "suspended", "final")

# `abstractGameState` calls warm-ups live and rain-outs final; `detailedState` has 165 wordings.
_STATUS_OF_CODE: Final[dict[str, Status]] = {
    "S": "scheduled",
    "P": "scheduled",
    "I": "started",
    "M": "started",  # a challenge
    "N": "started",  # an umpire's review
    "T": "suspended",
    "U": "suspended",
    "O": "final",
    "F": "final",
    "Q": "final",  # a forfeit
    "R": "final",
    "D": "postponed",
    "C": "cancelled",
}

_GAME_TYPES: Final[dict[str, GameType]] = {
    "R": "regular",
    "F": "postseason",
    "D": "postseason",
    "L": "postseason",
    "W": "postseason",
}

_WIND_DIRECTIONS: Final[dict[str, WindDirection]] = {
    "out to lf": "out_to_left",
    "out to cf": "out_to_center",
    "out to rf": "out_to_right",
    "in from lf": "in_from_left",
    "in from cf": "in_from_center",
    "in from rf": "in_from_right",
    "l to r": "left_to_right",
    "r to l": "right_to_left",
    "calm": "calm",
    "varies": "varies",
}

_CLUB_IDS: Final = frozenset(club.team_id for club in TEAMS)


def status_of(status: wire.GameStatus, pitch_thrown: bool = False) -> Status:
    """A code that Longball does not know is judged by whether a pitch has been thrown."""
    if status.coded_game_state == "T" and status.detailed_state.startswith("Scheduled"):
        return "scheduled"  # "Scheduled: COVID-19" shares its letter with the suspensions
    known = _STATUS_OF_CODE.get(status.coded_game_state, "started" if pitch_thrown else "scheduled")
    return "delayed" if known == "scheduled" and is_delayed(status) else known


def is_delayed(status: wire.GameStatus) -> bool:
    return status.detailed_state.startswith("Delayed")


def counted_type(code: str, away: wire.Team, home: wire.Team) -> GameType | None:
    """None for a game that does not count: spring, exhibition, or between teams yet to be named."""
    # Only the postseason has placeholders. A club's other opponents are clubs, if only new ones.
    clubs_needed = 1 if code == "R" else 2
    clubs = sum(team.id in _CLUB_IDS for team in (away, home))
    return _GAME_TYPES.get(code) if clubs >= clubs_needed else None


def weather_fields(weather: wire.Weather) -> dict[str, object]:
    """The temperature and wind that the strings give, under the events' names."""
    fields: dict[str, object] = {}
    if weather.temp and weather.temp != "0":  # nobody plays at 0 F; it stands for unknown
        fields["temperature_f"] = weather.temp
    if wind := re.fullmatch(r"(\d{1,3}) mph(?:, *(.*))?", (weather.wind or "").strip().lower()):
        fields["wind_mph"] = mph = float(wind[1])
        fields["wind_direction"] = _WIND_DIRECTIONS.get(wind[2], None if mph else "calm")
    return fields


def roof_of(weather: wire.Weather, venue: wire.Venue | None) -> Roof | None:
    """MLB has no word for an open roof: it describes the sky instead."""
    sky = (weather.condition or "").strip().lower()
    if sky in ("", "unknown"):
        return None
    fixed = venue is not None and venue.field_info.roof_type == "Dome"
    return "closed" if fixed or sky in ("dome", "roof closed") else "open"
