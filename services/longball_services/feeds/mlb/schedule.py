"""MLB's schedule: which games there are, and what little it says about them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from longball.day_board import baseball_day
from longball.events.models import Event, GameScheduled
from longball.parks import home_venue_id
from longball.vocabulary import SIDES, GameType, Status
from longball_services.feeds.mlb import pregame, terms, wire, wire_schedule
from longball_services.feeds.mlb.reading import Reading, status_event
from longball_services.feeds.mlb.start_time import likely_start
from longball_services.feeds.replies import BadReplyError, bad_reply, parse, plausible

# A schedule does not say when it was true, so its facts are dated to lose to any game feed's:
# pregame ones long before the game, and statuses after the moment that a feed would give.
_PREGAME_LEAD: Final = timedelta(days=2)
_STATUS_LAG: Final[dict[Status, timedelta]] = {
    "postponed": timedelta(0),
    "cancelled": timedelta(0),
    "started": timedelta(hours=1),
    "suspended": timedelta(hours=2),
    "final": timedelta(hours=12),
}


@dataclass(frozen=True, slots=True)
class Listing:
    """One game that counts, from the row that speaks for it."""

    row: wire_schedule.ScheduleRow
    game_type: GameType
    status: Status

    @property
    def game_id(self) -> str:
        return str(self.row.game_pk)

    @property
    def day(self) -> date:
        """A postponed row's own official date is already that of its make-up."""
        called_off = self.status in terms.CALLED_OFF
        return baseball_day(self.starts_at) if called_off else self.row.official_date

    @property
    def venue(self) -> wire.Venue:
        row = self.row
        return row.venue or wire.Venue(id=home_venue_id(row.teams.home.team.id, row.game_date.year))

    @property
    def starts_at(self) -> datetime:
        """When play begins, or resumes: a likely hour if that has not been set."""
        row = self.row
        if not row.status.start_time_tbd:
            return row.game_date
        on_another_day = row.resumed_from or self.status in terms.CALLED_OFF
        day = None if on_another_day else row.official_date
        return likely_start(row.game_date, day, row.game_number, self.venue)


class Unreadable(NamedTuple):
    """A row that was passed over, and why."""

    day: date | None
    game_id: str
    reason: str

    def __str__(self) -> str:
        return f"game {self.game_id}: {self.reason}"


@dataclass(frozen=True, slots=True)
class Slate:
    listings: tuple[Listing, ...]
    problems: tuple[Unreadable, ...]


def schedule_request(mlb_url: str, first: date, last: date) -> tuple[str, dict[str, str]]:
    """The address and query for the games of these dates, inclusive."""
    return f"{mlb_url.rstrip('/')}/v1/schedule", {
        "sportId": "1",
        "startDate": first.isoformat(),
        "endDate": last.isoformat(),
        "hydrate": "probablePitcher",
    }


def read_schedule(body: bytes) -> Slate:
    """Each game once: a make-up outranks its postponement, and a resumption its suspension."""
    listings, problems = [], []
    for day in parse(wire_schedule.Schedule, body).dates:
        for document in day.games:
            try:
                if listing := _listing(document):
                    listings.append(listing)
            except BadReplyError as error:
                problems.append(Unreadable(day.date, _claimed_id(document), str(error)))
    listings.sort(key=lambda listing: (listing.row.game_date, listing.status != "postponed"))
    latest = {listing.game_id: listing for listing in listings}
    return Slate(tuple(latest.values()), tuple(problems))


def _listing(document: Any) -> Listing | None:
    try:
        row = wire_schedule.ScheduleRow.model_validate(document)
    except ValidationError as error:
        raise bad_reply(error) from None
    game_type = terms.counted_type(row.game_type, row.teams.away.team, row.teams.home.team)
    if game_type is None:
        return None
    listing = Listing(row, game_type, terms.status_of(row.status))
    read_listing(listing, row.game_date)  # a row that makes no events is refused here, alone
    return listing


def _claimed_id(row: Any) -> str:
    game_pk = row.get("gamePk") if isinstance(row, dict) else None
    return str(game_pk) if isinstance(game_pk, int) else "unknown"


def read_listing(listing: Listing, now: datetime, saved_at: datetime | None = None) -> Reading:
    """The listing as events, dated `saved_at` if that is known, and never later than `now`."""
    row, status = listing.row, listing.status
    under_way = bool(row.resumed_from) or status in terms.UNDER_WAY
    starts_at = row.resumed_from or listing.starts_at
    unset = bool(row.status.start_time_tbd) and not row.resumed_from
    as_of = datetime.combine(listing.day, time(), UTC) - _PREGAME_LEAD
    if row.rescheduled_from:
        as_of = max(as_of, row.rescheduled_from + timedelta(seconds=1))
    as_of = min(saved_at if saved_at and not under_way else as_of, now)
    stamp = {"game_id": listing.game_id, "observed_at": as_of, "reconstructed": under_way}

    game = plausible(
        GameScheduled,
        **stamp,
        **pregame.venue_fields(listing.venue),
        **{
            side: pregame.team_entry(row.teams[side].team, row.teams[side].probable_pitcher)
            for side in SIDES
        },
        official_date=listing.day,
        starts_at=starts_at,
        start_time_tbd=unset or None,
        day_night=None if row.resumed_from or unset else row.day_night,
        game_number=row.game_number,
        game_type=listing.game_type,
    )
    events: list[Event] = [game]
    if status not in terms.CALLED_OFF:
        for side, people in zip(
            SIDES, (row.lineups.away_players, row.lineups.home_players), strict=True
        ):
            events += pregame.lineup_events(stamp, side, people)
        events += pregame.weather_events(stamp, row.weather, row.venue)
    if row.resumed_from:
        events.append(status_event(game.game_id, "started", starts_at + _STATUS_LAG["started"]))
    if not (row.resumed_from and status in terms.PREGAME):
        listed_at = row.game_date if status in terms.CALLED_OFF else listing.starts_at
        status_at = listed_at + _STATUS_LAG[status] if status in _STATUS_LAG else as_of
        events.append(status_event(game.game_id, status, min(saved_at or status_at, now)))
    return Reading(game, status, as_of, tuple(events))
