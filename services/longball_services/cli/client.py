"""How a command talks to the running stack."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from longball_services.runtime.context import Context

_T = TypeVar("_T")


def ask_stack(work: Callable[["Context"], Awaitable[_T]], sends: bool = False) -> _T:
    """Say that the work `sends` events, and it is refused by a stack that would drop them."""
    import asyncio
    import signal

    from longball_services.runtime.client import ask
    from longball_services.runtime.process.discovery import refuse_a_stand_in, with_running_stack
    from longball_services.runtime.process.logs import configure_logs
    from longball_services.runtime.settings import load_settings

    # There is nothing to tidy, and asyncio's own handler cannot interrupt a read from a pipe.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    settings = with_running_stack(load_settings())
    if sends:
        refuse_a_stand_in(settings)
    configure_logs("cli", settings, libraries=False)

    return asyncio.run(ask(settings, work))
