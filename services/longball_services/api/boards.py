"""Routes for the board, its games and hitters, and the stream of their updates."""

import asyncio
from datetime import date
from typing import Annotated, Any, Final

import orjson
from fastapi import APIRouter, Header, HTTPException, Path, Query, Request, Response
from pydantic import BeforeValidator
from sse_starlette import EventSourceResponse

from longball.day_board import hitter_table
from longball.pregame.explanation import explain
from longball.xwoba.totals import totals
from longball_services.api.mirror import MAX_STREAMS, Mirror
from longball_services.api.shared import context_of, csv_response, json_response
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.boards import stored_dates

_SEND_TIMEOUT_S: Final = 20

router = APIRouter(prefix="/api/v1", tags=["board"])


def _date_or_none(text: str | None) -> date | None:
    """Pydantic would refuse an empty field, and take a bare number for Unix time."""
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise ValueError("expected a valid date, like 2025-07-04") from None


Day = Annotated[
    date | None,
    BeforeValidator(_date_or_none),
    Query(alias="date", description="By default, the day being played."),
]
GameId = Annotated[str, Path(max_length=64)]


def _mirror(request: Request) -> Mirror:
    mirror: Mirror = request.app.state.mirror
    return mirror


@router.get("/board")
async def board(request: Request, day: Day = None) -> Response:
    """A day's games and hitters, likeliest first. The stream can go on from its `cursor`."""
    built = await _mirror(request).board(day)
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return json_response(built.gzipped, headers | {"Content-Encoding": "gzip"})
    return json_response(built.body, headers)


@router.get("/board.csv", response_class=Response)
async def board_csv(request: Request, day: Day = None) -> Response:
    """The same board as a flat table."""
    document = orjson.loads((await _mirror(request).board(day)).body)
    return csv_response(await asyncio.to_thread(_as_csv, document), f"longball-{document['date']}")


@router.get("/dates")
async def dates(request: Request) -> Response:
    """The days that have a board."""
    return json_response({"dates": await stored_dates(context_of(request).redis)})


@router.get("/games/{game_id}")
async def game(request: Request, game_id: GameId) -> Response:
    """One game, with its `status`, whether it is `frozen`, and its `hitters`."""
    return json_response(await _stored_game(request, game_id))


@router.get("/games/{game_id}/contacts")
async def contacts(request: Request, game_id: GameId) -> Response:
    """The game's balls in play, scored, and their totals by hitter, pitcher, team and game."""
    if stored := await context_of(request).redis.get(keys.contacts(game_id)):
        return json_response(stored)
    scheduled = orjson.loads(await _stored_game(request, game_id))
    heading = {name: scheduled[name] for name in ("game_id", "date", "simulated")}
    return json_response({**heading, "contacts": [], "totals": totals([]), "revision": 0})


@router.get("/games/{game_id}/hitters/{batter_id}")
async def hitter(request: Request, game_id: GameId, batter_id: int) -> Response:
    """A hitter's row, what each factor adds to it, and each revision of it with its causes."""
    document = orjson.loads(await _stored_game(request, game_id))
    if (row := _row_of(document, batter_id)) is None:
        raise HTTPException(404, "That hitter is not on this game's board.")
    redis = context_of(request).redis
    pipeline = redis.pipeline(transaction=False)
    for position in await redis.lrange(keys.revisions("board", game_id), 0, -1):
        pipeline.xrange(keys.UPDATES, position, position)
    revisions = []
    for entries in await pipeline.execute():
        for _, fields in entries:
            update = orjson.loads(fields[updates.FIELD])
            if then := _row_of(update, batter_id):
                revisions.append(
                    {name: update[name] for name in ("revision", "published_at", "causes")}
                    | {name: then[name] for name in ("probability", "lineup_status", "slot")}
                    | {"formula_probability": then["formula"]["probability"]}
                )
    del document["hitters"]
    return json_response(
        {
            "simulated": document["simulated"],
            "game": document,
            "hitter": row,
            "explanation": explain(row),
            "revisions": revisions,
        }
    )


@router.get("/stream", response_class=EventSourceResponse)
async def stream(
    request: Request,
    day: Day = None,
    cursor: Annotated[str | None, Query(max_length=100)] = None,
    last_event_id: Annotated[str | None, Header(max_length=100)] = None,
) -> Response:
    """Server-sent events of `type` `snapshot`, `board`, `contacts` or `status`.

    It resumes after `Last-Event-ID` or `cursor`. With neither, or one too old, it begins with a
    snapshot of the board for `date`. Updates are for every date.
    """
    mirror = _mirror(request)
    if mirror.open_streams >= MAX_STREAMS:
        raise HTTPException(
            503, f"{MAX_STREAMS:,} streams are open already.", {"Retry-After": "10"}
        )
    frames = mirror.stream(last_event_id or cursor, day)
    return EventSourceResponse(frames, ping=0, send_timeout=_SEND_TIMEOUT_S)


def _as_csv(board: dict[str, Any]) -> str:
    from longball.csv_output import to_csv  # slow to load, which must not hold up the streams

    return to_csv(hitter_table(board))


async def _stored_game(request: Request, game_id: str) -> bytes:
    stored: bytes | None = await context_of(request).redis.get(keys.game(game_id))
    if stored is None:
        raise HTTPException(404, "No game with that id is scheduled.")
    return stored


def _row_of(document: dict[str, Any], batter_id: int) -> dict[str, Any] | None:
    return next((row for row in document["hitters"] if row["batter_id"] == batter_id), None)
