"""The slate: a day's board, read by game, by team and by starting pitcher."""

from collections.abc import Iterable, Iterator
from typing import Final, TypeVar

from longball.day_board import narrowed
from longball.documents.boards import DayBoard, Game
from longball.documents.hitters import HitterRow
from longball.documents.slate import Slate, SlateGame, SlateHitter, SlateStarter, SlateTeam
from longball.vocabulary import SIDES

_DECIMALS: Final = 4
_Line = TypeVar("_Line", SlateGame, SlateTeam, SlateStarter, SlateHitter)


def day_slate(
    board: DayBoard,
    team: str | int | None = None,
    game: str | int | None = None,
    limit: int | None = None,
) -> Slate:
    """`team` and `game` keep only their games, and `limit` only the likeliest hitters."""
    board = narrowed(board, team, game, limit)
    played = [each for each in board["games"] if each["status"] not in ("postponed", "cancelled")]
    games = _most_first(map(_game, played))
    known = [total for each in games if (total := each["expected_home_runs"]) is not None]
    return {
        "date": board["date"],
        "simulated": board["simulated"],
        "hindsight": board["hindsight"],
        "ratings_through": board["ratings_through"],
        "old_ratings": any(each.get("old_ratings") for each in played),
        "expected_home_runs": round(sum(known), _DECIMALS) if len(known) == len(games) else None,
        "games": games,
        "teams": _most_first(line for each in played for line in _teams(each)),
        "starters": _most_first(line for each in played for line in _starters(each)),
        "hitters": _most_first(_hitter(row) for row in board["hitters"] if row["probability"]),
    }


def _most_first(lines: Iterable[_Line]) -> list[_Line]:
    return sorted(lines, key=lambda line: -(line["expected_home_runs"] or 0))


def _game(game: Game) -> SlateGame:
    total, factor = game.get("expected_home_runs"), game.get("park_weather_factor")
    return {
        "game_id": game["game_id"],
        "away": game["away"]["abbreviation"],
        "home": game["home"]["abbreviation"],
        "game_number": game["game_number"],
        "starts_at": game["starts_at"],
        "status": game["status"],
        "expected_home_runs": total,
        "park_weather_factor": factor,
        "park_weather_adds": total and factor and round(total - total / factor, _DECIMALS),
        "park": game["venue"]["name"],
        "roof": game["roof"],
        "temperature_f": game["weather"]["temperature_f"],
        "wind_mph": game["weather"]["wind_mph"],
        "wind_direction": game["weather"]["wind_direction"],
    }


def _teams(game: Game) -> Iterator[SlateTeam]:
    for side, other in (SIDES, SIDES[::-1]):
        yield {
            "game_id": game["game_id"],
            "team": game[side]["abbreviation"],
            "team_id": game[side]["team_id"],
            "side": side,
            "opponent": game[other]["abbreviation"],
            "opposing_starter": game[other]["starter"]["name"],
            "lineup_status": game[side]["lineup_status"],
            "expected_home_runs": game[side].get("expected_home_runs"),
        }


def _starters(game: Game) -> Iterator[SlateStarter]:
    for side, other in (SIDES, SIDES[::-1]):
        starter = game[side]["starter"]
        if starter["player_id"] is not None:
            yield {
                "game_id": game["game_id"],
                "player_id": starter["player_id"],
                "name": starter["name"],
                "throws": starter["throws"],
                "team": game[side]["abbreviation"],
                "opponent": game[other]["abbreviation"],
                "expected_batters_faced": starter.get("expected_batters_faced"),
                "expected_home_runs": starter.get("expected_home_runs"),
            }


def _hitter(row: HitterRow) -> SlateHitter:
    return {
        "game_id": row["game_id"],
        "batter_id": row["batter_id"],
        "name": row["name"],
        "team": row["team"],
        "opponent": row["opponent"],
        "slot": row["slot"],
        "lineup_status": row["lineup_status"],
        "probability": row["probability"],
        "expected_home_runs": row.get("expected_home_runs"),
        "probability_two_or_more": row.get("probability_two_or_more"),
    }
