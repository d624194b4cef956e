"""What a bare `longball up` plays: MLB if it can, and until then a simulated day."""

import asyncio
import socket

from longball.errors import LongballError
from longball_services.cli.output import note
from longball_services.cli.serve import Source
from longball_services.cli.stack import run_stack
from longball_services.runtime.clock import Clock
from longball_services.runtime.settings import Settings


async def run_chosen(
    settings: Settings, listener: socket.socket, source: Source | None, speed: float | None
) -> None:
    been_real = settings.home / "been-live"
    # Whoever has their own servers, or real boards from before, has readers who expect real ones.
    has_real_boards = been_real.exists() or settings.redis_dir.exists()
    may_simulate = not (source or settings.redis_url or settings.kafka or has_real_boards)
    if may_simulate and (obstacle := await _obstacle_to_live(settings)):
        note(f"{obstacle}\nPlaying a simulated day instead, and going live when there are games.")
        async with asyncio.TaskGroup() as tasks:
            stand_in = Source("demo", speed=speed, is_stand_in=True)
            demo = tasks.create_task(run_stack(settings, listener, stand_in))
            while obstacle:
                await asyncio.sleep(settings.live_check_s)
                obstacle = await _obstacle_to_live(settings)
            demo.cancel()
        note("MLB has games today. Going live.")
    source = source or Source("live")
    if not source.is_throwaway:
        been_real.touch()
    await run_stack(settings, listener, source)


async def _obstacle_to_live(settings: Settings) -> str | None:
    from longball_services.feeds.live import has_games_today

    try:
        return None if await has_games_today(settings, Clock()) else "MLB has no games today."
    except LongballError as error:
        return f"MLB cannot be reached: {error}"
