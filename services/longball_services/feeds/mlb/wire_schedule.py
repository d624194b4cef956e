"""The parts of MLB's schedule that Longball reads, under MLB's own names."""

from datetime import date
from typing import Any

from longball.events.fields import Day, Moment
from longball_services.feeds.mlb.wire import GameStatus, Person, Sides, Team, Venue, Weather, Wire


class ScheduledTeam(Wire):
    team: Team
    probable_pitcher: Person | None = None


class Lineups(Wire):
    away_players: tuple[Person, ...] = ()
    home_players: tuple[Person, ...] = ()


class ScheduleRow(Wire):
    game_pk: int
    game_type: str = "R"
    game_date: Moment
    official_date: Day
    rescheduled_from: Moment | None = None
    resumed_from: Moment | None = None
    resume_game_date: date | None = None
    game_number: int = 1
    day_night: str | None = None
    if_necessary: str = "N"
    status: GameStatus
    teams: Sides[ScheduledTeam]
    venue: Venue | None = None
    lineups: Lineups = Lineups()
    weather: Weather = Weather()


class ScheduleDate(Wire):
    date: Day | None = None
    games: list[Any]  # each row is validated alone, so that a bad one spoils no other


class Schedule(Wire):
    dates: list[ScheduleDate]
