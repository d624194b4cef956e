"""The pregame events that a schedule's row and a game's feed can both give."""

from collections.abc import Iterator, Sequence
from typing import Any

from longball.events.models import (
    Event,
    LineupPosted,
    RoofChanged,
    RosterPlayer,
    TeamEntry,
    WeatherObserved,
)
from longball.vocabulary import Side
from longball_services.feeds.mlb import terms, wire
from longball_services.feeds.replies import plausible

Stamp = dict[str, Any]
"""The `game_id`, `observed_at` and `reconstructed` that the events of one reply share."""


def team_entry(team: wire.Team, starter: wire.Person | None) -> TeamEntry:
    if starter is None:
        return plausible(TeamEntry, team_id=team.id)
    return plausible(
        TeamEntry,
        team_id=team.id,
        probable_pitcher_id=starter.id,
        probable_pitcher_name=starter.full_name,
        probable_pitcher_throws=starter.pitch_hand.code,
    )


def venue_fields(venue: wire.Venue) -> dict[str, object]:
    return {
        "venue_id": venue.id,
        "venue_name": venue.name,
        "venue_bearing_deg": venue.location.azimuth_angle,
        "venue_roof_type": venue.field_info.roof_type.lower() or None,
    }


def roster_player(person: wire.Person) -> RosterPlayer:
    return plausible(
        RosterPlayer,
        player_id=person.id,
        name=person.full_name,
        bats=person.bat_side.code,
        throws=person.pitch_hand.code,
        position=person.primary_position.abbreviation,
        birth_date=person.birth_date,
    )


def lineup_events(stamp: Stamp, side: Side, batter_ids: Sequence[int]) -> Iterator[Event]:
    """Nothing until all nine are named: a card can be caught half entered."""
    if len(set(batter_ids)) == len(batter_ids) == 9:
        yield plausible(LineupPosted, **stamp, side=side, status="confirmed", batter_ids=batter_ids)


def weather_events(
    stamp: Stamp, weather: wire.Weather, venue: wire.Venue | None
) -> Iterator[Event]:
    """Nothing for `weather: {}`, which means unknown, not calm and open."""
    if fields := terms.weather_fields(weather):
        yield plausible(WeatherObserved, **stamp, **fields)
    if roof := terms.roof_of(weather, venue):
        yield plausible(RoofChanged, **stamp, roof=roof)
