"""What is new in a reading of a game, given what has been published about it."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Final

from pydantic import BaseModel, Field

from longball.events.models import BallsBatted, Event, GameStatusChanged
from longball.vocabulary import IN_PLAY, Status
from longball_services.feeds.digests import digest
from longball_services.feeds.mlb.plays import as_ball
from longball_services.feeds.mlb.reading import Reading, status_event
from longball_services.feeds.mlb.terms import CALLED_OFF, PREGAME, UNDER_WAY

# MLB corrects a feed without moving its time stamp, and the correction has to outrank the original.
_NUDGE: Final = timedelta(milliseconds=1)
_VERSIONS_KEPT: Final = 20


class Published(BaseModel):
    """What has been said about one game."""

    as_of: datetime
    """The source's time for the newest reading."""
    dated: datetime
    """The same, nudged forward for each correction."""
    day: date
    status: Status
    versions: list[str] = Field(default_factory=list)
    """A digest of each reading seen with that time, oldest first."""
    facts: dict[str, str] = Field(default_factory=dict)
    """A digest of each fact's last event."""


def is_stale(reading: Reading, before: Published | None) -> bool:
    """Whether this is an older state than one already read, as a cache may serve."""
    if before is None:
        return False
    if (before.status == "final") != (reading.status == "final"):
        return before.status == "final"  # whatever the times: a final feed bears its last play's
    if reading.as_of == before.as_of:
        return digest(*reading.events) in before.versions[:-1]
    return reading.as_of < before.as_of


def news(reading: Reading, before: Published | None) -> tuple[list[Event], Published]:
    """The events to publish, and what to remember once they are. A stale reading gives none."""
    version = digest(*reading.events)
    day = reading.game.official_date
    if before is None:
        after = Published(as_of=reading.as_of, dated=reading.as_of, day=day, status=reading.status)
    elif _adds_nothing(reading, before, version):
        return [], before
    else:
        after = Published(
            as_of=reading.as_of,
            dated=max(reading.as_of, before.dated + 2 * _NUDGE),
            day=day,
            status=reading.status,
            versions=before.versions[-_VERSIONS_KEPT:] if reading.as_of == before.as_of else [],
            facts=before.facts,
        )
    after.versions.append(version)

    moved = before is not None and _moved(reading, before)
    false_start = before is not None and _false_start(reading, before)
    if moved or false_start:
        after.facts.clear()
    events = [
        *_changed_facts(reading, None if moved else before, after),
        *_changed_balls(reading, after),
    ]
    events += _changed_linescore(reading, after, events)
    if false_start and reading.status != "scheduled":  # which alone takes a start back
        events.insert(0, status_event(reading.game.game_id, "scheduled", after.dated - _NUDGE))
    if moved:
        earliest = min(event.observed_at for event in events)
        events.insert(0, status_event(reading.game.game_id, "postponed", earliest - _NUDGE))
    if reading.status in CALLED_OFF:
        after.facts = {"game.scheduled": digest(reading.game)}  # the make-up starts afresh
    return events, after


def _adds_nothing(reading: Reading, before: Published, version: str) -> bool:
    waiting_to_resume = (
        before.status in UNDER_WAY
        and reading.status in PREGAME
        and reading.game.official_date == before.day
        and not _false_start(reading, before)
    )
    repeated = reading.as_of == before.as_of and version in before.versions
    return repeated or waiting_to_resume or is_stale(reading, before)


def _false_start(reading: Reading, before: Published) -> bool:
    """MLB can mark a game as in progress, and take that back when the tarp comes out first."""
    return (
        before.status == "started"
        and reading.status in PREGAME
        and reading.game.official_date == before.day
        and not any(name.startswith("ball/") for name in before.facts)
    )


def _moved(reading: Reading, before: Published) -> bool:
    """A postponement can come and go between two polls, leaving only a new date behind."""
    new_day = reading.game.official_date != before.day
    return new_day and before.status not in CALLED_OFF and reading.status not in CALLED_OFF


def _changed_facts(reading: Reading, before: Published | None, after: Published) -> Iterator[Event]:
    """Notes each event that it yields in `after.facts`."""
    frozen = "first_pitch" in after.facts
    for event in reading.events:
        if isinstance(event, BallsBatted):
            continue
        if isinstance(event, GameStatusChanged) and event.status != "started":
            if before is None or before.status != reading.status:
                yield _dated(event, reading, after)
            continue
        name = _fact_name(event)
        # Read from a game under way, a fact can fill a gap once but never change.
        settled = frozen and name != "game.completed" and name in after.facts
        if not settled and _note(after, name, digest(event)):
            yield _dated(event, reading, after)
    if frozen and before and reading.status == "started" != before.status:  # it has resumed
        yield status_event(reading.game.game_id, "started", after.dated, reading.linescore)


def _changed_balls(reading: Reading, after: Published) -> Iterator[Event]:
    balls = []
    for appearance in reading.appearances:
        name = f"ball/{appearance.at_bat_number}"
        # One that was published as in play, and no longer is, goes out again to withdraw it.
        wanted = appearance.outcome in IN_PLAY or name in after.facts
        if wanted and _note(after, name, digest(appearance)):
            balls.append(as_ball(appearance))
    if balls:
        yield BallsBatted(
            game_id=reading.game.game_id,
            observed_at=after.dated,
            balls=tuple(balls),
            linescore=reading.linescore,
        )


def _changed_linescore(reading: Reading, after: Published, events: list[Event]) -> list[Event]:
    """A run can score, and an inning end, with no ball in play to carry the news."""
    if reading.linescore is None or not _note(after, "linescore", digest(reading.linescore)):
        return []
    if any(getattr(event, "linescore", None) for event in events):
        return []
    return [status_event(reading.game.game_id, reading.status, after.dated, reading.linescore)]


def _fact_name(event: Event) -> str:
    if isinstance(event, GameStatusChanged):
        return "first_pitch"
    return f"{event.type}/{event.side}" if hasattr(event, "side") else event.type


def _note(published: Published, name: str, value: str) -> bool:
    changed = published.facts.get(name) != value
    published.facts[name] = value
    return changed


def _dated(event: Event, reading: Reading, after: Published) -> Event:
    current = event.observed_at == reading.as_of
    return event.model_copy(update={"observed_at": after.dated}) if current else event
