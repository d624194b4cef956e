"""A made-up league whose truth is known, under Savant's column names."""

from datetime import date, timedelta

import numpy as np
import polars as pl

from longball.flight.still_air import still_air

EVENTS = np.array(["field_out", "single", "double", "triple", "home_run"])
HOMES = np.array(["COL", "SF", "CHC", "TEX", "NYY", "BOS"])
GAMES, BALLS_A_GAME = 150, 40


def savant_season(season, extra_mph=0.0):
    """Balls fly further in Denver, and as if hit `extra_mph` harder everywhere."""
    random, count = np.random.default_rng(season), GAMES * BALLS_A_GAME
    game, number = np.divmod(np.arange(count), BALLS_A_GAME)
    home = HOMES[game % len(HOMES)]
    speed = random.uniform(60, 115, count).round(1)
    angle = random.uniform(-30, 55, count).round()
    carry = speed + extra_mph + 6 * (home == "COL") - 100 - abs(angle - 28) / 2
    lined = 2.5 - abs(angle - 12) / 5
    odds = np.exp([0 * carry, lined, lined - 1.2, lined - 3, carry / 2]).T
    chances = odds / odds.sum(axis=1, keepdims=True)
    outcome = (random.random((count, 1)) > chances.cumsum(axis=1)).sum(axis=1)
    spray = random.uniform(-45, 45, count).round(1)
    flight = still_air(speed, angle, spray)
    return pl.DataFrame(
        {
            "game_pk": season * 1000 + game,
            "game_date": [date(season, 4, 1) + timedelta(int(day)) for day in game // 3],
            "game_type": "R",
            "at_bat_number": number + 1,
            "home_team": home,
            "away_team": "MIA",
            "inning_topbot": np.where(number // 20, "Bot", "Top"),
            "batter": 1 + random.geometric(0.03, count),
            "pitcher": 9000 + number // 20,
            "stand": "R",
            "p_throws": "R",
            "events": EVENTS[outcome],
            "launch_speed": speed,
            "launch_angle": angle,
            "spray_angle": spray,
            "hit_distance_sc": (flight.distance_ft + extra_mph * flight.exposure).round(),
            "if_fielding_alignment": random.choice(["Standard", "Infield shade"], count),
            "of_fielding_alignment": "Standard",
            "estimated_woba_using_speedangle": (
                chances @ [0, 0.9, 1.25, 1.6, 2] * random.uniform(0.8, 1.2, count)
            ).round(3),
        }
    )
