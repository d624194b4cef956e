"""What the readers of outside replies share."""

import json
from typing import Any, Final, TypeVar

from pydantic import BaseModel, ValidationError

from longball.errors import LongballError

M = TypeVar("M", bound=BaseModel)

MAX_REPLY_BYTES: Final = 32 * 2**20  # a game's feed is about 1 MB, a season's schedule 4 MB
_LONGEST_REASON: Final = 200  # it may quote the reply


class BadReplyError(LongballError):
    """The body is not what was asked for: an error page, say, or half a document."""


def parse(model: type[M], body: bytes) -> M:
    """Raises BadReplyError, naming the first thing that is wrong."""
    try:
        return model.model_validate(json.loads(body))
    except ValidationError as error:
        raise bad_reply(error) from None
    except (ValueError, RecursionError) as error:
        raise BadReplyError(f"Invalid JSON: {error}"[:_LONGEST_REASON]) from None


def bad_reply(error: ValidationError) -> BadReplyError:
    problem = error.errors(include_input=False)[0]
    where = ".".join(str(part) for part in problem["loc"])
    reason = f"{where}: {problem['msg']}" if where else problem["msg"]
    return BadReplyError(reason[:_LONGEST_REASON])


def plausible(model: type[M], **fields: Any) -> M:
    """Build `model` without its impossible optional values: one bad reading must not cost a game.

    Raises BadReplyError if a required value is impossible.
    """
    try:
        return model(**fields)
    except ValidationError as error:
        impossible = {problem["loc"][0] for problem in error.errors() if problem["loc"]}
        kept = {name: value for name, value in fields.items() if name not in impossible}
        try:
            return model(**kept)
        except ValidationError:
            raise bad_reply(error) from None
