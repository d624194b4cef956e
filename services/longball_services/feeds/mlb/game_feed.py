"""A game's live feed as events."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Final

from longball.day_board import baseball_day
from longball.events.models import (
    BallsBatted,
    Event,
    GameCompleted,
    GameScheduled,
    Linescore,
    PlateAppearance,
    RosterPlayer,
    RosterPosted,
    Starters,
)
from longball.vocabulary import IN_PLAY, SIDES, GameType, Side, Status
from longball_services.feeds.mlb import plays, pregame, terms, wire, wire_feed
from longball_services.feeds.mlb.reading import Reading, status_event
from longball_services.feeds.mlb.start_time import likely_start
from longball_services.feeds.replies import BadReplyError, parse, plausible

_LATE_NIGHT: Final = timedelta(hours=4)  # a game that runs until dawn has not been suspended


def feed_url(mlb_url: str, game_id: str) -> str:
    return f"{mlb_url.rstrip('/')}/v1.1/game/{game_id}/feed/live"


def read_game_feed(body: bytes) -> Reading | None:
    """None for a game that does not count. Raises BadReplyError if `body` is no game feed."""
    feed = parse(wire_feed.Feed, body)
    data, all_plays = feed.game_data, feed.live_data.plays.all_plays
    game_type = terms.counted_type(data.game.type, data.teams.away, data.teams.home)
    if game_type is None:
        return None
    game_id, as_of = str(data.game.pk), feed.meta_data.time_stamp
    first_pitch_at = plays.first_pitch_at(all_plays)
    status = terms.status_of(data.status, pitch_thrown=first_pitch_at is not None)
    if status in terms.PREGAME and data.datetime.resumed_from_date_time:
        status = "suspended"  # and waiting to resume
    under_way = status in terms.UNDER_WAY
    # MLB marks a game as in progress a minute or so before any pitch is thrown.
    started_at = min(first_pitch_at or as_of, as_of)
    stamp = {
        "game_id": game_id,
        "observed_at": started_at - timedelta(seconds=1) if under_way else as_of,
        "reconstructed": under_way,
    }

    game = _scheduled(feed, stamp, game_type, status, first_pitch_at)
    events: list[Event] = [game]
    appearances: tuple[PlateAppearance, ...] = ()
    linescore = _linescore(feed) if under_way else None  # before that, MLB shows 0-0 in the first
    if status not in terms.CALLED_OFF:
        events += _pregame_events(feed, stamp)
    if under_way:
        appearances = plays.plate_appearances(all_plays)
        events.append(status_event(game_id, "started", started_at))
        if balls := [plays.as_ball(each) for each in appearances if each.outcome in IN_PLAY]:
            now = {"game_id": game_id, "observed_at": as_of, "linescore": linescore}
            events.append(plausible(BallsBatted, **now, balls=balls))
    if status != "started":
        events.append(status_event(game_id, status, as_of, linescore))
    if status == "final" and appearances:
        events.append(_completed(feed, game, appearances))
    return Reading(
        game,
        status,
        as_of,
        tuple(events),
        appearances,
        linescore,
        wait_s=feed.meta_data.wait,
        in_play=status == "started" and not terms.is_delayed(data.status),
    )


def _scheduled(
    feed: wire_feed.Feed,
    stamp: pregame.Stamp,
    game_type: GameType,
    status: Status,
    first_pitch_at: datetime | None,
) -> GameScheduled:
    data, when = feed.game_data, feed.game_data.datetime
    called_off = status in terms.CALLED_OFF
    starts_at = when.resumed_from_date_time or when.date_time
    # A postponed game's official date is already that of its make-up.
    official_date = None if called_off else when.official_date
    unset = bool(data.status.start_time_tbd) and not when.resumed_from_date_time
    if unset:
        number = data.game.game_number
        starts_at = first_pitch_at or likely_start(starts_at, official_date, number, data.venue)
    return plausible(
        GameScheduled,
        **stamp,
        **pregame.venue_fields(data.venue),
        **{
            side: pregame.team_entry(data.teams[side], None if called_off else _starter(feed, side))
            for side in SIDES
        },
        official_date=official_date or baseball_day(starts_at),
        starts_at=starts_at,
        start_time_tbd=(unset and not first_pitch_at) or None,
        day_night=None if unset else when.day_night,  # MLB reads it off the placeholder
        game_number=data.game.game_number,
        game_type=game_type,
    )


def _pregame_events(feed: wire_feed.Feed, stamp: pregame.Stamp) -> Iterator[Event]:
    for side in SIDES:
        box = feed.live_data.boxscore.teams[side]
        if players := _roster(feed, side):
            yield plausible(RosterPosted, **stamp, side=side, players=players)
        # Once play begins, `battingOrder` holds substitutes.
        starters = [player.person.id for player in _starting_nine(box)]
        order = starters if stamp["reconstructed"] else box.batting_order
        yield from pregame.lineup_events(stamp, side, [_person(feed, side, each) for each in order])
    yield from pregame.weather_events(stamp, feed.game_data.weather, feed.game_data.venue)


def _linescore(feed: wire_feed.Feed) -> Linescore | None:
    line = feed.live_data.linescore
    runs = {f"{side}_score": team.runs for side, team in line.teams.items()}
    half = "top" if line.is_top_inning else "bottom"
    try:
        return plausible(Linescore, inning=line.current_inning, half=half, **runs)
    except BadReplyError:
        return None


def _completed(
    feed: wire_feed.Feed, game: GameScheduled, appearances: tuple[PlateAppearance, ...]
) -> GameCompleted:
    data = feed.game_data
    finished_on = baseball_day(_last_out_at(feed) - _LATE_NIGHT)
    return plausible(
        GameCompleted,
        **game.model_dump(exclude={"type", "observed_at", *SIDES}),
        **terms.weather_fields(data.weather),
        **{side: _starters(feed, side) for side in SIDES},
        observed_at=feed.meta_data.time_stamp,
        finished_on=finished_on if finished_on > game.official_date else None,
        roof=terms.roof_of(data.weather, data.venue),
        plate_appearances=appearances,
        players=_roster(feed, "away") + _roster(feed, "home"),
    )


def _last_out_at(feed: wire_feed.Feed) -> datetime:
    return feed.live_data.plays.all_plays[-1].about.end_time or feed.meta_data.time_stamp


def _starters(feed: wire_feed.Feed, side: Side) -> Starters:
    nine = _starting_nine(feed.live_data.boxscore.teams[side])
    pitcher = _starter(feed, side)
    return plausible(
        Starters,
        team_id=feed.game_data.teams[side].id,
        pitcher_id=pitcher and pitcher.id,
        batter_ids=[player.person.id for player in nine],
        positions=[first.abbreviation for player in nine for first in player.all_positions[:1]],
        score=feed.live_data.linescore.teams.get(side, wire_feed.Score()).runs,
    )


def _starting_nine(box: wire_feed.BoxTeam) -> list[wire_feed.BoxPlayer]:
    """A player's own order is "300" if he started third, and "301" if he came in there."""
    starters = (player for player in box.players.values() if player.batting_order.endswith("00"))
    return sorted(starters, key=lambda player: player.batting_order)


def _starter(feed: wire_feed.Feed, side: Side) -> wire.Person | None:
    """The first pitcher on the card, or until there is one the probable pitcher."""
    probable = feed.game_data.probable_pitchers.get(side)
    pitchers = feed.live_data.boxscore.teams[side].pitchers
    if probable and (not pitchers or pitchers[0] == probable.id):
        return _in_full(feed, probable)
    return _person(feed, side, pitchers[0]) if pitchers else None


def _roster(feed: wire_feed.Feed, side: Side) -> list[RosterPlayer]:
    players = feed.live_data.boxscore.teams[side].players.values()
    people = sorted((_in_full(feed, player.person) for player in players), key=lambda p: p.id)
    return [pregame.roster_player(person) for person in people]


def _person(feed: wire_feed.Feed, side: Side, player_id: int) -> wire.Person:
    on_card = feed.live_data.boxscore.teams[side].players.get(f"ID{player_id}")
    return _in_full(feed, on_card.person if on_card else wire.Person(id=player_id))


def _in_full(feed: wire_feed.Feed, person: wire.Person) -> wire.Person:
    return feed.game_data.players.get(f"ID{person.id}", person)
