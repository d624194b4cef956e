"""Events to and from the JSON that travels on the bus."""

from datetime import datetime, timedelta
from typing import Annotated, Final

from pydantic import Field, TypeAdapter, ValidationError

from longball.arguments import shown
from longball.errors import LongballError
from longball.events.models import Event

# Under Kafka's default limit of 1 MB a record; a completed game is about 30 kB.
MAX_EVENT_BYTES: Final = 512 * 1024
MAX_CLOCK_LEAD: Final = timedelta(minutes=5)
_PROBLEMS_NAMED: Final = 3

EVENT: Final[TypeAdapter[Event]] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


class InvalidEventError(LongballError):
    """The bytes are not an event that Longball can accept."""


def encode(event: Event) -> bytes:
    """Canonical JSON: equal events give equal bytes, which is what breaks ties between them."""
    try:
        return event.__pydantic_serializer__.to_json(event, exclude_none=True)
    except AttributeError:
        raise InvalidEventError(f"{shown(event)} is not one of the event models") from None


def decode(payload: bytes | str, now: datetime | None = None) -> Event:
    """Validate an event. Given `now`, refuse one from the future: it would outrank all others."""
    if not isinstance(payload, bytes | str | bytearray):
        raise InvalidEventError(f"{shown(payload)} is not JSON as bytes or text")
    if len(payload) > MAX_EVENT_BYTES:
        raise InvalidEventError(f"the event is over the limit of {MAX_EVENT_BYTES:,} bytes")
    try:
        event = EVENT.validate_json(payload)
    except ValidationError as error:
        raise InvalidEventError(_reason(error)) from None
    if now is not None and event.observed_at > now + MAX_CLOCK_LEAD:
        raise InvalidEventError(
            f"observed_at: {event.observed_at.isoformat()} is more than five minutes in the future"
        )
    return event


def _reason(error: ValidationError) -> str:
    problems = []
    found = error.errors(include_input=False)
    # Pydantic also calls a list too short when it only lacks the items that were refused.
    found = [problem for problem in found if problem["type"] != "too_short"] or found
    for problem in found[:_PROBLEMS_NAMED]:
        field = ".".join(str(part) for part in problem["loc"][1:])  # the first part is the type
        message = problem["msg"][:300]
        if problem["type"] == "union_tag_not_found":
            field, message = "type", "Field required (names are lower case)"
        problems.append(f"{field}: {message}" if field else message)
    return "; ".join(problems)
