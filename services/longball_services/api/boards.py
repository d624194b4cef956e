"""Routes for the board, its games and results, and the stream of their updates."""

import asyncio
from typing import Annotated, Final

import orjson
from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from sse_starlette import EventSourceResponse

from longball.board_search import StatusChoice, searched
from longball.day_board import hitter_table, narrowed
from longball.day_results import day_results
from longball.documents.base import Document
from longball.documents.boards import DayBoard, GameBoard, LiveBoard
from longball.documents.contacts import GameContacts
from longball.documents.results import DayResults
from longball.documents.updates import StreamMessage
from longball.xwoba.totals import totals
from longball_services.api.mirror import MAX_STREAMS
from longball_services.api.parameters import Day, Excel, Game, GameId, Limit, Team
from longball_services.api.shared import (
    CsvResponse,
    context_of,
    csv_response,
    json_response,
    mirror_of,
)
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import stored_dates, with_results

_SEND_TIMEOUT_S: Final = 20
_STREAMED: Final = {"model": StreamMessage, "description": "Each event's `data` is one of these."}

Sought = Annotated[
    str,
    Query(alias="q", max_length=200, description="Words of a hitter's, team's or starter's name."),
]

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
    request: Request,
    day: Day = None,
    team: Team = None,
    game: Game = None,
    limit: Limit = None,
    text: Sought = "",
    status: Annotated[StatusChoice | None, Query(description="Only this lineup status.")] = None,
    upcoming: Annotated[bool, Query(description="Only the games that have not begun.")] = False,
    excel: Excel = False,
) -> Response:
    """The same board as a flat table, which also takes the dashboard's filters."""
    whole = (await mirror_of(request).board(day)).document
    chosen = narrowed(searched(whole, text, status, upcoming), team, game, limit)
    table = await asyncio.to_thread(_as_csv, chosen)
    return csv_response(table, f"longball-{chosen['date']}", excel)


@router.get("/results", response_model=DayResults)
async def results(request: Request, day: Day = None) -> Response:
    """A day's finished games summed up: home runs expected and hit, the top ten, the long shots."""
    return json_response(day_results((await mirror_of(request).board(day)).document))


@router.get("/dates", response_model=Dates)
async def dates(request: Request) -> Response:
    """The days that have a board."""
    return json_response({"dates": await stored_dates(context_of(request).redis)})


@router.get("/games/{game_id}", response_model=GameBoard)
async def game(request: Request, game_id: GameId) -> Response:
    """One game, with its `status`, whether it is `frozen`, and its `hitters`."""
    return json_response(await live_game(request, game_id))


@router.get("/games/{game_id}/contacts", response_model=GameContacts)
async def contacts(request: Request, game_id: GameId) -> Response:
    """The game's balls in play, scored, and their totals by hitter, pitcher, team and game."""
    if stored := await context_of(request).redis.get(keys.contacts(game_id)):
        return json_response(stored)
    scheduled = orjson.loads(await _stored_game(request, game_id))
    heading = {name: scheduled[name] for name in ("game_id", "date", "simulated")}
    return json_response({**heading, "contacts": [], "totals": totals([]), "revision": 0})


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


async def live_game(request: Request, game_id: str) -> GameBoard:
    """The game's board with its result so far."""
    stored = orjson.loads(await _stored_game(request, game_id))
    return (await with_results(context_of(request).redis, [stored]))[0]


def _as_csv(board: DayBoard) -> str:
    from longball.csv_output import to_csv  # slow to load, which must not hold up the streams

    return to_csv(hitter_table(board))


async def _stored_game(request: Request, game_id: str) -> bytes:
    stored: bytes | None = await context_of(request).redis.get(keys.game(game_id))
    if stored is None:
        raise HTTPException(404, "No game with that id is scheduled.")
    return stored
