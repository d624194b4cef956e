"""The pregame events that a schedule's row and a game's feed can both give."""

from collections.abc import Iterator, Sequence
from typing import Any

from longball.events.models import (
    Event,
    LineupPosted,
    PostedDistances,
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
    location = venue.location
    posted = venue.field_info.model_dump(exclude={"roof_type"}, exclude_none=True)
    distances = {f"{where}_ft": feet for where, feet in posted.items()}
    return {
        "venue_id": venue.id,
        "venue_name": venue.name,
        "venue_bearing_deg": location.azimuth_angle,
        "venue_roof_type": venue.field_info.roof_type.lower() or None,
        "venue_latitude": location.default_coordinates.latitude,
        "venue_longitude": location.default_coordinates.longitude,
        "venue_time_zone": venue.time_zone.id,
        "venue_elevation_ft": location.elevation,
        "venue_distances": plausible(PostedDistances, **distances) if distances else None,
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


def lineup_events(stamp: Stamp, side: Side, batters: Sequence[wire.Person]) -> Iterator[Event]:
    """Nothing until all nine are named: a card can be caught half entered."""
    batter_ids = [batter.id for batter in batters]
    names = [batter.full_name or None for batter in batters]
    if len(set(batter_ids)) == len(batter_ids) == 9:
        yield plausible(
            LineupPosted,
            **stamp,
            side=side,
            status="confirmed",
            batter_ids=batter_ids,
            batter_names=names if any(names) else None,
        )


def weather_events(
    stamp: Stamp, weather: wire.Weather, venue: wire.Venue | None
) -> Iterator[Event]:
    """Nothing for `weather: {}`, which means unknown, not calm and open."""
    if fields := terms.weather_fields(weather):
        yield plausible(WeatherObserved, **stamp, **fields)
    if roof := terms.roof_of(weather, venue):
        yield plausible(RoofChanged, **stamp, roof=roof)
