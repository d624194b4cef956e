"""Jobs whose failure must not stop the record from being kept, since they will come round again."""

from collections.abc import Awaitable

import structlog

from longball.errors import LongballError

log = structlog.get_logger()


async def attempt(job: str, work: Awaitable[object]) -> bool:
    """Whether it worked. If not, the log says why."""
    try:
        await work
    except (LongballError, OSError) as error:
        log.warning(f"could not {job}", reason=str(error))
    except Exception:
        log.exception(f"could not {job}")
    else:
        return True
    return False
