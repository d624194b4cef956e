"""Routes that ask what a forecast would be. They store nothing."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from fastapi import APIRouter, FastAPI, Query, Request, Response

from longball.documents.boards import Game
from longball.documents.what_if import WhatIf, WhatIfChoices
from longball.errors import LongballError
from longball.questions.subjects import subject_of
from longball_services.api.parameters import Day
from longball_services.api.shared import context_of, json_response, mirror_of

if TYPE_CHECKING:
    from longball.known_day import KnownGame

_T = TypeVar("_T")


@asynccontextmanager
async def _state(app: FastAPI) -> AsyncIterator[None]:
    app.state.what_if_turn, app.state.known_games = asyncio.Lock(), None
    yield


router = APIRouter(prefix="/api/v1", tags=["questions"], lifespan=_state)


def _text(description: str) -> Any:
    return Query(max_length=100, description=description)


@router.get("/what-if", response_model=WhatIf)
async def what_if(
    request: Request,
    player: Annotated[str | None, _text("The hitter's name or id.")] = None,
    team: Annotated[str | None, _text("Or ask about this team's whole game.")] = None,
    game: Annotated[str | None, _text("Or about the game with this id.")] = None,
    day: Day = None,
    wind_mph: float | None = None,
    wind_direction: Annotated[str | None, _text("Such as `out_to_left`.")] = None,
    temperature_f: float | None = None,
    roof: Annotated[str | None, _text("`open` or `closed`.")] = None,
    park: Annotated[str | None, _text("A park's name or id, or its team.")] = None,
    starter: Annotated[str | None, _text("The pitcher whom the hitter or team faces.")] = None,
    away_starter: Annotated[str | None, _text("A pitcher's name or id.")] = None,
    home_starter: Annotated[str | None, _text("A pitcher's name or id.")] = None,
    slot: Annotated[int | None, Query(description="His place in the order, from 1 to 9.")] = None,
) -> Response:
    """A hitter's or a whole game's forecast before and after some changes, and what moved."""
    subject = subject_of((await mirror_of(request).board(day)).document, player, team, game)

    def answer(known: "KnownGame") -> WhatIf:
        from longball.questions.supposing import Changes
        from longball.questions.what_if import what_if

        weather = wind_mph, wind_direction, temperature_f, roof
        changes = Changes(*weather, park, starter, away_starter, home_starter, slot)
        return what_if(known, subject, changes)

    return json_response(await _worked_out(request, subject.game, answer))


@router.get("/what-if/choices", response_model=WhatIfChoices)
async def what_if_choices(request: Request, day: Day = None) -> Response:
    """The parks and starting pitchers that a form can offer."""
    board = (await mirror_of(request).board(day)).document
    if not board["games"]:
        raise LongballError(f"There are no games on {board['date']}.")

    def answer(known: "KnownGame") -> WhatIfChoices:
        from longball.questions.what_if import choices

        return choices(known)

    return json_response(await _worked_out(request, board["games"][0], answer))


async def _worked_out(request: Request, game: Game, answer: Callable[["KnownGame"], _T]) -> _T:
    """One at a time and in a thread, so that no stream waits for it or for its imports."""
    state = request.app.state
    async with state.what_if_turn:
        if state.known_games is None:
            name = "longball_services.runtime.store.known_games"
            module = await asyncio.to_thread(import_module, name)
            state.known_games = module.KnownGames(context_of(request).redis)
        return await asyncio.to_thread(answer, await state.known_games.of(game))
