"""The multipliers that make up each of the fitted model's factors, and what to call them."""

from typing import Final

MULTIPLIERS: Final = {
    "hitter_skill": ("power", "contact", "approach", "role"),
    "pitching_factor": ("starter", "bullpen", "platoon"),
    "game_env": ("park", "league", "temperature", "wind", "humidity", "roof"),
}

LABELS: Final = {
    "hitter_skill": "Hitter",
    "power": "Home-run record",
    "contact": "Contact quality",
    "approach": "Fly balls, strikeouts and hits",
    "role": "Age, position and experience",
    "pitching_factor": "Pitching",
    "starter": "Starter",
    "bullpen": "Bullpen",
    "platoon": "Matchup of hands",
    "game_env": "Park and weather",
    "park": "Park",
    "league": "League's current level",
    "temperature": "Temperature",
    "wind": "Wind",
    "humidity": "Humidity",
    "roof": "Roof",
    "expected_pa": "Opportunity",
    "plate_appearances": "Plate appearances",
    "confirmed_lineup_factor": "Lineup",
    "chance_of_starting": "Chance of starting",
}
