"""A simulated day: fifteen games, from the morning's schedule to the last out."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from operator import attrgetter
from typing import Any, Final
from zoneinfo import ZoneInfo

from longball.conditions import TOWARD_DEG
from longball.events.models import (
    BallsBatted,
    Event,
    GameScheduled,
    GameStatusChanged,
    LineupPosted,
    RoofChanged,
    RosterPlayer,
    RosterPosted,
    TeamEntry,
    WeatherObserved,
)
from longball.parks import Park, home_venue_id, park
from longball.pregame.ratings import Ratings
from longball.simulation.play import Club, play_game
from longball.teams import TEAMS
from longball.vocabulary import SIDES, Side

OPENS_AT: Final = time(14, 30, tzinfo=UTC)
_DAY_GAMES: Final = 6
_AT_BAT: Final = timedelta(seconds=130)


def simulated_day(ratings: Ratings, day: date, seed: int = 0) -> list[Event]:
    """In the order they are observed. The same ratings, day and seed give the same events."""
    rng = random.Random(f"{day}/{seed}")
    team_ids = rng.sample([team.team_id for team in TEAMS], len(TEAMS))
    events: list[Event] = []
    for number, (away_id, home_id) in enumerate(zip(team_ids[::2], team_ids[1::2], strict=True)):
        venue = park(home_venue_id(home_id, day.year))
        local_start = time(13 if number < _DAY_GAMES else 19, rng.choice((5, 10, 20, 35, 40)))
        start = datetime.combine(day, local_start, ZoneInfo(venue.time_zone or "America/New_York"))
        game = _Game(f"sim-{day:%Y%m%d}-{number + 1:02}", day, start, venue, ratings, rng)
        events += game.events({"away": away_id, "home": home_id}, with_scratch=number % 3 == 0)
    return sorted(events, key=attrgetter("observed_at"))


@dataclass(frozen=True)
class _Game:
    game_id: str
    day: date
    start: datetime
    venue: Park
    ratings: Ratings
    rng: random.Random

    def events(self, team_ids: dict[Side, int], with_scratch: bool) -> Iterator[Event]:
        clubs = {side: self._club(team_ids[side]) for side in SIDES}
        away, home = (
            TeamEntry(team_id=team_ids[side], probable_pitcher_id=clubs[side].pitcher_ids[0])
            for side in SIDES
        )
        yield GameScheduled(
            game_id=self.game_id,
            observed_at=self._opening,
            official_date=self.day,
            starts_at=self.start,
            venue_id=self.venue.venue_id,
            day_night="day" if self.start.hour < 17 else "night",
            away=away,
            home=home,
            simulated=True,
        )
        yield from (self._roster(side, club) for side, club in clubs.items())
        yield from self._weather()
        for side, club in clubs.items():
            yield self._lineup(side, club, self._before(125, 150))
        if with_scratch and self._substitute(clubs["home"]):
            yield self._lineup("home", clubs["home"], self._before(20, 110))
        yield from self._play(clubs)

    @property
    def _opening(self) -> datetime:
        return datetime.combine(self.day, OPENS_AT)

    def _before(self, least_min: float, most_min: float) -> dict[str, Any]:
        lead = timedelta(seconds=round(60 * self.rng.uniform(least_min, most_min)))
        return {"game_id": self.game_id, "observed_at": self.start - lead}

    def _club(self, team_id: int) -> Club:
        lineup = list(self.ratings.projected_lineup(team_id))
        bench = [each for each in self.ratings.active_hitters(team_id) if each not in lineup]
        rotation = self.ratings.rotation(team_id)
        club = Club(lineup, bench, self.rng.sample(rotation, min(3, len(rotation))))
        if self.rng.random() < 0.6:
            self._substitute(club)
        return club

    def _substitute(self, club: Club) -> bool:
        if not club.bench_ids:
            return False
        stand_in = club.bench_ids.pop(self.rng.randrange(len(club.bench_ids)))
        club.batter_ids[self.rng.randrange(9)] = stand_in
        return True

    def _roster(self, side: Side, club: Club) -> RosterPosted:
        hitters = [*club.batter_ids, *club.bench_ids]
        players = [
            RosterPlayer(player_id=each) for each in dict.fromkeys(hitters + club.pitcher_ids)
        ]
        return RosterPosted(
            game_id=self.game_id, observed_at=self._opening, side=side, players=tuple(players)
        )

    def _lineup(self, side: Side, club: Club, when: dict[str, Any]) -> LineupPosted:
        return LineupPosted(
            **when, side=side, status="confirmed", batter_ids=tuple(club.batter_ids)
        )

    def _weather(self) -> Iterator[Event]:
        rng = self.rng
        temperature_f, wind_mph, from_deg = (
            rng.gauss(74, 8),
            rng.uniform(3, 14),
            rng.uniform(0, 360),
        )
        humidity_pct, rain_pct = rng.randint(25, 85), rng.choice((0, 0, 5, 10, 20, 60))
        observed_at = self._opening
        while observed_at < self.start:
            yield WeatherObserved(
                game_id=self.game_id,
                observed_at=observed_at,
                source="forecast",
                temperature_f=round(temperature_f),
                humidity_pct=humidity_pct,
                wind_mph=round(wind_mph),
                wind_from_deg=round(from_deg) % 360,
                rain_chance_pct=rain_pct,
            )
            observed_at += timedelta(seconds=rng.randint(60, 3000))
            temperature_f += rng.uniform(-1.5, 1.5)
            wind_mph = abs(wind_mph + rng.uniform(-2, 2))
            from_deg += rng.uniform(-35, 35)
        for when in (self._before(90, 120), self._before(10, 45)):  # and the wind turns
            yield WeatherObserved(
                **when,
                temperature_f=round(temperature_f),
                wind_mph=round(wind_mph),
                wind_direction=rng.choice(list(TOWARD_DEG)),
            )
        if self.venue.roof_type == "retractable":
            yield RoofChanged(**self._before(130, 150), roof="open")
            yield RoofChanged(**self._before(30, 100), roof="closed")

    def _play(self, clubs: dict[Side, Club]) -> Iterator[Event]:
        yield GameStatusChanged(game_id=self.game_id, observed_at=self.start, status="started")
        observed_at = self.start
        for ball in play_game(clubs, self.ratings.name, self.rng):
            observed_at = self.start + _AT_BAT * ball.at_bat_number
            yield BallsBatted(game_id=self.game_id, observed_at=observed_at, balls=(ball,))
        yield GameStatusChanged(
            game_id=self.game_id, observed_at=observed_at + _AT_BAT, status="final"
        )
