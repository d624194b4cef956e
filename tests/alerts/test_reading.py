"""Which games' updates reach the outbox."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from longball_services.alerts.addresses import Webhook
from longball_services.alerts.outbox import Outbox
from longball_services.alerts.reading import Reader
from longball_services.alerts.sending import Sender
from longball_services.alerts.wishes import Wishes
from tests.feeds.live_stack import FakeClock

NOON = datetime(2026, 6, 13, 16, tzinfo=UTC)


def home_run(day, at_bat_number):
    ball = {"batter_id": 1, "batter_name": "A", "team_id": 112, "distance_ft": None}
    ball |= {"at_bat_number": at_bat_number, "outcome": "home_run"}
    game = {"game_id": day, "date": f"2026-06-{day}", "simulated": False}
    return game | {"type": "contacts", "contacts": [ball], "removed": []}


@pytest.mark.parametrize(("replay", "told"), [(False, "13 13"), (True, "12 13 12 13")])
async def test_yesterdays_home_runs_are_news_only_if_the_game_was_known_in_time(
    context, replay, told
):
    context = replace(context, clock=FakeClock(NOON))
    address = Webhook("http://127.0.0.1:9/unused", 1)
    with closing(Outbox(None)) as outbox:
        senders = [Sender(address, outbox, context.clock)]
        reader = Reader(context, outbox, Wishes.of(context.settings), senders, replay)
        reader._digest("1-0", [home_run("12", 1), home_run("13", 1)])
        context.clock.set(NOON + timedelta(days=1))
        reader._digest("2-0", [home_run("12", 2), home_run("13", 2)])
        unsent = outbox.unsent(address.digest, 10).values()
    assert [alert.game_id for alert in unsent] == told.split()
