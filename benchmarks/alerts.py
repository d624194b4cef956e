"""From publishing a scratch or a home run to its alert's arrival at a loopback webhook."""

import statistics
import time

import redis

from benchmarks.live_stack import send, whole_stack
from longball_services.alerts.sending import GATHER_S
from tests.alerts.webhook import Webhook
from tests.events.made import CUBS, SCRATCHED, ball, lineup, scheduled
from tests.stack.servers import wait_for

ROUNDS = 10


def main() -> None:
    with (
        Webhook() as webhook,
        # The second address is dead, and must cost the first nothing.
        whole_stack(
            LONGBALL_ALERT_URLS=f"{webhook.url} http://127.0.0.1:9",
            LONGBALL_ALERT_WATCH=str(CUBS[0]),
        ) as (_, redis_url),
    ):
        client = redis.from_url(redis_url)
        send(client, [scheduled(), lineup(-180)])
        time.sleep(2)
        kinds = {
            "a scratch or a return": [
                lineup(step - 100, (SCRATCHED, CUBS)[step % 2]) for step in range(ROUNDS)
            ],
            "a home run": [ball(step, step + 1) for step in range(ROUNDS)],
        }
        for kind, events in kinds.items():
            waits_ms = []
            for event in events:
                count, sent_at = len(webhook.messages), time.perf_counter()
                send(client, [event])
                (message,) = wait_for(lambda count=count: webhook.messages[count:], "the alert")
                waits_ms.append(1000 * (message.at - sent_at))
            median_ms, worst_ms = statistics.median(waits_ms), max(waits_ms)
            print(f"{kind}: median {median_ms:.0f} ms, worst {worst_ms:.0f} ms")
    print(f"Of each, {1000 * GATHER_S:.0f} ms is spent gathering a burst. The target is 1,000 ms.")
