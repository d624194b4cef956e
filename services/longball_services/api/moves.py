"""The route from which a page that has just opened learns what moved before it did."""

from typing import Final, cast

import orjson
from fastapi import APIRouter, Request, Response

from longball.documents.revisions import Move, MovedHitter, Moves
from longball.documents.updates import BoardUpdate
from longball_services.api.parameters import Day
from longball_services.api.shared import context_of, json_response
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.boards import current_day

_UPDATES: Final = 60

router = APIRouter(prefix="/api/v1", tags=["board"])


@router.get("/moves", response_model=Moves)
async def moves(request: Request, day: Day = None) -> Response:
    """The latest 60 updates to a day's games, oldest first, with each hitter's row cut short."""
    context = context_of(request)
    day = day or await current_day(context.redis, context.clock.now())
    pipeline = context.redis.pipeline(transaction=False)
    for game_id in await context.redis.smembers(keys.games_on(day)):
        pipeline.lrange(keys.revisions("board", game_id.decode()), -_UPDATES, -1)
    positions = [position.decode() for game in await pipeline.execute() for position in game]
    for position in sorted(positions, key=updates.order)[-_UPDATES:]:
        pipeline.xrange(keys.UPDATES, position, position)
    found = [
        _cut_short(orjson.loads(fields[updates.FIELD]))
        for entries in await pipeline.execute()
        for _, fields in entries
    ]
    simulated = any(update["simulated"] for update in found)
    return json_response(Moves(date=day.isoformat(), simulated=simulated, updates=found))


def _cut_short(update: BoardUpdate) -> Move:
    hitters = [
        MovedHitter(
            batter_id=row["batter_id"],
            name=row["name"],
            probability=row["probability"],
            previous_probability=row["previous_probability"],
        )
        for row in update["hitters"]
    ]
    return cast(Move, {**update, "hitters": hitters})
