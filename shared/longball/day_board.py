"""A day's board, put together from its games' boards."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, Final
from zoneinfo import ZoneInfo

if TYPE_CHECKING:
    import polars as pl

# The last West Coast game is over, and the first one abroad not begun, at 5 a.m. in New York.
_DAY_TURNS: Final = timedelta(hours=5)
_FACTORS: Final = ("hitter_skill", "pitching_factor", "game_env", "confirmed_lineup_factor")
_COLUMNS: Final = (
    "game_id", "batter_id", "name", "team", "opponent", "opposing_starter", "side", "slot",
    "lineup_status", "starts_at", "probability", "probability_if_starts", "expected_pa",
)  # fmt: skip


def baseball_day(now: datetime) -> date:
    """The date whose games are being played, which lags the calendar past midnight."""
    return (now.astimezone(ZoneInfo("America/New_York")) - _DAY_TURNS).date()


def day_board(day: date, game_boards: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """Games by start time, and all their hitters, likeliest first."""
    boards = sorted(game_boards, key=lambda game: (game["starts_at"], game["game_id"]))
    hitters = [hitter for game in boards for hitter in game["hitters"]]
    return {
        "date": day.isoformat(),
        "simulated": any(game["simulated"] for game in boards),
        "hindsight": any(game["hindsight"] for game in boards),
        "ratings_through": min((game["ratings_through"] for game in boards), default=None),
        "games": [{key: game[key] for key in game if key != "hitters"} for game in boards],
        "hitters": sorted(hitters, key=lambda hitter: -hitter["probability"]),
    }


def hitter_table(board: dict[str, Any]) -> "pl.DataFrame":
    """One flat row a hitter, with the formula's figures under names that start `formula_`."""
    import polars as pl  # the services that only build boards never need it

    hitters = board["hitters"]
    formulas = [hitter["formula"] for hitter in hitters]
    columns = {"date": [board["date"]] * len(hitters)}
    columns |= {name: [hitter[name] for hitter in hitters] for name in _COLUMNS}
    columns |= {name: [hitter["factors"][name] for hitter in hitters] for name in _FACTORS}
    for name in ("probability", "expected_pa"):
        columns[f"formula_{name}"] = [formula[name] for formula in formulas]
    for name in _FACTORS:
        columns[f"formula_{name}"] = [formula["factors"][name] for formula in formulas]
    columns["simulated"] = [board["simulated"]] * len(hitters)
    columns["start_time_tbd"] = [hitter.get("start_time_tbd", False) for hitter in hitters]
    return pl.DataFrame(columns, strict=False)
