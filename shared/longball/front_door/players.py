"""Players, leaderboards and parks."""

import warnings
from dataclasses import dataclass
from typing import Self

import polars as pl

from longball.arguments import PathLike
from longball.documents import players
from longball.documents.leaders import Leader
from longball.documents.parks import ParkFactors
from longball.home import home_dir
from longball.questions.almanac.almanac import Almanac
from longball.questions.frames import frame_of
from longball.questions.leaders import season_leaders
from longball.questions.parks import season_parks
from longball.questions.player import player_page


@dataclass(frozen=True)
class RolePage:
    """`longball.documents.players` describes each field and column."""

    role: players.Role
    talent: players.Talent | None
    contact: players.Contact | None
    forecasts: players.ForecastTotals | None
    league_xwoba: float | None
    trend: pl.DataFrame
    platoon: pl.DataFrame
    seasons: pl.DataFrame
    rolling: pl.DataFrame
    balls: pl.DataFrame
    parks: pl.DataFrame
    starts: pl.DataFrame

    @classmethod
    def of(cls, page: players.RolePage) -> Self:
        return cls(
            page["role"],
            page["talent"],
            page["contact"],
            page["forecasts"],
            page["league_xwoba"],
            frame_of(page["trend"], players.TalentPoint),
            frame_of(page["platoon"], players.PlatoonSplit),
            frame_of(page["seasons"], players.SeasonLine),
            frame_of(page["rolling"], players.RollingPoint),
            frame_of(page["balls"], players.PlayerBall),
            frame_of(page["parks"], players.PlayerPark),
            frame_of(page["starts"], players.Start),
        )


@dataclass(frozen=True)
class Player:
    """`longball.documents.players` describes each field."""

    player_id: int
    name: str
    team: str | None
    bats: str | None
    throws: str | None
    birth_date: str | None
    season: int
    hitting: RolePage | None
    pitching: RolePage | None
    notes: list[str]

    @classmethod
    def of(cls, page: players.Player) -> Self:
        hitting, pitching = page["hitting"], page["pitching"]
        return cls(
            page["player_id"],
            page["name"],
            page["team"],
            page["bats"],
            page["throws"],
            page["birth_date"],
            page["season"],
            RolePage.of(hitting) if hitting else None,
            RolePage.of(pitching) if pitching else None,
            page["notes"],
        )


def player(
    name: str | int, season: int | str | None = None, *, home: PathLike | None = None
) -> Player:
    """A player's `hitting`, his `pitching` or both: talent, contact, parks and forecasts.

    By default it is for his latest season. Its `notes` say what an import would add.
    """
    return Player.of(player_page(Almanac(home_dir(home)), name, season))


def leaders(
    season: int | str | None = None,
    *,
    role: str = "hitter",
    by: str = "power",
    team: str | int | None = None,
    min_pa: int | None = None,
    limit: int | None = None,
    home: PathLike | None = None,
) -> pl.DataFrame:
    """A season's qualified hitters, or with `role="pitcher"` its pitchers, the best first.

    `by` is power, home_runs, xwoba, xwoba_on_contact, over_speed_and_angle or
    over_direction_and_park. A warning says what an import would add.
    """
    answer = season_leaders(Almanac(home_dir(home)), season, role, by, team, min_pa, limit)
    for note in answer["notes"]:
        warnings.warn(note, stacklevel=2)
    return frame_of(answer["leaders"], Leader)


def park_factors(
    season: int | str | None = None,
    *,
    park: str | int | None = None,
    home: PathLike | None = None,
) -> pl.DataFrame:
    """Each park's factors by side, what wind and warmth do there, its carry and its wall.

    By default they are as the board would rate them for the next game.
    """
    return frame_of(season_parks(Almanac(home_dir(home)), season, park)["parks"], ParkFactors)
