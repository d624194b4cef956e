"""Games' facts as the arrays that the models work on."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from longball.conditions import Wind
from longball.events.facts import GameFacts, TeamFacts
from longball.events.models import RosterPlayer
from longball.pregame.inputs.matchups import CLOSED, UNNAMED, Matchups, Weather
from longball.pregame.inputs.players import BATS_CODE, Players
from longball.vocabulary import Hand

_DAY_GAME: Final = {"day": 1.0, "night": 0.0, None: np.nan}


class BattingSide(NamedTuple):
    game: GameFacts
    team: TeamFacts
    opponent: TeamFacts
    at_home: bool


def sides_of(games: Sequence[GameFacts]) -> list[BattingSide]:
    """Away and then home for each game. A side's place in the list is its side number."""
    return [
        side
        for game in games
        for side in (
            BattingSide(game, game.away, game.home, at_home=False),
            BattingSide(game, game.home, game.away, at_home=True),
        )
    ]


def on_roster(team: TeamFacts) -> dict[int, RosterPlayer]:
    return {player.player_id: player for player in team.roster or ()}


def matchups_of(
    sides: Sequence[BattingSide], batter_ids: Sequence[Sequence[int]], players: Players
) -> Matchups:
    """A row for each of each side's hitters. The games must share a date."""
    number = np.repeat(np.arange(len(sides)), [len(each) for each in batter_ids])
    ids = np.array([_ids(side) for side in sides]).T.take(number, axis=1)
    figures = np.array([_figures(side) for side in sides], np.float64).T.take(number, axis=1)
    team_id, opponent_id, venue_id, starter_id, own_starter_id = ids
    at_home, day_game, game_number, throws, faced, left_factor, right_factor = figures
    batter_id = np.array([batter for each in batter_ids for batter in each], np.int64)
    hitters, starters = players.facts.at(batter_id), players.facts.at(starter_id)

    rosters = [on_roster(side.team) for side in sides]
    for row, (side, batter) in enumerate(zip(number.tolist(), batter_id.tolist(), strict=True)):
        if listed := rosters[side].get(batter):
            if listed.bats:
                hitters["bats"][row] = BATS_CODE[listed.bats]
            if listed.birth_date:
                hitters["born"][row] = listed.birth_date.toordinal()
    return Matchups(
        day=sides[0].game.official_date,
        side_number=number,
        team_id=team_id,
        opponent_id=opponent_id,
        venue_id=venue_id,
        at_home=at_home,
        day_game=day_game,
        game_number=game_number,
        postseason=np.array([side.game.game_type == "postseason" for side in sides])[number],
        starter_id=starter_id,
        starter_throws=np.where(throws, throws, starters["throws"]),
        starter_born=starters["born"],
        starter_batters_faced=faced,
        own_starter_id=own_starter_id,
        left_park_factor=left_factor,
        right_park_factor=right_factor,
        batter_id=batter_id,
        bats=hitters["bats"],
        born=hitters["born"],
        parks=[side.game.park for side in sides],
    )


def stated_hand(team: TeamFacts) -> Hand | None:
    """The starter's, where the schedule or the roster gives it."""
    listed = on_roster(team).get(team.starter.player_id or UNNAMED)
    return team.starter.throws or (listed.throws if listed else None)


def weather_of(game: GameFacts) -> Weather:
    conditions, wind = game.conditions, game.conditions.wind
    values = (
        conditions.temperature_f,
        _out_mph(wind),
        CLOSED[conditions.roof or game.park.roof_type],
        conditions.humidity_pct,
        conditions.rain_chance_pct,
        _out_mph(conditions.forecast_wind),
        conditions.wind_reported,
    )
    return Weather(*[np.nan if value is None else float(value) for value in values])


def _out_mph(wind: Wind | None) -> float | None:
    return None if wind is None else wind.out_mph if wind.mph else 0.0


def _ids(side: BattingSide) -> tuple[int, ...]:
    game, team, opponent, _ = side
    starters = (opponent.starter.player_id or UNNAMED, team.starter.player_id or UNNAMED)
    return (team.team_id, opponent.team_id, game.park.venue_id, *starters)


def _figures(side: BattingSide) -> tuple[float | None, ...]:
    game, _, opponent, at_home = side
    return (
        at_home,
        _DAY_GAME[game.day_night],
        game.game_number,
        BATS_CODE.get(stated_hand(opponent) or "", 0),
        opponent.starter.expected_batters_faced,
        game.left_park_factor,
        game.right_park_factor,
    )
