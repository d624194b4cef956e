"""A season's leaderboards."""

from typing import Final, TypeVar, get_args

import polars as pl

from longball.arguments import as_whole_number, shown
from longball.documents.leaders import Leader, Leaders, Measure
from longball.documents.players import Role
from longball.errors import LongballError
from longball.names import team_named
from longball.parks import league_parks
from longball.questions.almanac import contact
from longball.questions.almanac.almanac import Almanac
from longball.questions.almanac.lines import ID_OF_ROLE
from longball.questions.frames import rows_of
from longball.teams import TEAMS

# Savant's qualifiers, for each game that a team has played.
_PA_A_GAME: Final[dict[Role, float]] = {"hitter": 2.1, "pitcher": 1.25}
_TEAM_PA_A_GAME: Final = 37.7
_SEASON_GAMES: Final = 162
_STATCAST_ADDS: Final = "xwOBA and expected home runs"
_Choice = TypeVar("_Choice", bound=str)


def season_leaders(
    almanac: Almanac,
    season: int | str | None = None,
    role: str = "hitter",
    by: str = "power",
    team: str | int | None = None,
    min_pa: int | None = None,
    limit: int | None = None,
) -> Leaders:
    """By default, for the latest season. `team` keeps its players, with their ranks among all."""
    year = almanac.season if season is None else almanac.held_season(season)
    whose: Role = _one_of(role, get_args(Role), "role")
    measure: Measure = _one_of(by, get_args(Measure), "by")
    table = _everyone(almanac, year, whose)
    # A history may have tracked only part of the season, and then that part qualifies him.
    whole_season = measure in ("power", "home_runs")
    pa = "pa" if whole_season else "tracked_pa"
    if min_pa is not None:
        fewest = as_whole_number(min_pa, "min_pa")
    elif measure == "home_runs":
        fewest = 1
    else:
        fewest = max(round(_team_games(almanac, year, whole_season) * _PA_A_GAME[whose]), 1)
    highest_first = whose == "hitter" or measure == "home_runs"
    ranked = (
        table.filter(pl.col(pa) >= fewest, pl.col(measure).is_not_null())
        .with_columns(rank=pl.col(measure).rank("min", descending=highest_first))
        .with_columns(pl.col("power").round(1))
        .sort("rank", "name", "player_id")
    )
    if team is not None:
        ranked = ranked.filter(team_id=team_named(team).team_id)
    if limit is not None:
        if (most := as_whole_number(limit, "limit")) < 1:
            raise LongballError(f"`limit` must be at least 1, not {most}.")
        ranked = ranked.head(min(most, ranked.height))
    notes = contact.coverage_notes(almanac, year, _STATCAST_ADDS)
    if not table["power"].count():
        notes.append(f"Power needs the games of {year} from opening day on.")
    return {
        "season": year,
        "seasons": almanac.lines()["season"].unique().sort().to_list(),
        "role": whose,
        "by": measure,
        "min_pa": fewest,
        "leaders": rows_of(ranked, Leader),
        "notes": notes,
    }


def _team_games(almanac: Almanac, season: int, whole_season: bool) -> int:
    """How many games a team has played, or had tracked. The bundle counts no games, only PA."""
    if whole_season:
        pa = almanac.lines().filter(season=season, role="hitter")["pa"].sum()
        sides = float(pa) / _TEAM_PA_A_GAME
    else:
        sides = 2 * almanac.plays(season)["game_id"].n_unique()
    return min(round(sides / (len(league_parks(season)) or len(TEAMS))), _SEASON_GAMES)


def _everyone(almanac: Almanac, season: int, role: Role) -> pl.DataFrame:
    def over(expected: str) -> pl.Expr:
        return (pl.col("home_runs") - pl.col(expected)).round(1)

    tracked = (
        almanac.plays(season)
        .group_by(player_id=pl.col(ID_OF_ROLE[role]).cast(pl.Int64))
        .agg(**contact.FIGURES)
        .with_columns(
            over_speed_and_angle=over("expected_from_speed_and_angle"),
            over_direction_and_park=over("expected_with_direction_and_park"),
        )
        .rename({"pa": "tracked_pa"})
        .drop("home_runs")
    )
    talent = almanac.talent(season).filter(role=role).select("player_id", power="home_runs_per_600")
    return (
        almanac.lines()
        .filter(season=season, role=role)
        .join(almanac.people().select("player_id", "name"), on="player_id")
        .join(talent, on="player_id", how="left")
        .join(tracked, on="player_id", how="left")
    )


def _one_of(given: object, choices: tuple[_Choice, ...], name: str) -> _Choice:
    for choice in choices:
        if str(given).strip().lower().replace("-", "_") in (choice, f"{choice}s"):
            return choice
    raise LongballError(f"`{name}` must be one of {', '.join(choices)}, not {shown(given)}.")
