"""Routes for how the boards came to be what they are: a day's moves, and a hitter's."""

from datetime import date
from typing import Annotated, Final

from fastapi import APIRouter, HTTPException, Query, Request, Response

from longball.day_board import without_hitters
from longball.documents.revisions import HitterDetail, Move, Moves, News
from longball.names import team_named
from longball.pregame.explanation import explain
from longball.story.game import GameStory
from longball_services.api.boards import live_game
from longball_services.api.parameters import Day, Game, GameId, Team
from longball_services.api.shared import context_of, json_response
from longball_services.api.stories import Stories
from longball_services.runtime.store import keys
from longball_services.runtime.store.boards import current_day

_UPDATES: Final = 60

router = APIRouter(prefix="/api/v1", tags=["board"])


@router.get("/moves", response_model=Moves)
async def moves(
    request: Request,
    day: Day = None,
    team: Team = None,
    game: Game = None,
    limit: Annotated[int, Query(ge=1, le=200, description="Only this many.")] = _UPDATES,
) -> Response:
    """The latest updates to a day's games, oldest first, each with what it changed."""
    day, stories = await _stories_on(request, day)
    found = [move for each in stories if game in (None, "", each) for move in stories[each].moves()]
    if team:
        team_id = team_named(team).team_id
        found = [move for move in found if team_id in _team_ids(move)]
    found = sorted(found, key=lambda move: move["published_at"])[-limit:]
    simulated = any(move["simulated"] for move in found)
    return json_response(Moves(date=day.isoformat(), simulated=simulated, updates=found))


@router.get("/news", response_model=News)
async def news(request: Request, day: Day = None) -> Response:
    """For each of a day's games, its scratches and its changes of starter, date or time."""
    day, stories = await _stories_on(request, day)
    games = {game_id: story.news() for game_id, story in stories.items()}
    return json_response(News(date=day.isoformat(), games=games))


@router.get("/games/{game_id}/hitters/{batter_id}", response_model=HitterDetail)
async def hitter(request: Request, game_id: GameId, batter_id: int) -> Response:
    """A hitter's row, what each factor adds to it, and each revision of it with its causes."""
    board = await live_game(request, game_id)
    story = (await _stories(request).of([game_id]))[game_id]
    present = next((row for row in board["hitters"] if row["batter_id"] == batter_id), None)
    if (row := present or story.last_row_of(batter_id)) is None:
        raise HTTPException(404, "That hitter is not on this game's board.")
    return json_response(
        HitterDetail(
            simulated=board["simulated"],
            game=without_hitters(board),
            hitter=row,
            on_board=present is not None,
            explanation=explain(row),
            revisions=story.revisions_of(row["side"], batter_id),
        )
    )


def _stories(request: Request) -> Stories:
    stories: Stories = request.app.state.stories
    return stories


async def _stories_on(request: Request, day: date | None) -> tuple[date, dict[str, GameStory]]:
    context = context_of(request)
    day = day or await current_day(context.redis, context.clock.now())
    game_ids = await context.redis.smembers(keys.games_on(day))
    return day, await _stories(request).of(each.decode() for each in game_ids)


def _team_ids(move: Move) -> tuple[int, int]:
    return move["game"]["away"]["team_id"], move["game"]["home"]["team_id"]
