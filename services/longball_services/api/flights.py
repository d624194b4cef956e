"""One of a game's balls against the wall of every park."""

from datetime import date

import numpy as np
import orjson
from fastapi import APIRouter, HTTPException, Request, Response

from longball.documents.contacts import GameContacts
from longball.documents.flights import BallInParks
from longball.flight.leaving import league_outfields
from longball.flight.trials import ball_in_parks
from longball_services.api.parameters import GameId
from longball_services.api.shared import context_of, json_response
from longball_services.runtime.store import keys
from longball_services.runtime.walls import current_walls

router = APIRouter(prefix="/api/v1", tags=["board"])


@router.get("/games/{game_id}/contacts/{at_bat_number}/parks", response_model=BallInParks)
async def ball_parks(request: Request, game_id: GameId, at_bat_number: int) -> Response:
    """How far the ball would fly in each of the thirty parks, and how far it would have to."""
    context = context_of(request)
    if (stored := await context.redis.get(keys.contacts(game_id))) is None:
        raise HTTPException(404, "That game has no ball in play.")
    game: GameContacts = orjson.loads(stored)
    ball = next((each for each in game["contacts"] if each["at_bat_number"] == at_bat_number), None)
    if ball is None:
        raise HTTPException(404, "That at-bat has no ball in play.")
    speed, angle, spray = (
        ball["launch_speed_mph"],
        ball["launch_angle_deg"],
        ball["spray_angle_deg"],
    )
    if speed is None or angle is None or spray is None or "park" not in game:
        raise HTTPException(404, "That ball's flight is not known.")
    season, park = date.fromisoformat(game["date"]).year, game["park"]
    outfields = league_outfields(season, current_walls(context.settings.home))
    air_ft = np.array([park["league_air_ft"][str(each.venue_id)] for each in outfields.parks])
    flown_ft, left = ball["distance_ft"] or ball.get("carry_ft") or 0.0, ball.get("parks") or ()
    launch = speed, angle, spray
    return json_response(ball_in_parks(launch, flown_ft, park["air_ft"], outfields, air_ft, left))
