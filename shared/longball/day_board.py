"""A day's board: put together from its games' boards, narrowed, and laid out as a table."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, Final, TypeVar, cast
from zoneinfo import ZoneInfo

from longball.arguments import as_whole_number, expect_fields, shown
from longball.documents.boards import DayBoard, Game, GameBoard
from longball.documents.hitters import HitterRow
from longball.errors import LongballError
from longball.names import team_named

if TYPE_CHECKING:
    import polars as pl

# The last West Coast game is over, and the first one abroad not begun, at 5 a.m. in New York.
_DAY_TURNS: Final = timedelta(hours=5)
_FACTORS: Final = ("hitter_skill", "pitching_factor", "game_env", "confirmed_lineup_factor")
_FORMULA: Final = ("probability", "expected_pa", *_FACTORS)
# Programs read these by position, so a new column goes at the end.
_COLUMNS: Final[dict[str, type]] = {
    "date": str, "game_id": str, "batter_id": int, "name": str, "team": str, "opponent": str,
    "opposing_starter": str, "side": str, "slot": int, "lineup_status": str, "starts_at": str,
    "probability": float, "probability_if_starts": float, "expected_pa": float,
    **dict.fromkeys(_FACTORS, float),
    **{f"formula_{name}": float for name in _FORMULA},
    "simulated": bool, "start_time_tbd": bool,
    "expected_home_runs": float, "probability_two_or_more": float,
    "park": str, "venue_id": int, "roof": str, "temperature_f": float, "humidity_pct": float,
    "wind_mph": float, "wind_direction": str, "wind_out_mph": float,
    "bats": str, "opposing_starter_throws": str, "flags": str, "ratings_through": str,
    "old_ratings": bool,
    "game_number": int, "status": str, "home_runs": int, "away_score": int, "home_score": int,
    "inning": int,
}  # fmt: skip
_Board = TypeVar("_Board", bound=DayBoard)


def baseball_day(now: datetime) -> date:
    """The date whose games are being played, which lags the calendar past midnight."""
    return (now.astimezone(ZoneInfo("America/New_York")) - _DAY_TURNS).date()


def day_board(day: date, game_boards: Iterable[GameBoard]) -> DayBoard:
    """Games by start time, and all their hitters, likeliest first."""
    boards = sorted(game_boards, key=lambda game: (game["starts_at"], game["game_id"]))
    hitters = [hitter for game in boards for hitter in game["hitters"]]
    return {
        "date": day.isoformat(),
        "simulated": any(game["simulated"] for game in boards),
        "hindsight": any(game["hindsight"] for game in boards),
        "ratings_through": min((game["ratings_through"] for game in boards), default=None),
        "old_ratings": any(game.get("old_ratings") for game in boards),
        "games": [without_hitters(game) for game in boards],
        "hitters": sorted(hitters, key=lambda hitter: -hitter["probability"]),
    }


def without_hitters(board: GameBoard) -> Game:
    return cast(Game, {name: value for name, value in board.items() if name != "hitters"})


def old_ratings_caution(games: Iterable[Game]) -> str | None:
    if not (ages := [game["ratings_age_days"] for game in games if game.get("old_ratings")]):
        return None
    return f"OLD RATINGS: they are {max(ages)} days old. `longball data sync` adds the games since"


def narrowed(
    board: _Board,
    team: str | int | None = None,
    game: str | int | None = None,
    limit: int | None = None,
) -> _Board:
    """Only a team's hitters and games, only one game, or only the likeliest `limit` hitters.

    A team with the day off gives an empty board, but a game that is not on it is a mistake.
    """
    games, hitters = board["games"], board["hitters"]
    if game not in (None, ""):
        if not (games := [each for each in games if each["game_id"] == str(game)]):
            raise LongballError(f"No game on {board['date']} has the id {shown(game)}.")
        hitters = [row for row in hitters if row["game_id"] == str(game)]
    if team is not None and team != "":
        team_id = team_named(team).team_id
        games = [
            each for each in games if team_id in (each["away"]["team_id"], each["home"]["team_id"])
        ]
        hitters = [row for row in hitters if row["team_id"] == team_id]
    if limit is not None and (limit := as_whole_number(limit, "limit")) < 1:
        raise LongballError(f"`limit` must be at least 1, not {limit}.")
    return cast(_Board, {**board, "games": games, "hitters": hitters[:limit]})


def hitter_table(board: DayBoard) -> "pl.DataFrame":
    """One flat row a hitter, with the formula's figures under names that start `formula_`."""
    import polars as pl  # the services that only build boards never need it

    expect_fields(board, ("games", "hitters"), "a day's board")
    games = {game["game_id"]: game for game in board["games"]}
    rows = [
        _flat(hitter, games[hitter["game_id"]]) | {"simulated": board["simulated"]}
        for hitter in board["hitters"]
    ]
    return pl.DataFrame({name: [row.get(name) for row in rows] for name in _COLUMNS}, _COLUMNS)


def _flat(hitter: HitterRow, game: Game) -> dict[str, object]:
    formula: Mapping[str, Any] = {**hitter["formula"], **hitter["formula"]["factors"]}
    opponent = game["home"] if hitter["side"] == "away" else game["away"]
    score: Mapping[str, object] = result["score"] if (result := game.get("result")) else {}
    return {
        "start_time_tbd": False,
        **hitter,
        **hitter["factors"],
        **{f"formula_{name}": formula[name] for name in _FORMULA},
        **game["weather"],
        "date": game["date"],
        "park": game["venue"]["name"],
        "venue_id": game["venue"]["venue_id"],
        "roof": game["roof"],
        "opposing_starter_throws": opponent["starter"]["throws"],
        "flags": " ".join(hitter["flags"]) or None,
        "ratings_through": game["ratings_through"],
        "old_ratings": game.get("old_ratings", False),
        "game_number": game["game_number"],
        "status": game["status"],
        "away_score": score.get("away"),
        "home_score": score.get("home"),
        "inning": score.get("inning"),
    }
