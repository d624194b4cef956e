"""Routes for the board, its games and hitters, and the stream of their updates."""

import asyncio
from collections.abc import Iterable
from typing import Annotated, Final

import orjson
from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from sse_starlette import EventSourceResponse

from longball.day_board import hitter_table, narrowed, without_hitters
from longball.documents.base import Document
from longball.documents.boards import DayBoard, GameBoard, LiveBoard
from longball.documents.contacts import GameContacts
from longball.documents.hitters import HitterRow
from longball.documents.revisions import HitterDetail, HitterRevision
from longball.documents.updates import BoardUpdate, StreamMessage
from longball.pregame.explanation import explain
from longball.xwoba.totals import totals
from longball_services.api.mirror import MAX_STREAMS
from longball_services.api.parameters import Day, Game, GameId, Limit, Team
from longball_services.api.shared import (
    CsvResponse,
    context_of,
    csv_response,
    json_response,
    mirror_of,
)
from longball_services.runtime.store import keys, updates
from longball_services.runtime.store.boards import stored_dates

_SEND_TIMEOUT_S: Final = 20
_STREAMED: Final = {"model": StreamMessage, "description": "Each event's `data` is one of these."}

router = APIRouter(prefix="/api/v1", tags=["board"])


class Dates(Document):
    """The days that have a board."""

    dates: list[str]
    """Earliest first."""


@router.get("/board", response_model=LiveBoard)
async def board(
    request: Request, day: Day = None, team: Team = None, game: Game = None, limit: Limit = None
) -> Response:
    """A day's games and hitters, likeliest first. The stream can go on from its `cursor`."""
    built = await mirror_of(request).board(day)
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    if team or game or limit:
        return json_response(narrowed(built.document, team, game, limit), headers)
    if "gzip" in request.headers.get("accept-encoding", ""):
        return json_response(built.gzipped, headers | {"Content-Encoding": "gzip"})
    return json_response(built.body, headers)


@router.get("/board.csv", response_class=CsvResponse)
async def board_csv(
    request: Request, day: Day = None, team: Team = None, game: Game = None, limit: Limit = None
) -> Response:
    """The same board as a flat table."""
    chosen = narrowed((await mirror_of(request).board(day)).document, team, game, limit)
    return csv_response(await asyncio.to_thread(_as_csv, chosen), f"longball-{chosen['date']}")


@router.get("/dates", response_model=Dates)
async def dates(request: Request) -> Response:
    """The days that have a board."""
    return json_response({"dates": await stored_dates(context_of(request).redis)})


@router.get("/games/{game_id}", response_model=GameBoard)
async def game(request: Request, game_id: GameId) -> Response:
    """One game, with its `status`, whether it is `frozen`, and its `hitters`."""
    return json_response(await _stored_game(request, game_id))


@router.get("/games/{game_id}/contacts", response_model=GameContacts)
async def contacts(request: Request, game_id: GameId) -> Response:
    """The game's balls in play, scored, and their totals by hitter, pitcher, team and game."""
    if stored := await context_of(request).redis.get(keys.contacts(game_id)):
        return json_response(stored)
    scheduled = orjson.loads(await _stored_game(request, game_id))
    heading = {name: scheduled[name] for name in ("game_id", "date", "simulated")}
    return json_response({**heading, "contacts": [], "totals": totals([]), "revision": 0})


@router.get("/games/{game_id}/hitters/{batter_id}", response_model=HitterDetail)
async def hitter(request: Request, game_id: GameId, batter_id: int) -> Response:
    """A hitter's row, what each factor adds to it, and each revision of it with its causes."""
    stored: GameBoard = orjson.loads(await _stored_game(request, game_id))
    if (row := _row_of(stored["hitters"], batter_id)) is None:
        raise HTTPException(404, "That hitter is not on this game's board.")
    redis = context_of(request).redis
    pipeline = redis.pipeline(transaction=False)
    for position in await redis.lrange(keys.revisions("board", game_id), 0, -1):
        pipeline.xrange(keys.UPDATES, position, position)
    published: list[BoardUpdate] = [
        orjson.loads(fields[updates.FIELD])
        for entries in await pipeline.execute()
        for _, fields in entries
    ]
    revisions = [
        HitterRevision(
            revision=update["revision"],
            published_at=update["published_at"],
            causes=update["causes"],
            probability=then["probability"],
            lineup_status=then["lineup_status"],
            slot=then["slot"],
            formula_probability=then["formula"]["probability"],
        )
        for update in published
        if (then := _row_of(update["hitters"], batter_id))
    ]
    return json_response(
        HitterDetail(
            simulated=stored["simulated"],
            game=without_hitters(stored),
            hitter=row,
            explanation=explain(row),
            revisions=revisions,
        )
    )


@router.get("/stream", response_class=EventSourceResponse, responses={200: _STREAMED})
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
    mirror = mirror_of(request)
    if mirror.open_streams >= MAX_STREAMS:
        raise HTTPException(
            503, f"{MAX_STREAMS:,} streams are open already.", {"Retry-After": "10"}
        )
    frames = mirror.stream(last_event_id or cursor, day)
    return EventSourceResponse(frames, ping=0, send_timeout=_SEND_TIMEOUT_S)


def _as_csv(board: DayBoard) -> str:
    from longball.csv_output import to_csv  # slow to load, which must not hold up the streams

    return to_csv(hitter_table(board))


async def _stored_game(request: Request, game_id: str) -> bytes:
    stored: bytes | None = await context_of(request).redis.get(keys.game(game_id))
    if stored is None:
        raise HTTPException(404, "No game with that id is scheduled.")
    return stored


def _row_of(rows: Iterable[HitterRow], batter_id: int) -> HitterRow | None:
    return next((row for row in rows if row["batter_id"] == batter_id), None)
