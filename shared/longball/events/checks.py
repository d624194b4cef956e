"""Setting aside what cannot be true, and flagging what only looks wrong."""

from collections.abc import Callable, Iterable
from datetime import date, timedelta
from typing import Final, TypeVar

from longball.documents.notices import Notice
from longball.events import models
from longball.events.take_backs import event_id
from longball.events.timelines import Sources, Timeline, Window
from longball.parks import Park

_DAY: Final = timedelta(days=1)
_YEAR: Final = timedelta(days=365)
_EARLY_START: Final = timedelta(hours=1)
_LIKELY_TEMPERATURES_F: Final = (30, 118)
_E = TypeVar("_E", bound=models.Statement)


class Checks:
    """Collects the notices of one reading of a game's events."""

    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self.asked_the_lineups = False
        """A roster was judged by a lineup, so another lineup could change the verdict."""

    def set_aside(self, event: models.Statement, reason: str) -> None:
        self.notices.append(
            Notice(
                effect="set_aside", reason=reason, event_type=event.type, event_id=event_id(event)
            )
        )

    def flag(self, event: models.Statement, reason: str) -> None:
        self.notices.append(
            Notice(effect="flagged", reason=reason, event_type=event.type, event_id=event_id(event))
        )

    def newest_possible(
        self, newest_first: Iterable[_E], objection: Callable[[_E], str | None]
    ) -> _E | None:
        """The newest event with no objection to it. Only the very newest can earn a notice."""
        for age, event in enumerate(newest_first):
            if (reason := objection(event)) is None:
                return event
            if age == 0:
                self.set_aside(event, reason)
        return None

    def latest_possible(
        self, sources: Sources[_E], window: Window, objection: Callable[[_E], str | None]
    ) -> list[_E]:
        """The same for each source that has one, the highest source first."""
        events = []
        for line in sources.best_first:
            if (event := line.latest(window)) and objection(event):
                event = self.newest_possible(line.newest_first(window), objection)
            if event:
                events.append(event)
        return events

    def result(
        self, results: Timeline[models.GameCompleted], game: models.GameScheduled
    ) -> models.GameCompleted | None:
        if not results:
            return None
        result = self.newest_possible(results.newest_first(), lambda each: _against(each, game))
        if result and result.official_date != game.official_date:
            self.flag(result, _other_date(result, game.official_date))
        if result and (twice := set(result.away.batter_ids) & set(result.home.batter_ids)):
            self.flag(result, f"The result has player {min(twice)} starting for both sides.")
        return result

    def first_result(
        self, results: Timeline[models.GameCompleted], game: models.GameScheduled, window: Window
    ) -> models.GameCompleted | None:
        possible = [each for each in results.newest_first(window) if not _against(each, game)]
        return possible[-1] if possible else None

    def schedule(self, game: models.GameScheduled) -> None:
        if abs(game.starts_at.date() - game.official_date) > _DAY:
            self.flag(
                game,
                f"The game is dated {game.official_date}, but starts on {game.starts_at.date()}.",
            )

    def start(self, started: models.GameStatusChanged, game: models.GameScheduled) -> None:
        if game.starts_at - started.observed_at > _EARLY_START and not game.start_time_tbd:
            self.flag(started, "The game is said to have started over an hour before it was due.")

    def roofs(
        self, roofs: Sources[models.RoofChanged], window: Window, park: Park
    ) -> list[models.RoofChanged]:
        def objection(told: models.RoofChanged) -> str | None:
            if told.roof == "closed" and park.roof_type == "open" and park.known:
                return f"{park.name} has no roof to close."
            if told.roof == "open" and park.roof_type == "dome":
                return f"The roof of {park.name} does not open."
            return None

        return self.latest_possible(roofs, window, objection) if roofs.best_first else []

    def temperature(self, weather: Iterable[models.WeatherObserved]) -> None:
        coldest, hottest = _LIKELY_TEMPERATURES_F
        for seen in weather:
            if (degrees := seen.temperature_f) is not None:
                if not coldest <= degrees <= hottest:
                    self.flag(seen, f"Baseball is hardly ever played at {degrees:g} °F.")
                return


def objection_to_result(
    result: models.GameCompleted, sent_on: date, day: date | None, team_ids: tuple[int, int] | None
) -> str | None:
    """Why this cannot be the result of a game scheduled for that day and those teams, if known."""
    played = (result.away.team_id, result.home.team_id)
    if team_ids and played != team_ids:
        return "The result is for team {} at {}, but the game is {} at {}.".format(
            *played, *team_ids
        )
    lead = result.official_date - sent_on
    if result.official_date == day and lead < _YEAR:
        return None
    # A postponement that nobody reported can move a game by months, but not into another year.
    if day and result.official_date.year != day.year:
        return _other_date(result, day)
    if lead > _DAY:
        return f"The result is dated {result.official_date}, but was sent on {sent_on}."
    return None


def _against(result: models.GameCompleted, game: models.GameScheduled) -> str | None:
    team_ids = game.away.team_id, game.home.team_id
    return objection_to_result(result, result.observed_at.date(), game.official_date, team_ids)


def _other_date(result: models.GameCompleted, day: date) -> str:
    return f"The result is dated {result.official_date}, but the game is scheduled for {day}."
