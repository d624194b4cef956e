"""The route for a day's slate."""

from fastapi import APIRouter, Request, Response

from longball.documents.slate import Slate
from longball.questions.slate import day_slate
from longball_services.api.parameters import Day, Game, Limit, Team
from longball_services.api.shared import json_response, mirror_of

router = APIRouter(prefix="/api/v1", tags=["questions"])


@router.get("/slate", response_model=Slate)
async def slate(
    request: Request, day: Day = None, team: Team = None, game: Game = None, limit: Limit = None
) -> Response:
    """The home runs to expect of each game, team, starting pitcher and hitter."""
    board = await mirror_of(request).board(day)
    return json_response(day_slate(board.document, team, game, limit))
