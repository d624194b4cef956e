"""The lag metric means the same on every bus: what the whole group has yet to finish."""

import asyncio

import pytest

from longball_services.runtime.bus.base import Outgoing
from tests.stack.fixtures import eventually, serving

WEATHER = "longball.weather"


@pytest.mark.parametrize("bus_kind", ["streams", "tansu"], indirect=True)
async def test_a_consumer_stuck_on_its_first_event_shows_the_whole_backlog(bus_kind, context):
    unstuck = asyncio.Event()

    async def deliver(_):
        await unstuck.wait()

    def consumer(own):
        return own.bus.consume("stuck", [WEATHER], deliver, own.ready.set)

    async with serving("stuck", consumer) as own:

        async def lag_is(events):
            return await own.bus.lag("stuck", [WEATHER]) == events

        for number in range(7):  # singly, since Tansu miscounts the end of a longer batch
            await context.bus.send([Outgoing(WEATHER, f"game-{number}", b"{}")])
        await eventually(lambda: lag_is(7), timeout_s=20)
        unstuck.set()
        await eventually(lambda: lag_is(0))
