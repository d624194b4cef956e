"""Every check, in turn. One that fails does not stop the others."""

from collections.abc import Callable, Iterator
from typing import Final

from longball.errors import LongballError
from longball_services.doctor import home
from longball_services.doctor.findings import Finding, State
from longball_services.doctor.redis_files import redis_files
from longball_services.doctor.stack import stack
from longball_services.runtime.settings import Settings

Check = Callable[[Settings, bool], Iterator[Finding]]

# The history comes before the ledger, whose ratings are worked out from it.
_OF_THE_HOME: Final[dict[str, Check]] = {
    "permissions": home.permissions,
    "disk": home.disk,
    "history": home.history,
    "ledger and ratings": home.ledger,
    "pregame models": home.pregame_models,
    "xwOBA model": home.xwoba_model,
    "walls": home.walls,
    "Redis's files": redis_files,
}


def examine(settings: Settings, repair: bool) -> list[tuple[str, Finding]]:
    """Each finding beside the part that it is about."""
    if settings.home.is_dir():
        checks, findings = _OF_THE_HOME, []
    else:
        checks, findings = {}, [("home", Finding(State.NOTE, f"There is no {settings.home} yet."))]
    for part, check in (checks | {"stack": stack}).items():
        found = list(_run(check, settings, repair)) or [Finding(State.OK, "")]
        findings += [(part, finding) for finding in found]
    return findings


def _run(check: Check, settings: Settings, repair: bool) -> Iterator[Finding]:
    try:
        yield from check(settings, repair)
    except (LongballError, OSError) as error:
        yield Finding(State.WRONG, str(error))
