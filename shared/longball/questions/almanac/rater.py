"""Chooses the ratings that speak for a season, and makes the tables that rest on them."""

from dataclasses import replace
from datetime import date
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import polars as pl

from longball.flight.readings import current_carry
from longball.flight.wall_files import load_walls
from longball.history.store import History
from longball.home import models_dir
from longball.pregame.coefficients import model_for
from longball.pregame.inputs.archive import Archive
from longball.pregame.inputs.players import HAND_OF_CODE
from longball.pregame.ratings import Ratings
from longball.pregame.ratings.bundled import bundled_openings
from longball.pregame.ratings.seasons import season_of
from longball.pregame.snapshots import ratings_before
from longball.questions.almanac import mornings, talent
from longball.questions.almanac.lines import ID_OF_ROLE, LINES
from longball.questions.almanac.parks import rated_parks


class Rater:
    def __init__(self, history: History, home: Path) -> None:
        self._history, self._models_dir, self._walls = history, models_dir(home), load_walls(home)

    def now(self) -> pl.DataFrame:
        return pl.DataFrame({"season": [self._newest.season], "through": [self._newest.through]})

    def talent(self, season: int) -> pl.DataFrame:
        """It is empty where no game of the season has been rated."""
        ratings, tables = self._after(season), []
        for role in ID_OF_ROLE:
            table = talent.with_record_by_hand(talent.talent_of(ratings, role), ratings, role)
            tables.append(talent.with_park_factors(table, ratings, role, season))
        return pl.concat(tables).filter(pl.col("through").dt.year() == season)

    def parks(self, season: int) -> pl.DataFrame:
        carry = current_carry(self._history, season)
        return rated_parks(self._after(season), season, self._walls, carry)

    def mornings(self, season: int) -> pl.DataFrame:
        """The trend also has a point for the end of each earlier season that is bundled."""
        earlier = (each for each in _openings() if each.season <= season)
        parts = [part for each in earlier for part in mornings.trend_points(self._fitted(each))]
        if season in self._history.seasons():
            archive = Archive(self._history, self._walls)
            parts += mornings.walk(season_of(archive, season), model_for(season, self._models_dir))
        return pl.concat([mornings.MORNINGS.to_frame(), *parts], how="diagonal_relaxed")

    def bundled_lines(self) -> pl.DataFrame:
        """As a season opens, the 365 days that the formula counts are the season before."""
        return pl.concat(_last_years_lines(each) for each in _openings())

    def bundled_people(self) -> pl.DataFrame:
        rows = [
            (
                player_id,
                ratings.name(player_id),
                HAND_OF_CODE[int(bats)],
                HAND_OF_CODE[int(throws)],
                date.fromordinal(int(born)) if born else None,
            )
            for ratings in reversed(_openings())
            for player_id, bats, throws, born in zip(
                ratings.players.facts.keys.tolist(),
                *map(ratings.players.facts.column, ("bats", "throws", "born")),
                strict=True,
            )
        ]
        columns = {"player_id": int, "name": str, "bats": str, "throws": str, "birth_date": date}
        return pl.DataFrame(rows, columns, orient="row")

    @cached_property
    def _newest(self) -> Ratings:
        return self._before(date(max([*bundled_openings(), *self._history.seasons()]), 12, 31))

    def _after(self, season: int) -> Ratings:
        if season >= self._newest.through.year:
            return self._newest
        if season + 1 in bundled_openings():
            return self._before(date(season + 1, 1, 1))
        return self._before(date(season, 12, 31))

    def _before(self, day: date) -> Ratings:
        return ratings_before(day, self._history, models_dir=self._models_dir, walls=self._walls)

    def _fitted(self, ratings: Ratings) -> Ratings:
        return replace(ratings, model=model_for(ratings.season, self._models_dir))


@cache
def _openings() -> list[Ratings]:
    return [Ratings.from_bytes(path.read_bytes()) for path in bundled_openings().values()]


def _last_years_lines(ratings: Ratings) -> pl.DataFrame:
    hitters, pitchers = ratings.counts["year_hitters"], ratings.counts["year_pitchers"]
    # The ratings know a pitcher's team only from his starts.
    starts = ratings.usage["starters"].at(pitchers.keys)
    last_outing = ratings.usage["last_seen"].at(pitchers.keys)["pitching"]
    hitting = {
        "role": "hitter",
        "player_id": hitters.keys,
        "team_id": ratings.usage["hitters_teams"].at(hitters.keys)["team_id"],
        "pa": hitters.column("pa"),
        "home_runs": hitters.column("hr"),
    }
    pitching = {
        "role": "pitcher",
        "player_id": pitchers.keys,
        "team_id": np.where(starts["day"] >= last_outing, starts["team_id"], 0),
        "pa": pitchers.column("pa_left") + pitchers.column("pa_right"),
        "home_runs": pitchers.column("hr_left") + pitchers.column("hr_right"),
    }
    both = pl.concat(map(pl.DataFrame, (hitting, pitching)), how="vertical_relaxed")
    played = both.filter(pl.col("pa") > 0).with_columns(season=ratings.season - 1, own_pa="pa")
    return played.select(LINES.names()).cast(LINES)
