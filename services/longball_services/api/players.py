"""The routes for a player's page, the leaderboards and the parks."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

from longball.documents.leaders import Leaders, Measure
from longball.documents.parks import Parks
from longball.documents.players import FoundPeople, Player, Role
from longball_services.api.parameters import Team
from longball_services.api.shared import context_of, json_response

router = APIRouter(prefix="/api/v1", tags=["questions"])

Season = Annotated[int | None, Query(ge=1871, le=2200, description="By default, the latest.")]


@router.get("/player", response_model=FoundPeople)
async def people(
    request: Request,
    text: Annotated[str, Query(alias="q", max_length=100, description="Part of a name.")],
) -> Response:
    """The players with a page who fit a name."""
    return await _answer(request, "people", text=text)


@router.get("/player/{player}", response_model=Player)
async def player(
    request: Request,
    player: Annotated[str, Path(max_length=100, description="His id or his name.")],
    season: Season = None,
) -> Response:
    """A hitter's or pitcher's talent, contact, parks and forecasts."""
    return await _answer(request, "player", given=player, season=season)


@router.get("/leaders", response_model=Leaders)
async def leaders(
    request: Request,
    season: Season = None,
    role: Role = "hitter",
    by: Measure = "power",
    team: Team = None,
    min_pa: Annotated[
        int | None, Query(ge=0, le=10_000, description="By default, Savant's qualifier.")
    ] = None,
    limit: Annotated[int | None, Query(ge=1, le=10_000, description="Only this many.")] = None,
) -> Response:
    """A season's leaders in power, xwOBA, or home runs against expected."""
    narrowing = {"team": team or None, "min_pa": min_pa, "limit": limit}
    return await _answer(request, "leaders", season=season, role=role, by=by, **narrowing)


@router.get("/parks", response_model=Parks)
async def parks(
    request: Request,
    season: Season = None,
    park: Annotated[
        str | None, Query(max_length=100, description="Only this park: its name, id or team.")
    ] = None,
) -> Response:
    """Each park's factors by side, what wind and warmth do there, its carry and its wall."""
    return await _answer(request, "parks", season=season, park=park or None)


async def _answer(request: Request, question: str, **asked: Any) -> Response:
    """The worker keeps the tables, and is the one that knows when they are out of date."""
    home, worker = context_of(request).settings.home, request.app.state.lookups
    return json_response(
        await worker.ask("almanac_jobs.answer", cache=False, question=question, home=home, **asked)
    )
