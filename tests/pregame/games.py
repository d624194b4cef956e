"""Made-up games between real teams, for boards and for small histories."""

import random
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from longball.events.facts import GameFacts, Starter, TeamFacts
from longball.events.models import GameCompleted, PlateAppearance, Starters
from longball.history.importing import add_completed_games, record_schedule
from longball.history.schedules import ScheduledGame
from longball.parks import home_venue_id, park
from longball.pregame.board import game_board
from longball.pregame.ratings import bundled_ratings

DODGERS, CUBS, GUARDIANS, YANKEES = 119, 112, 114, 147
WRIGLEY = 17
OHTANI, RAMIREZ, JUDGE = 660271, 608070, 592450
RELIEVER = 900_001
OPENING_DAY = date(2026, 3, 25)
_OUTCOMES = {"out": 45, "strikeout": 22, "single": 15, "walk": 9, "double": 5, "home_run": 4}


def team(team_id, confirmed=True, **changes):
    ratings = bundled_ratings()
    lineup = ratings.projected_lineup(team_id) if confirmed else None
    facts = TeamFacts(team_id, Starter(ratings.rotation(team_id)[0]), lineup, confirmed)
    return replace(facts, **changes)


def game(venue_id=WRIGLEY, **changes):
    start = datetime(2026, 6, 15, 18, 20, tzinfo=UTC)
    facts = GameFacts("1", start.date(), start, park(venue_id), team(DODGERS), team(CUBS))
    return replace(facts, **{"day_night": "day", **changes})


def rows(facts, ratings=None):
    board = game_board(facts, ratings or bundled_ratings())
    return {row["batter_id"]: row for row in board["hitters"]}


def completed_game(day, away_id, home_id, **changes):
    """The same arguments give the same game."""
    dice, ratings = random.Random(f"{day}{away_id}"), bundled_ratings()
    away, home = (
        Starters(
            team_id=team_id,
            pitcher_id=ratings.rotation(team_id)[day.toordinal() % 5],
            batter_ids=ratings.projected_lineup(team_id),
        )
        for team_id in (away_id, home_id)
    )
    plays = []
    for turn in range(36):
        for side, batting, fielding in (("away", away, home), ("home", home, away)):
            (outcome,) = dice.choices(list(_OUTCOMES), list(_OUTCOMES.values()))
            ball = {
                "launch_speed_mph": dice.uniform(70, 112),
                "launch_angle_deg": dice.uniform(-20, 45),
                "spray_angle_deg": dice.uniform(-40, 40),
                "trajectory": dice.choice(["ground_ball", "fly_ball", "line_drive"]),
            }
            plays.append(
                PlateAppearance(
                    at_bat_number=len(plays) + 1,
                    batter_id=batting.batter_ids[turn % 9],
                    pitcher_id=fielding.pitcher_id if turn < 22 else RELIEVER + fielding.team_id,
                    side=side,
                    outcome=outcome,
                    bats=dice.choice("LR"),
                    throws="R",
                    **({} if outcome in ("strikeout", "walk") else ball),
                )
            )
    fields = {
        "game_id": f"{day:%Y%m%d}{home_id}",
        "observed_at": datetime.combine(day, time(23), UTC),
        "official_date": day,
        "venue_id": home_venue_id(home_id, day.year),
        "away": away,
        "home": home,
        "plate_appearances": plays,
    }
    return GameCompleted(**fields | changes)


def days_from(first, count):
    return [first + timedelta(offset) for offset in range(count)]


def games_on(days):
    pairings = ((DODGERS, CUBS), (GUARDIANS, YANKEES))
    return [completed_game(day, *pairing) for day in days for pairing in pairings]


def add_days(history, games):
    """Add the games as all that were played on their dates."""
    schedule = {}
    for each in games:
        listed = ScheduledGame(each.game_id, each.official_date)
        schedule.setdefault(each.official_date, []).append(listed)
    if first := [day for day in schedule if (day.month, day.day) == (3, 25)]:
        new_year = first[0].replace(month=1, day=1)
        schedule |= {day: [] for day in days_from(new_year, (first[0] - new_year).days)}
    add_completed_games(history, games)
    record_schedule(history, schedule)
    return history
