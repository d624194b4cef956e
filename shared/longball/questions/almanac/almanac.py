"""One home's tables. What makes a table is imported only when the table has to be made."""

from collections.abc import Callable
from datetime import date
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

import polars as pl

from longball.arguments import as_seasons
from longball.errors import LongballError
from longball.flight.wall_files import WALLS_FILE
from longball.history.store import History
from longball.home import cache_dir, history_dir, ledger_dir, models_dir
from longball.questions.almanac import lines, shelf

if TYPE_CHECKING:
    from longball.questions.almanac.rater import Rater

HOW_TO_IMPORT: Final = "`longball data sync` or `longball data import`"


class Almanac:
    """It sees the home as it stood when this was made. `note` is told of any long wait."""

    def __init__(self, home: Path, note: Callable[[str], None] = lambda _: None) -> None:
        self.home, self._note = home, note
        self.history = History(history_dir(home)).snapshot()
        self._models = *shelf.stamps(models_dir(home)), *shelf.stamps(home / WALLS_FILE)
        self._everything = self.history.version(), self._models

    @cached_property
    def season(self) -> int:
        """That of the last game in the newest ratings."""
        return int(self._now["through"].dt.year().item())

    @property
    def coming_season(self) -> int:
        """The one that the newest ratings forecast, which in winter is the next."""
        return int(self._now["season"].item())

    def held_season(self, given: int | str) -> int:
        seasons, held = as_seasons(given), self.lines()["season"]
        if len(seasons) != 1:
            raise LongballError("Give one season, such as 2025.")
        if seasons[0] not in held:
            raise LongballError(
                f"There are no games from {seasons[0]} here. Add them with {HOW_TO_IMPORT}."
            )
        return seasons[0]

    def lines(self) -> pl.DataFrame:
        """Each player's totals in each season and role, from the history or else the bundle."""

        def make() -> pl.DataFrame:
            bundled = self._kept("bundled-lines", None, lambda: self._rater.bundled_lines())
            own = [
                self._season_lines(each)
                for each in self.history.seasons()
                # Or everyone would be there twice, under MLB's id and under a stand-in.
                if not (each in bundled["season"] and self.lacks_register(each))
            ]
            return lines.fullest([*own, bundled])

        return self._kept("lines", self.history.version(), make)

    def lacks_register(self, season: int) -> bool:
        """The season came from Retrosheet, and its players have no MLB ids yet."""
        stand_ins = self._season_lines(season)["player_id"] < 0
        return 2 * stand_ins.sum() > len(stand_ins)

    def people(self) -> pl.DataFrame:
        def make() -> pl.DataFrame:
            return lines.people(self.lines(), self.history.players(), self._rater.bundled_people())

        return self._kept("people", self.history.version(), make)

    def talent(self, season: int) -> pl.DataFrame:
        """As the season ended, or as it stands."""
        return self._rated("talent", season, lambda: self._rater.talent(season))

    def parks(self, season: int) -> pl.DataFrame:
        return self._rated("parks", season, lambda: self._rater.parks(season))

    def mornings(self, season: int) -> pl.DataFrame:
        """Everyone's talent week by week, and the forecast for each start."""

        def make() -> pl.DataFrame:
            if season in self.history.seasons():
                self._note(f"Going through {season} day by day, to keep for next time.")
            return self._rater.mornings(season)

        return self._rated("mornings", season, make)

    def plays(self, season: int) -> pl.DataFrame:
        """The regular season's plate appearances, with what each ball in play deserved."""
        from longball.xwoba.choice import chosen_model

        def make() -> pl.DataFrame:
            from longball.questions.almanac.plays import scored_plays

            return scored_plays(self.history, season, self.home, self._note)

        so_far = [
            self.history.fingerprint(each) for each in self.history.seasons() if each <= season
        ]
        return self._kept(f"plays-{season}", (so_far, self._models, chosen_model()), make)

    def published(self, season: int) -> pl.DataFrame | None:
        """The ledger's forecasts for hitters who went on to start, if there is a ledger."""
        if not (ledger := ledger_dir(self.home)).exists():
            return None
        from longball.record.tables import Grades, edition

        def make() -> pl.DataFrame:
            grades = Grades.read(ledger, date(season, 1, 1), date(season, 12, 31))
            return grades.forecasts.drop_nulls("homered")

        return self._kept(f"published-{season}", edition(ledger), make)

    @cached_property
    def _now(self) -> pl.DataFrame:
        return self._kept("now", self._everything, lambda: self._rater.now())

    @cached_property
    def _rater(self) -> "Rater":
        from longball.questions.almanac.rater import Rater

        return Rater(self.history, self.home)

    def _season_lines(self, season: int) -> pl.DataFrame:
        make = partial(lines.season_lines, self.history, season)
        return self._kept(f"lines-{season}", self.history.fingerprint(season), make)

    def _rated(self, name: str, season: int, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        return self._kept(f"{name}-{season}", self._everything, make)

    def _kept(self, name: str, sources: object, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        return shelf.kept(cache_dir(self.home) / "almanac" / name, sources, make)
