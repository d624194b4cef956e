"""All of a game's board that the weather leaves alone. It is costly, so it is worked out once."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

import numpy as np

from longball.pregame import forecast
from longball.pregame.fitted.evidence import pitcher_batting
from longball.pregame.fitted.factors import Sky, sky_over
from longball.pregame.hitters import Hitter, hitters_of, lineups_of
from longball.pregame.matchups import UNNAMED, Matchups, usual_matchups
from longball.pregame.people import BATS_CODE, HAND_OF_CODE
from longball.pregame.ratings import Ratings
from longball.teams import team as team_named
from longball.vocabulary import SIDES

if TYPE_CHECKING:
    from longball.events.facts import GameFacts, TeamFacts
    from longball.events.models import RosterPlayer

PART_DECIMALS: Final = 4
_DAY_GAME: Final = {"day": 1.0, "night": 0.0, None: np.nan}


@dataclass(frozen=True)
class Draft:
    """Its dicts are shared between boards, so they are copied before they are handed out."""

    sides: list[dict[str, Any]]
    rows: list[dict[str, Any]]
    """In the order of `outlook`."""
    order: list[int]
    """Away then home, by slot, with the bench last."""
    outlook: forecast.Outlook
    sky: Sky


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


@lru_cache(maxsize=256)
def draft_of(facts: "GameFacts", ratings: Ratings) -> Draft:
    teams = (facts.away, facts.home)
    sides = [_side(team, ratings) for team in teams]
    by_side = [hitters_of(*pairing, ratings) for pairing in (teams, teams[::-1])]
    hitters = [*by_side[0], *by_side[1]]
    side_numbers = np.repeat([0, 1], [len(each) for each in by_side])
    roster = {player.player_id: player for team in teams for player in team.roster or ()}
    matchups = _matchups(facts, sides, side_numbers, hitters, roster, ratings)
    lineups, statuses = lineups_of(teams, hitters, matchups, ratings)
    park_factors = (facts.left_park_factor or np.nan, facts.right_park_factor or np.nan)
    outlook = forecast.outlook(ratings, matchups, lineups, park_factors)

    starts_at = iso(facts.starts_at)
    shared = [
        {
            "team": own["abbreviation"],
            "team_id": own["team_id"],
            "opponent": other["abbreviation"],
            "opponent_id": other["team_id"],
            "opposing_starter": other["starter"]["name"],
            "opposing_starter_id": other["starter"]["player_id"],
            "starts_at": starts_at,
            "start_time_tbd": facts.start_time_tbd,
        }
        for own, other in (sides, sides[::-1])
    ]
    flags, parts = _flags(matchups, ratings), _parts(outlook)
    numbers, slots, bats = side_numbers.tolist(), lineups.slots.tolist(), matchups.bats.tolist()
    rows = [
        {
            "game_id": facts.game_id,
            "batter_id": hitter.batter_id,
            "name": _name(hitter.batter_id, teams[numbers[row]], ratings),
            "side": SIDES[numbers[row]],
            "slot": slots[row] or None,
            "lineup_status": statuses[row],
            "bats": HAND_OF_CODE[int(bats[row])],
            **shared[numbers[row]],
            "flags": flags[row],
            "parts": parts[row],
        }
        for row, hitter in enumerate(hitters)
    ]
    order = sorted(range(len(rows)), key=lambda row: (numbers[row], slots[row] or 10))
    sky = sky_over(
        ratings.knowledge.sums, np.asarray(facts.park.venue_id), facts.official_date.month
    )
    return Draft(sides, rows, order, outlook, sky)


def _side(team: "TeamFacts", ratings: Ratings) -> dict[str, Any]:
    starter, named = team.starter, team_named(team.team_id)
    pitcher_id = starter.player_id or UNNAMED
    listed = next((player for player in team.roster or () if player.player_id == pitcher_id), None)
    rated_hand = HAND_OF_CODE[int(ratings.knowledge.people.facts.at(pitcher_id)["throws"])]
    return {
        "team_id": team.team_id,
        "abbreviation": named.abbreviation,
        "name": named.name,
        "lineup_status": "confirmed" if team.lineup_confirmed else "projected",
        "starter": {
            "player_id": starter.player_id,
            "name": starter.name or (_name(pitcher_id, team, ratings) if pitcher_id else None),
            "throws": starter.throws or (listed and listed.throws) or rated_hand,
        },
    }


def _name(player_id: int, team: "TeamFacts", ratings: Ratings) -> str:
    on_roster = next((each.name for each in team.roster or () if each.player_id == player_id), None)
    name = on_roster or team.listed_names.get(player_id) or ratings.name(player_id)
    return name or f"Player {player_id}"


def _matchups(
    facts: "GameFacts",
    sides: list[dict[str, Any]],
    own: np.ndarray,
    hitters: list[Hitter],
    roster: dict[int, "RosterPlayer"],
    ratings: Ratings,
) -> Matchups:
    teams, other = (facts.away, facts.home), 1 - own
    team_ids = np.array([team.team_id for team in teams])
    starter_ids = np.array([team.starter.player_id or UNNAMED for team in teams])
    throws = np.array([BATS_CODE.get(side["starter"]["throws"], 0) for side in sides])
    faced = np.array([team.starter.expected_batters_faced for team in teams], np.float64)
    matchups = usual_matchups(
        ratings.knowledge.people,
        facts.official_date,
        [hitter.batter_id for hitter in hitters],
        side_number=own,
        team_id=team_ids[own],
        opponent_id=team_ids[other],
        venue_id=facts.park.venue_id,
        at_home=own,
        day_game=_DAY_GAME[facts.day_night],
        game_number=facts.game_number,
        starter_id=starter_ids[other],
        starter_throws=throws[other],
        starter_batters_faced=faced[other],
        own_starter_id=starter_ids[own],
    )
    for row, hitter in enumerate(hitters):
        if listed := roster.get(hitter.batter_id):
            if listed.bats:
                matchups.bats[row] = BATS_CODE[listed.bats]
            if listed.birth_date:
                matchups.born[row] = listed.birth_date.toordinal()
    return matchups


def _flags(matchups: Matchups, ratings: Ratings) -> list[list[str]]:
    sums, unnamed = ratings.knowledge.sums, matchups.starter_id == UNNAMED
    raised = {
        "unknown_hitter": ~sums["hitters"].has(matchups.batter_id),
        "pitcher_batting": pitcher_batting(sums, matchups),
        "no_starter": unnamed,
        "unknown_starter": ~unnamed & ~sums["pitchers"].has(matchups.starter_id),
        "unknown_park": ~sums["parks"].has(matchups.venue_id),
    }
    by_row = np.array(list(raised.values())).T.tolist()
    return [[flag for flag, is_up in zip(raised, row, strict=True) if is_up] for row in by_row]


def _parts(outlook: forecast.Outlook) -> list[dict[str, float]]:
    by_row = np.array(list(outlook.parts.values())).round(PART_DECIMALS).T.tolist()
    return [dict(zip(outlook.parts, row, strict=True)) for row in by_row]
