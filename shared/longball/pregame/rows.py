"""A game's hitters' rows and its two sides. What the weather leaves alone is kept, read-only."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice
from types import MappingProxyType
from typing import Any, Final, cast

import numpy as np

from longball.documents.boards import GameSide
from longball.documents.hitters import Forecast, HitterIdentity, HitterRow
from longball.events.facts import GameFacts, TeamFacts
from longball.pregame.fitted.totals import Counts
from longball.pregame.forecast import DECIMALS, Figures, Multipliers
from longball.pregame.forecasters import FORECASTERS
from longball.pregame.inputs.facts import on_roster, stated_hand
from longball.pregame.inputs.players import HAND_OF_CODE, LEFT, RIGHT
from longball.pregame.outlook import MULTIPLIER_DECIMALS, GameOutlook
from longball.pregame.ratings import Ratings
from longball.pregame.starts.lineups import lineup_status
from longball.teams import team as team_named
from longball.times import iso
from longball.vocabulary import SIDES, Hand

TOTAL_DECIMALS: Final = 4
# A copy that has all of its keys from the start is filled sooner.
_TO_BE_FILLED: Final[Any] = dict.fromkeys(
    ["flags", "parts", *Forecast.__annotations__, *Counts._fields]
    + [model.name for model in FORECASTERS[1:]]
)
_HANDS: Final[Mapping[float, Hand]] = {LEFT: "L", RIGHT: "R"}


class Rows:
    def __init__(self, game: GameFacts, outlook: GameOutlook, ratings: Ratings) -> None:
        teams, starts_at = (game.away, game.home), iso(game.starts_at, "auto")
        names = [_names_given(team) for team in teams]
        self._sides = [_side(*each, ratings) for each in zip(teams, names, strict=True)]
        self._totals = outlook.sides
        self._hitters = []
        for hitter, at_home, slot, bats, flags, multipliers in outlook.hitters:
            number, batter_id = int(at_home), hitter.batter_id
            team, opponent = self._sides[number], self._sides[1 - number]
            identity: HitterIdentity = {
                "game_id": game.game_id,
                "batter_id": batter_id,
                "name": names[number].get(batter_id) or _rated_name(batter_id, ratings),
                "side": SIDES[number],
                "slot": slot or None,
                "lineup_status": lineup_status(hitter, teams[number], slot),
                "bats": HAND_OF_CODE[int(bats)],
                "team": team["abbreviation"],
                "team_id": team["team_id"],
                "opponent": opponent["abbreviation"],
                "opponent_id": opponent["team_id"],
                "opposing_starter": opponent["starter"]["name"],
                "opposing_starter_id": opponent["starter"]["player_id"],
                "starts_at": starts_at,
                "start_time_tbd": game.start_time_tbd,
            }
            parts = dict(zip(outlook.multiplier_names, multipliers, strict=False))
            self._hitters.append(
                (MappingProxyType(identity | _TO_BE_FILLED), flags, MappingProxyType(parts))
            )

    def filled(
        self, figures: Sequence[Figures], counts: Counts, weather: Multipliers
    ) -> list[HitterRow]:
        """From each model's figures, with the headline model's counts and weather."""
        of_weather = {name: round(float(x), MULTIPLIER_DECIMALS) for name, x in weather.items()}
        columns = iter(np.array([*counts, *chain(*figures)]).round(DECIMALS).tolist())
        expected, two_or_more = next(columns), next(columns)
        headline, *others = (map(_forecast, *islice(columns, len(each))) for each in figures)
        rows = []
        for (identity, flags, parts), own, how_many, several in zip(
            self._hitters, headline, expected, two_or_more, strict=True
        ):
            row = identity.copy()
            row |= own
            row["flags"], row["parts"] = [*flags], parts | of_weather
            row["expected_home_runs"], row["probability_two_or_more"] = how_many, several
            rows.append(row)
        for model, forecasts in zip(FORECASTERS[1:], others, strict=True):
            name = model.name
            for row, forecast in zip(rows, forecasts, strict=True):
                row[name] = forecast
        return cast(list[HitterRow], rows)

    def sides(self, rows: Sequence[HitterRow], weather_factor: float) -> list[GameSide]:
        """Away and home, with the home runs that these rows add up to."""
        sides: list[GameSide] = []
        for name, side, batting, fielding in zip(
            SIDES, self._sides, self._totals, self._totals[::-1], strict=True
        ):
            of_hitters = sum([row["expected_home_runs"] for row in rows if row["side"] == name])
            starter = side["starter"].copy()
            allowed = fielding.starter_home_runs * weather_factor if rows else 0.0
            starter["expected_home_runs"] = round(allowed, TOTAL_DECIMALS)
            starter["expected_batters_faced"] = round(fielding.starter_batters_faced, 1)
            of_team = round(of_hitters * batting.to_team, TOTAL_DECIMALS)
            sides.append({**side, "starter": starter, "expected_home_runs": of_team})
        return sides

    def park_factor(self) -> float:
        """For these hitters, weighed by the home runs to expect of each."""
        neutral = sum(side.in_neutral_park for side in self._totals)
        return float(sum(side.in_this_park for side in self._totals) / neutral) if neutral else 1.0


def _forecast(
    probability: float,
    if_starts: float,
    expected_pa: float,
    hitter_skill: float,
    pitching_factor: float,
    game_env: float,
    lineup_factor: float,
) -> Forecast:
    return {
        "probability": probability,
        "probability_if_starts": if_starts,
        "expected_pa": expected_pa,
        "factors": {
            "hitter_skill": hitter_skill,
            "pitching_factor": pitching_factor,
            "game_env": game_env,
            "confirmed_lineup_factor": lineup_factor,
        },
    }


def _side(team: TeamFacts, names: Mapping[int, str], ratings: Ratings) -> GameSide:
    named, pitcher_id, name = team_named(team.team_id), team.starter.player_id, team.starter.name
    throws = stated_hand(team)
    if pitcher_id:
        name = name or names.get(pitcher_id) or _rated_name(pitcher_id, ratings)
        throws = throws or ratings.once(_rated_hands).get(pitcher_id)
    return {
        "team_id": team.team_id,
        "abbreviation": named.abbreviation,
        "name": named.name,
        "lineup_status": "confirmed" if team.lineup_confirmed else "projected",
        "starter": {"player_id": pitcher_id, "name": name, "throws": throws},
    }


def _names_given(team: TeamFacts) -> dict[int, str]:
    rostered = {key: player.name for key, player in on_roster(team).items() if player.name}
    return {**team.listed_names, **rostered}


def _rated_name(player_id: int, ratings: Ratings) -> str:
    return ratings.name(player_id) or f"Player {player_id}"


def _rated_hands(ratings: Ratings) -> Mapping[int, Hand | None]:
    facts = ratings.players.facts
    hands = map(_HANDS.get, facts.column("throws").tolist())
    return dict(zip(facts.keys.tolist(), hands, strict=True))
