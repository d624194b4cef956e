"""Keeping what schedules say of a venue, so that its games score from a file as they did live."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

from longball.events.merging import Merge
from longball.events.models import Event, GameScheduled
from longball.flight.venues import remember_venues
from longball.flight.wall_files import bundled_walls
from longball_services.ledger.attempts import attempt


async def keep_venues(home: Path, events: Sequence[Event]) -> None:
    parks = {
        Merge().park([event]): None
        for event in sorted(events, key=lambda event: event.observed_at)
        if isinstance(event, GameScheduled)
        and not event.simulated
        and (event.venue_distances or event.venue_elevation_ft is not None)
    }
    if parks:
        keeping = asyncio.to_thread(remember_venues, home, parks, bundled_walls())
        await attempt("keep a venue's description", keeping)
