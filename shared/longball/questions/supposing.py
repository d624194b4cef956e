"""Changes to a game, told as the events that its operator would send to make them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Final

from longball.arguments import as_whole_number
from longball.errors import LongballError
from longball.events.codec import decode
from longball.events.facts import GameFacts, Starter
from longball.events.log import FactLog
from longball.events.models import (
    Event,
    GameScheduled,
    ParkRated,
    TeamEntry,
    WeatherObserved,
)
from longball.known_day import KnownGame
from longball.names import only_match, park_named
from longball.pregame.ratings import Ratings
from longball.questions.subjects import Subject
from longball.vocabulary import SIDES, Side

_MOMENT: Final = timedelta(microseconds=1)


@dataclass(frozen=True)
class Changes:
    """What is left as None stays as it is. A park or a pitcher is a name or an id."""

    wind_mph: float | None = None
    wind_direction: str | None = None
    temperature_f: float | None = None
    roof: str | None = None
    park: str | int | None = None
    starter: str | int | None = None
    """The pitcher whom the hitter, or the team, faces."""
    away_starter: str | int | None = None
    home_starter: str | int | None = None
    slot: int | None = None
    """The hitter changes places with whoever has this slot, and the lineup is confirmed."""


def supposed_facts(game: KnownGame, subject: Subject, changes: Changes) -> GameFacts:
    """The facts that the game's own events and the operator's would make between them."""
    # The last moment that still counts: a board is frozen by what was so at first pitch.
    at = game.facts.first_pitch_at or max(event.observed_at for event in game.events) + _MOMENT
    supposed = [
        *_schedule(game, subject, changes, at),
        *_conditions(game, changes, at),
        *_lineup(game, subject, changes, at),
    ]
    moved = any(
        isinstance(event, GameScheduled) and event.venue_id != game.facts.park.venue_id
        for event in supposed
    )
    # Of the weather, which is most of the events, only each source's latest matters.
    kept: list[Event] = [event for event in game.events if event.type != "weather.observed"]
    kept += game.log.standing(WeatherObserved)
    if moved:  # an operator's factors are for the park that the game has left
        kept = [event for event in kept if not isinstance(event, ParkRated)]
    taken = set(map(_place, supposed))
    facts = FactLog([*(event for event in kept if _place(event) not in taken), *supposed]).facts()
    assert facts is not None
    return facts


def _place(event: Event) -> tuple[object, ...]:
    """Between two events in the same place, the one that counts is a matter of chance."""
    return (
        event.type,
        event.observed_at,
        getattr(event, "source", None),
        getattr(event, "side", None),
    )


def _schedule(game: KnownGame, subject: Subject, changes: Changes, at: datetime) -> Iterator[Event]:
    pitchers = {"away": changes.away_starter, "home": changes.home_starter}
    if changes.starter is not None:
        if subject.side is None:
            raise LongballError("Name the hitter or the team that faces this starter.")
        pitchers["home" if subject.side == "away" else "away"] = changes.starter
    if changes.park is None and all(pitcher is None for pitcher in pitchers.values()):
        return
    fields: dict[str, Any] = {side: _entry(game, side, pitchers[side]) for side in SIDES}
    if changes.park is not None and str(changes.park) != str(game.facts.park.venue_id):
        venue_id = park_named(changes.park, game.facts.official_date.year).venue_id
        if venue_id != game.facts.park.venue_id:
            of_the_park = [name for name in GameScheduled.model_fields if name.startswith("venue_")]
            fields |= dict.fromkeys(of_the_park) | {"venue_id": venue_id}
    fields |= {"source": "operator", "observed_at": at, "reconstructed": False}
    yield game.log.standing(GameScheduled)[0].model_copy(update=fields)


def _entry(game: KnownGame, side: Side, pitcher: str | int | None) -> TeamEntry:
    team = game.facts.away if side == "away" else game.facts.home
    starter = team.starter
    if pitcher is not None:
        pitcher_id = _pitcher_id(game, pitcher)
        starter = starter if pitcher_id == starter.player_id else Starter(pitcher_id)
    return TeamEntry(
        team_id=team.team_id,
        probable_pitcher_id=starter.player_id,
        probable_pitcher_name=starter.name,
        probable_pitcher_throws=starter.throws,
        expected_batters_faced=starter.expected_batters_faced,
    )


def _pitcher_id(game: KnownGame, pitcher: str | int) -> int:
    names = dict(game.ratings.once(_pitcher_names))
    for team in (game.facts.away, game.facts.home):
        roster = team.roster or ()
        listed = {each.player_id: each.name for each in roster if each.position in ("P", "TWP")}
        if (named := team.starter.player_id) is not None:
            listed[named] = team.starter.name or listed.get(named)
        names |= {each: name or names.get(each, f"Player {each}") for each, name in listed.items()}
    return only_match(pitcher, names, "pitcher")


def _pitcher_names(ratings: Ratings) -> dict[int, str]:
    return {each: ratings.name(each) or f"Player {each}" for each in sorted(ratings.pitcher_ids)}


def _conditions(game: KnownGame, changes: Changes, at: datetime) -> Iterator[Event]:
    weather = {
        "wind_mph": changes.wind_mph,
        "wind_direction": _word(changes.wind_direction),
        "temperature_f": changes.temperature_f,
    }
    if weather := {name: value for name, value in weather.items() if value is not None}:
        # A source's latest event replaces its last, so the operator's own word is carried over.
        own = [each for each in game.log.standing(WeatherObserved) if each.source == "operator"]
        said = own[0].model_dump(mode="json") if own else {}
        yield _operators(game, "weather.observed", at, said | weather)
    if changes.roof is not None:
        yield _operators(game, "roof.changed", at, {"roof": _word(changes.roof)})


def _lineup(game: KnownGame, subject: Subject, changes: Changes, at: datetime) -> Iterator[Event]:
    if changes.slot is None:
        return
    if subject.batter_id is None:
        raise LongballError("Name the hitter who is to have this slot.")
    if (slot := as_whole_number(changes.slot, "slot")) not in range(1, 10):
        raise LongballError(f"A slot is from 1 to 9, not {slot}.")
    rows = game.board["hitters"]
    nine = [row["batter_id"] for row in rows if row["side"] == subject.side and row["slot"]]
    if len(nine) < 9:
        raise LongballError("His team has no lineup, and too few known hitters to project one.")
    nine = [nine[slot - 1] if each == subject.batter_id else each for each in nine]
    nine[slot - 1] = subject.batter_id
    names = {row["batter_id"]: row["name"] for row in rows}
    lineup = {"batter_ids": nine, "batter_names": [names[each] for each in nine]}
    yield _operators(
        game, "lineup.posted", at, lineup | {"side": subject.side, "status": "confirmed"}
    )


def _operators(game: KnownGame, kind: str, at: datetime, fields: dict[str, Any]) -> Event:
    """Read as any other event is, so that it has the same limits and the same refusals."""
    heading = {"type": kind, "game_id": game.facts.game_id, "observed_at": at}
    event = fields | heading | {"source": "operator", "reconstructed": False}
    return decode(json.dumps(event, default=str))


def _word(given: object) -> object:
    """`Out to left` and `out-to-left` are `out_to_left`."""
    return "_".join(given.lower().replace("-", " ").split()) if isinstance(given, str) else given
