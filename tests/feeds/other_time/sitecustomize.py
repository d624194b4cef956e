"""On PYTHONPATH, this sets every service's clock by the file that LONGBALL_TEST_CLOCK names.

The file holds the seconds to add to the real time, so the clock runs on between jumps.
"""

import asyncio
import os
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from longball_services.runtime.clock import Clock

OFFSET = Path(os.environ["LONGBALL_TEST_CLOCK"])


def now(self):
    return datetime.now(UTC) + timedelta(seconds=float(OFFSET.read_text()))


async def sleep(self, seconds):
    until = self.now() + timedelta(seconds=seconds)
    while (left_s := (until - self.now()).total_seconds()) > 0:
        await asyncio.sleep(min(left_s, 0.05))


Clock.now, Clock.sleep = now, sleep

if "sync" in sys.orig_argv:  # a loopback server needs no politeness
    from longball_services.feeds.sync import downloader

    downloader.PAUSE_S = 0
