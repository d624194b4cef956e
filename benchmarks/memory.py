"""Each service's memory, and Redis's, over 30 simulated days and then 15 more.

A day lasts four seconds, and the retention is scaled to match: fourteen of those days.
"""

import time

import psutil
import redis

from benchmarks.live_stack import send, simulated, whole_stack

DAY_S = 4
DAYS = 45
BURSTS = 20


def main() -> None:
    with whole_stack(LONGBALL_RETENTION_DAYS=str(14 * DAY_S / 86_400)) as (up, url):
        client = redis.from_url(url)
        services = {
            process.cmdline()[process.cmdline().index("serve") + 1]: process
            for process in psutil.Process(up.process.pid).children()
            if "serve" in process.cmdline()
        }
        print(
            "day"
            + "".join(f"{name:>13}" for name in (*services, "Redis", "Redis keys"))
            + "   (MB)"
        )
        began = time.monotonic()
        for days_on in range(1, DAYS + 1):
            events = simulated(days_on)
            for burst in range(BURSTS):
                time.sleep(
                    max(0, began + (days_on - 1 + burst / BURSTS) * DAY_S - time.monotonic())
                )
                share = events[burst * len(events) // BURSTS : (burst + 1) * len(events) // BURSTS]
                send(client, share)
                up.get("/api/v1/board")
            if days_on % 5 == 0:
                sizes = [process.memory_info().rss for process in services.values()]
                sizes.append(client.info("memory")["used_memory"])
                cells = "".join(f"{size / 1e6:13.1f}" for size in sizes)
                print(f"{days_on:3}{cells}{client.dbsize():13,}", flush=True)
