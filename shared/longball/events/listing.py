"""A game's events as an operator needs to see them, to pick out a mistake."""

from typing import Final, Literal, NamedTuple

from longball.events.codec import encode
from longball.events.log import FactLog
from longball.events.models import Event
from longball.events.take_backs import event_id, target_id
from longball.times import iso

_HEADING: Final = {"type", "game_id", "observed_at"}


class ListedEvent(NamedTuple):
    event_id: str
    observed_at: str
    type: str
    state: Literal["taken_back", "set_aside", "flagged"] | None
    says: str
    """Its gist, in a few words."""
    notice: str | None
    """Why it is set aside or flagged."""
    payload: str


def listing(fact_log: FactLog) -> list[ListedEvent]:
    """In order of observation."""
    facts = fact_log.facts()
    notices = {notice["event_id"]: notice for notice in (facts.notices if facts else ())}
    listed = []
    for event in fact_log.events():
        notice = notices.get(own_id := event_id(event))
        listed.append(
            ListedEvent(
                own_id,
                iso(event.observed_at, "auto"),
                event.type,
                "taken_back"
                if fact_log.is_taken_back(own_id)
                else notice["effect"]
                if notice
                else None,
                _gist(event),
                notice["reason"] if notice else None,
                encode(event).decode(),
            )
        )
    return listed


def _gist(event: Event) -> str:
    match event.type:
        case "game.scheduled":
            away, home = event.away, event.home
            return (
                f"{event.source}: {away.team_id} at {home.team_id} on {event.official_date}, "
                f"starters {away.probable_pitcher_id or '?'} and {home.probable_pitcher_id or '?'}"
            )
        case "game.status_changed":
            return event.status
        case "lineup.posted":
            batters = " ".join(map(str, event.batter_ids))
            return f"{event.source}: {event.side} {event.status} {batters}"
        case "roster.posted":
            return f"{event.source}: {event.side}, {len(event.players)} players"
        case "balls.batted":
            first, more = event.balls[0], len(event.balls) - 1
            gist = (
                f"at-bat {first.at_bat_number}, {first.outcome or 'in play'} by {first.batter_id}"
            )
            return f"{gist}, and {more} more" if more else gist
        case "game.completed":
            home_runs = sum(turn.outcome == "home_run" for turn in event.plate_appearances)
            return (
                f"{event.away.team_id} at {event.home.team_id} on {event.official_date}, "
                f"home runs {home_runs}"
            )
        case "event.taken_back":
            return ": ".join(filter(None, (target_id(event), event.reason)))
    fields = event.model_dump(exclude=_HEADING, exclude_defaults=True)
    return ", ".join(f"{name} {value}" for name, value in fields.items())
