"""Routes for whoever runs the stack: health, readiness and metrics."""

import asyncio
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Final, Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest

from longball.documents.base import Document
from longball.vocabulary import SIDES
from longball_services.api.shared import context_of, json_response
from longball_services.runtime.context import Context
from longball_services.runtime.outages import OUTAGES
from longball_services.runtime.process import metrics
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import current_day, read_games, stored_dates
from longball_services.runtime.store.sources import CONSUMERS, read_freshness

_LINEUP_DUE: Final = timedelta(minutes=45)

router = APIRouter(tags=["operations"])


class Health(Document):
    """All is well. If it is not, the answer is a 503."""

    status: Literal["ok", "ready"]


@router.get("/healthz", response_model=Health)
async def healthz() -> Response:
    """The process is up."""
    return json_response({"status": "ok"})


@router.get("/readyz", response_model=Health)
async def readyz(request: Request) -> Response:
    """Redis answers and, under `longball up`, every other service is ready too."""
    others = request.app.state.ready_with
    _, *alive = await context_of(request).redis.mget(keys.EPOCH, *map(keys.alive, others))
    if missing := [name for name, beat in zip(others, alive, strict=True) if not beat]:
        raise HTTPException(503, f"Waiting for {', '.join(missing)}.")
    return json_response({"status": "ready"})


@router.get("/metrics", response_class=PlainTextResponse)
async def prometheus(request: Request) -> Response:
    """Prometheus metrics."""
    state = _State()
    state.set("longball_open_streams", "Open event streams.", request.app.state.mirror.open_streams)
    try:
        await _read_state(context_of(request), state)
        redis_up = True
    except OUTAGES:
        redis_up = False
    state.set("longball_redis_up", "Whether Redis answered this scrape.", redis_up)
    counted = await asyncio.to_thread(generate_latest, metrics.registry())
    return Response(counted + state.text(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


class _State:
    """Gauges that are read afresh for each scrape."""

    def __init__(self) -> None:
        self._families: dict[str, Metric] = {}

    def set(self, name: str, meaning: str, value: float, **labels: str) -> None:
        family = self._families.setdefault(name, Metric(name, meaning, "gauge"))
        family.add_sample(name, labels, float(value))

    def collect(self) -> Iterable[Metric]:
        return self._families.values()

    def text(self) -> bytes:
        return generate_latest(self)


async def _read_state(context: Context, state: _State) -> None:
    now = context.clock.now()
    freshness = await read_freshness(context.redis, now)
    stalled = {service["name"] for service in freshness["stalled"]}
    for name in CONSUMERS:
        meaning = "Whether a consumer has not started, has stopped or is halted."
        state.set("longball_consumer_stalled", meaning, name in stalled, service=name)
    meaning = "Losses of data noticed in the last 24 hours."
    state.set("longball_recent_losses", meaning, len(freshness["losses"]))
    for source in freshness["sources"]:
        name = source["name"]
        state.set(
            "longball_source_stale", "Whether a source is stale.", source["stale"], source=name
        )
        if source["last_ok_at"]:
            age_s = (now - datetime.fromisoformat(source["last_ok_at"])).total_seconds()
            state.set(
                "longball_source_age_seconds", "Since its last good reply.", age_s, source=name
            )

    day = await current_day(context.redis, now)
    games = await read_games(context.redis, day)
    state.set("longball_games", "Games on the current board.", len(games))
    if games:
        through = date.fromisoformat(max(game["ratings_through"] for game in games))
        meaning = "From the last day in the current board's ratings to the board's date."
        state.set("longball_ratings_age_days", meaning, (day - through).days)
        missed = [each for each in await stored_dates(context.redis) if through < each < day]
        meaning = "Earlier days with games that the current board's ratings do not count."
        state.set("longball_ratings_days_missed", meaning, len(missed))
    waiting = [
        game
        for game in games
        if game["status"] in ("scheduled", "delayed")
        and not (game["frozen"] or game.get("start_time_tbd"))
        and abs(datetime.fromisoformat(game["starts_at"]) - now) < _LINEUP_DUE
        and any(game[side]["lineup_status"] != "confirmed" for side in SIDES)
    ]
    meaning = "Games within 45 minutes of their start that lack a confirmed lineup."
    state.set("longball_games_without_lineup", meaning, len(waiting))
