"""A player's page."""

from typing import Final

import polars as pl

from longball.documents import players as page
from longball.documents.players import Person, Player, Role, RolePage
from longball.errors import LongballError
from longball.parks import league_parks
from longball.questions.almanac import contact
from longball.questions.almanac.almanac import HOW_TO_IMPORT, Almanac
from longball.questions.almanac.lines import ID_OF_ROLE
from longball.questions.frames import rows_of
from longball.questions.people import person_named
from longball.questions.player_starts import starts_of, totals_of

_ROLLING_PA: Final = 100
_TIDY: Final = pl.col("index").round(3), pl.col("^.*per_600.*$").round(1)
_STATCAST_ADDS: Final = "his xwOBA, his expected home runs and his batted balls in every park"


def player_page(almanac: Almanac, given: str | int, season: int | str | None = None) -> Player:
    """By default, for his latest season."""
    asked = None if season is None else almanac.held_season(season)
    person, notes = person_named(almanac, given, asked)
    year = _season_of(almanac, person, asked)
    # One who has missed a season is hurt as often as he is retired, and is still rated.
    rated_in = almanac.season if asked is None and year == almanac.season - 1 else year
    hitting, pitching = (
        _role_page(almanac, person["player_id"], role, year, rated_in) if person[role] else None
        for role in ID_OF_ROLE
    )
    notes += contact.coverage_notes(almanac, year, _STATCAST_ADDS)
    if year not in almanac.history.seasons():
        notes.append(
            f"The games of {year} would add his talent week by week and the forecast for each of "
            f"his starts, and older seasons the rest of his career. Get them with {HOW_TO_IMPORT}."
        )
    elif person["player_id"] > 0 and almanac.lacks_register(year):
        notes.append(
            f"His games of {year} cannot be told from others' without the Chadwick register. "
            f"Get it with {HOW_TO_IMPORT}."
        )
    elif almanac.talent(rated_in).is_empty():
        notes.append(f"Talent needs {year} from opening day on. Get it with {HOW_TO_IMPORT}.")
    elif not almanac.mornings(year)["game_id"].count():
        notes.append(
            f"{year} has no forecasts, as every model here was fitted on it or on later seasons. "
            f"`longball train --seasons {year}` fits one that was not."
        )
    return {**person, "season": year, "hitting": hitting, "pitching": pitching, "notes": notes}


def _season_of(almanac: Almanac, person: Person, asked: int | None) -> int:
    played: list[int] = almanac.lines().filter(player_id=person["player_id"])["season"].to_list()
    if asked is None:  # a stray game from a later season would make an empty page
        return max((each for each in played if each <= almanac.season), default=played[-1])
    if asked not in played:
        raise LongballError(
            f"{person['name']} has no game in {asked}. "
            f"His first here is in {played[0]}, and his last in {played[-1]}."
        )
    return asked


def _role_page(
    almanac: Almanac, player_id: int, role: Role, season: int, rated_in: int
) -> RolePage:
    him = (pl.col("player_id") == player_id) & (pl.col("role") == role)
    talent, mornings = almanac.talent(rated_in).filter(him), almanac.mornings(season).filter(him)
    league = almanac.plays(season)
    plays = league.filter(pl.col(ID_OF_ROLE[role]) == player_id)
    balls = plays.drop_nulls("xwoba").with_columns(pl.col(pl.Float64).round(3))
    trend = pl.concat([mornings, talent.rename({"through": "date"})], how="diagonal_relaxed")
    trend = trend.drop_nulls("index").unique("date", keep="last").sort("date")
    starts = starts_of(mornings, almanac.published(season) if role == "hitter" else None, player_id)
    factors = almanac.talent(season).filter(him)["park_factors"].to_list()
    return {
        "role": role,
        "talent": next(iter(rows_of(talent.with_columns(_TIDY), page.Talent)), None),
        "trend": rows_of(trend.with_columns(_TIDY), page.TalentPoint),
        "platoon": _platoon(talent.with_columns(_TIDY), plays, role),
        "seasons": rows_of(almanac.lines().filter(him), page.SeasonLine),
        "contact": rows_of(plays.select(**contact.FIGURES), page.Contact)[0]
        if plays.height
        else None,
        "league_xwoba": league.select(contact.FIGURES["xwoba"]).item(),
        "rolling": _rolling(plays),
        "balls": rows_of(balls, page.PlayerBall),
        "parks": _parks(factors[0] if factors else None, balls, role, season),
        "forecasts": totals_of(starts),
        "starts": rows_of(starts, page.Start),
    }


def _platoon(talent: pl.DataFrame, plays: pl.DataFrame, role: Role) -> list[page.PlatoonSplit]:
    opponent = pl.col("throws" if role == "hitter" else "bats")
    return [
        {
            "against": hand,
            "home_runs_per_600": rated[f"per_600_{hand}"],
            "pa": rated[f"pa_{hand}"],
            "home_runs": rated[f"hr_{hand}"],
            "xwoba": plays.filter(opponent == hand).select(contact.FIGURES["xwoba"]).item(),
        }
        for rated in talent.iter_rows(named=True)
        for hand in ("L", "R")
    ]


def _rolling(plays: pl.DataFrame) -> list[page.RollingPoint]:
    counted = plays.select("date", "woba", xwoba=contact.DESERVED).drop_nulls()
    means = pl.col("xwoba", "woba").rolling_mean(_ROLLING_PA, min_samples=_ROLLING_PA // 2)
    by_day = counted.with_columns(means.round(3)).unique("date", keep="last", maintain_order=True)
    return rows_of(by_day.drop_nulls(), page.RollingPoint)


def _parks(
    factors: list[float] | None, balls: pl.DataFrame, role: Role, season: int
) -> list[page.PlayerPark]:
    """His own balls know his spray, so they decide the order where there are any."""
    left = [name for names in balls["park_names"] for name in names.split("; ")]
    parks: list[page.PlayerPark] = [
        {
            "venue_id": park.venue_id,
            "name": park.name,
            "factor": round(factors[place], 3) if factors else None,
            "home_runs": left.count(park.name) if balls.height else None,
        }
        for place, park in enumerate(league_parks(season) if factors or balls.height else ())
    ]
    parks.sort(key=lambda park: (park["home_runs"], park["factor"] or 1), reverse=role == "hitter")
    return parks
